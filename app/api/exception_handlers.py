"""Turns exceptions into responses, which name the field and the cause but never echo the input."""

import json
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from app.errors import AppError, InvalidBodyError, UnauthorizedError
from app.i18n import format_message, select_language
from app.schemas.common import Model
from app.schemas.data import DATA_FORMS
from app.schemas.raw_body import MAX_REPORTED_ERRORS
from engine.errors import GlassnetError, InputError


class ErrorResponse(Model):
    detail: str


def describe_errors(*statuses: int) -> dict[int | str, dict[str, Any]]:
    return {status: {"model": ErrorResponse} for status in (401, *statuses)}


async def _handle_request_validation_error(
    request: Request, error: RequestValidationError
) -> Response:
    if isinstance(error.body, bytes):
        return await _handle_input_error(request, InputError((), "content-type"))
    return await _handle_invalid_body_error(
        request, InvalidBodyError(list(error.errors())[:MAX_REPORTED_ERRORS])
    )


async def _handle_invalid_body_error(request: Request, error: InvalidBodyError) -> Response:
    details = [
        {
            "loc": [part for part in item["loc"] if part not in DATA_FORMS],
            "msg": item["msg"],
            "type": item["type"],
        }
        for item in error.errors
    ]
    return _create_error_response(422, details)


async def _handle_input_error(request: Request, error: InputError) -> Response:
    location = error.field if error.field[:1] in (("query",), ("path",)) else ("body", *error.field)
    detail: dict[str, object] = {
        "loc": location,
        "msg": _format_error(request, error),
        "type": error.reason,
    }
    if error.context:
        detail["ctx"] = error.context
    return _create_error_response(422, [detail])


async def _handle_app_error(request: Request, error: AppError) -> Response:
    response = _create_error_response(error.status, _format_error(request, error))
    if isinstance(error, UnauthorizedError):
        # A closed class's token becomes valid again when it reopens, so
        # the page must not discard it.
        detail = ' error="insufficient_scope"' if error.reason == "class-closed" else ""
        response.headers["WWW-Authenticate"] = f"Bearer{detail}"
    return response


def _format_error(request: Request, error: GlassnetError) -> str:
    language = select_language(request.headers.get("accept-language"))
    character = int(error.values.get("position", 0)) + 1  # Shown 1-based.
    return format_message(f"error-{error.reason}", language, **error.values, character=character)


def _create_error_response(status: int, detail: object) -> Response:
    # A field's name may hold half a surrogate pair, which has no UTF-8 form.
    body = json.dumps({"detail": detail}, ensure_ascii=False).encode(errors="replace")
    return Response(body, status, media_type="application/json")


EXCEPTION_HANDLERS: dict[
    int | type[Exception], Callable[[Request, Any], Coroutine[Any, Any, Response]]
] = {
    RequestValidationError: _handle_request_validation_error,
    InvalidBodyError: _handle_invalid_body_error,
    InputError: _handle_input_error,
    AppError: _handle_app_error,
}
