"""Calls the ASGI application for the worker's script, in place of an HTTP server."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

from starlette.formparsers import MultiPartParser
from starlette.types import Message

from app import limits
from app.browser.executor import BrowserJobExecutor, WorkerScript
from app.config import Settings
from app.main import create_app
from app.storage.database import Database

Headers = Iterable[Sequence[str]]

logger = logging.getLogger("glassnet")


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


async def start_host(data_directory: str, script: WorkerScript) -> BrowserHost:
    host = BrowserHost(Path(data_directory), script)
    await host.start()
    return host


class BrowserHost:
    """A `target` is a path from the root, with its query."""

    def __init__(self, data_directory: Path, script: WorkerScript) -> None:
        # Starlette would use a thread for a larger upload.
        MultiPartParser.spool_max_size = limits.FILE_BYTES
        settings = Settings(data_dir=data_directory, host="localhost", public_url=None, workers=1)
        # The worker copies this one file to the browser's storage between transactions.
        self._database = Database(data_directory, journal_mode="MEMORY")
        self._app = create_app(settings, self._database, BrowserJobExecutor(script))
        self._exit_stack = AsyncExitStack()

    async def start(self) -> None:
        self._exit_stack.callback(self._database.close)
        await self._exit_stack.enter_async_context(self._app.router.lifespan_context(self._app))

    async def aclose(self) -> None:
        await self._exit_stack.aclose()

    async def send_request(
        self, method: str, target: str, headers: Headers, body: bytes | memoryview
    ) -> Response:
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "http.request", "body": bytes(body)})
        outgoing: list[Message] = []

        async def send(message: Message) -> None:
            outgoing.append(message)

        scope = _build_scope("http", target, [*headers, ("content-length", str(len(body)))])
        try:
            await self._app(scope | {"method": method}, incoming.get, send)
        except Exception:  # Starlette has already sent a 500 response.
            logger.exception("%s %s failed", method, target)
        start, *parts = outgoing
        return Response(
            start["status"],
            [(name.decode(), value.decode("latin-1")) for name, value in start["headers"]],
            b"".join(part.get("body", b"") for part in parts),
        )

    def open_socket(
        self, target: str, on_message: Callable[[bytes], object], on_close: Callable[[str], object]
    ) -> BrowserSocket:
        """`on_close` receives the reason, when either side has closed the socket."""
        incoming: asyncio.Queue[Message] = asyncio.Queue()
        incoming.put_nowait({"type": "websocket.connect"})
        close_reason = ""

        async def send(message: Message) -> None:
            nonlocal close_reason
            if message["type"] == "websocket.send":
                on_message(message["bytes"])
            close_reason = message.get("reason", "")

        async def serve() -> None:
            try:
                await self._app(_build_scope("websocket", target, []), incoming.get, send)
            except Exception:
                logger.exception("The socket %s failed", target)
            on_close(close_reason)

        return BrowserSocket(incoming, asyncio.create_task(serve()))


class BrowserSocket(NamedTuple):
    incoming: asyncio.Queue[Message]
    task: asyncio.Task[None]

    def send(self, text: str) -> None:
        self.incoming.put_nowait({"type": "websocket.receive", "text": text})

    def close(self) -> None:
        self.incoming.put_nowait({"type": "websocket.disconnect", "code": 1001})


def _build_scope(scope_type: str, target: str, headers: Headers) -> dict[str, Any]:
    path, _, query = target.partition("?")
    all_headers = (("host", "localhost"), *headers)
    return {
        "type": scope_type,
        "path": unquote(path),
        "query_string": query.encode(),
        "headers": [(name.encode(), value.encode("latin-1")) for name, value in all_headers],
    }
