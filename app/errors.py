"""The application's exceptions.

GlassnetError               engine/errors.py
├── InputError              422, names a field
└── AppError                each subclass has an HTTP status
"""

from typing import Any

from engine.errors import GlassnetError


class AppError(GlassnetError):
    status = 500

    def __init__(self, reason: str, /, **values: str | float) -> None:
        super().__init__(reason)
        self.reason = reason
        self.values = values


class UnauthorizedError(AppError):
    status = 401


class ForbiddenError(AppError):
    status = 403


class NotFoundError(AppError):
    status = 404


class RequestTimeoutError(AppError):
    status = 408


class ConflictError(AppError):
    status = 409


class QuotaExceededError(ConflictError):
    pass


class TooLargeError(AppError):
    status = 413


class InvalidBodyError(AppError):
    """Pydantic's validation errors as plain dictionaries, which a worker can pickle."""

    status = 422

    def __init__(self, errors: list[dict[str, Any]]) -> None:
        super().__init__("invalid-body")
        self.args = (errors,)  # Unpickling calls the constructor with `args`.
        self.errors = errors


class TooManyRequestsError(AppError):
    status = 429


class UnavailableError(AppError):
    status = 503


class StorageError(AppError):
    status = 507
