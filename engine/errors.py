"""The root of the exception tree, and the error for invalid input. `app.errors` has the rest."""

FieldPath = tuple[str | int, ...]


class GlassnetError(Exception):
    """An expected error. Its message is `error-<reason>` in the catalogues, with `values`."""

    reason: str
    values: dict[str, str | float]


class InputError(GlassnetError, ValueError):
    """The value at `field` is invalid. `context` is machine-readable detail, sent as `ctx`."""

    def __init__(self, field: FieldPath, reason: str, /, **values: str | float) -> None:
        super().__init__(field, reason)
        self.field = field
        self.reason = reason
        self.values = values
        self.context: dict[str, object] = (
            {"position": values["position"]} if "position" in values else {}
        )
