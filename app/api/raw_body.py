"""Routes whose JSON or npz body a job parses, since megabytes would block the event loop."""

from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel

from app.schemas.npz import NPZ_MEDIA_TYPE
from app.schemas.raw_body import RawBody
from engine.errors import InputError


class _Content(NamedTuple):
    content: bytes
    is_npz: bool


class _RawBodyRequest(Request):
    """FastAPI calls `json` for a JSON body, and passes on the result of `body` for any other."""

    async def json(self) -> _Content:
        return _Content(await self.body(), is_npz=False)

    async def body(self) -> Any:
        content = await super().body()
        is_npz = self.headers.get("content-type") == NPZ_MEDIA_TYPE
        return _Content(content, is_npz=True) if is_npz else content


class RawBodyRoute(APIRoute):
    """Declare the body as `SkipValidation[Model]`, for OpenAPI, and pass it to `get_raw_body`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle_raw_request(request: Request) -> Response:
            return await handler(_RawBodyRequest(request.scope, request.receive))

        return handle_raw_request


def get_raw_body[M: BaseModel](model: type[M], body: M | None) -> RawBody[M]:
    content: object = _Content(b"{}", is_npz=False) if body is None else body
    if not isinstance(content, _Content):
        raise InputError((), "content-type")
    return RawBody(model, *content)
