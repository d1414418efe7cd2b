"""The client's exceptions.

GlassnetError
├── InputError              the server refused a field
├── NotFoundError
├── ModelError              a model cannot be imported
└── ServerConnectionError
"""

from typing import Any


class GlassnetError(Exception):
    """`status` is that of the response, if there was one."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.message, self.status = message, status


class InputError(GlassnetError, ValueError):
    """`field` is a path such as `data.x`. `context` may hold a step's `nearest`."""

    def __init__(
        self, message: str, field: str = "", reason: str = "", context: dict[str, Any] | None = None
    ) -> None:
        super().__init__(message, 422)
        self.field, self.reason, self.context = field, reason, context or {}


class NotFoundError(GlassnetError, LookupError):
    pass


class ModelError(GlassnetError, ValueError):
    pass


class ServerConnectionError(GlassnetError, ConnectionError):
    pass
