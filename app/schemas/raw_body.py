"""A request's body before it is parsed."""

from dataclasses import dataclass

from pydantic import BaseModel, ValidationError

from app.errors import InvalidBodyError
from app.schemas.npz import decode_npz
from engine.errors import InputError

MAX_REPORTED_ERRORS = 20
MAX_COLLECTED_ERRORS = 50_000  # pydantic builds all errors at once, at about 1 kB each.


@dataclass(frozen=True)
class RawBody[M: BaseModel]:
    model: type[M]
    content: bytes
    is_npz: bool = False

    def parse(self) -> M:
        try:
            if self.is_npz:
                return self.model.model_validate(decode_npz(self.content))
            return self.model.model_validate_json(self.content.removeprefix(b"\xef\xbb\xbf"))
        except ValidationError as error:
            if error.error_count() > MAX_COLLECTED_ERRORS:
                raise InputError((), "many-errors", amount=error.error_count()) from None
            details = error.errors(include_input=False, include_context=False)[:MAX_REPORTED_ERRORS]
            raise InvalidBodyError(
                [{**detail, "loc": ("body", *detail["loc"])} for detail in details]
            ) from None
