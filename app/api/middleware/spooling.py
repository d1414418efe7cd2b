"""Spools request and response bodies to disk, so that a slow client holds no memory."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import limits
from app.domain.ownership import TEACHER
from app.errors import (
    AppError,
    RequestTimeoutError,
    StorageError,
    TooManyRequestsError,
    UnavailableError,
)
from app.i18n import format_message, select_language

IN_MEMORY_BYTES = 2**16
CHUNK_BYTES = 2**18
# The total size of the large bodies being processed concurrently. Each is copied several times.
MAX_PROCESSING_BYTES = 64 * 2**20


class _Spool:
    """One request or response body."""

    def __init__(self, directory: Path) -> None:
        self.file = SpooledTemporaryFile(IN_MEMORY_BYTES, dir=str(directory))  # noqa: SIM115
        self.size = 0

    def write(self, content: bytes) -> None:
        self.size += len(content)
        try:
            self.file.write(content)
            self.file.flush()
        except OSError as error:
            raise StorageError("transfer-storage", cause=str(error.strerror)) from None

    def read_messages(self, message_type: str) -> Iterator[Message]:
        self.file.seek(0)
        for end in range(CHUNK_BYTES, max(self.size, 1) + CHUNK_BYTES, CHUNK_BYTES):
            body = self.file.read(CHUNK_BYTES)
            yield {"type": message_type, "body": body, "more_body": end < self.size}


class TransferSpooler:
    """Bounds the bytes in transit for each user and in total."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._bytes_by_user: Counter[str] = Counter()
        self._total_bytes = self._processing_bytes = 0
        self._queue_lock, self._released = asyncio.Lock(), asyncio.Event()

    async def serve(
        self, app: ASGIApp, user_id: str, scope: Scope, receive: Receive, send: Send
    ) -> None:
        with self._open_spool(user_id) as body, self._open_spool(user_id) as response:
            try:
                if not await self._receive_body(user_id, body, receive):
                    return
                async with self._reserve_processing_bytes(body.size):
                    start_message = await self._run_app(
                        app, user_id, body, response, scope, receive, send
                    )
            except AppError as error:
                language = select_language(Headers(scope=scope).get("accept-language"))
                detail = format_message(f"error-{error.reason}", language, **error.values)
                rejection = JSONResponse({"detail": detail}, error.status)
                return await rejection(scope, receive, send)
            if start_message:
                await send(start_message)
                for message in response.read_messages("http.response.body"):
                    await send(message)  # Waits while the client is not reading.
                    await asyncio.sleep(0)

    async def _receive_body(self, user_id: str, body: _Spool, receive: Receive) -> bool:
        """False if the client has disconnected."""
        while True:
            try:
                async with asyncio.timeout(limits.STALL_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise RequestTimeoutError("stalled", seconds=limits.STALL_SECONDS) from None
            if message["type"] == "http.disconnect":
                return False
            content = message.get("body", b"")
            if body.size + len(content) > IN_MEMORY_BYTES:
                self._require_capacity(user_id, len(content))
            self._add_bytes(user_id, len(content))
            body.write(content)
            if not message.get("more_body"):
                return True

    async def _run_app(
        self,
        app: ASGIApp,
        user_id: str,
        body: _Spool,
        response: _Spool,
        scope: Scope,
        receive: Receive,
        send: Send,
    ) -> Message | None:
        """Returns the start of the response if its body is in `response`, or else None."""
        body_messages = body.read_messages("http.request")
        start_message: Message | None = None
        rejection: AppError | None = None

        async def receive_spooled() -> Message:
            return next(body_messages, None) or await receive()

        async def send_or_spool(message: Message) -> None:
            nonlocal start_message, rejection
            content = message.get("body", b"")
            if message["type"] == "http.response.start":
                start_message = message
                return
            if start_message and len(content) > CHUNK_BYTES and not message.get("more_body"):
                is_read = scope["method"] == "GET"
                try:
                    if is_read:  # A write has been committed, so its response is never rejected.
                        self._require_capacity(user_id, 0)
                    self._add_bytes(user_id, len(content))
                    return await asyncio.to_thread(response.write, content)
                except StorageError:
                    pass  # With a full disk, an export must still arrive.
                except AppError as error:
                    rejection = error
                    return
            if start_message:
                await send(start_message)
                start_message = None
            await send(message)

        await app(scope, receive_spooled, send_or_spool)
        if rejection:
            raise rejection
        return start_message

    def _add_bytes(self, user_id: str, byte_count: int) -> None:
        self._bytes_by_user[user_id] += byte_count
        self._total_bytes += byte_count

    def _require_capacity(self, user_id: str, byte_count: int) -> None:
        is_student = user_id != TEACHER
        if is_student and self._bytes_by_user[user_id] + byte_count > limits.STUDENT_TRANSFER_BYTES:
            raise TooManyRequestsError("too-many-transfers")
        if self._total_bytes + byte_count > limits.TOTAL_TRANSFER_BYTES:
            raise UnavailableError("server-transfers")

    @contextmanager
    def _open_spool(self, user_id: str) -> Iterator[_Spool]:
        spool = _Spool(self._directory)
        try:
            yield spool
        finally:
            self._add_bytes(user_id, -spool.size)
            with suppress(OSError):  # Closing flushes again.
                spool.file.close()

    @asynccontextmanager
    async def _reserve_processing_bytes(self, byte_count: int) -> AsyncIterator[None]:
        """In order of arrival. A body larger than the budget is processed alone."""
        reserved_bytes = min(byte_count, MAX_PROCESSING_BYTES) if byte_count > CHUNK_BYTES else 0
        if reserved_bytes:
            async with self._queue_lock:
                while self._processing_bytes + reserved_bytes > MAX_PROCESSING_BYTES:
                    self._released.clear()
                    await self._released.wait()
                self._processing_bytes += reserved_bytes
        try:
            yield
        finally:
            if reserved_bytes:
                self._processing_bytes -= reserved_bytes
                self._released.set()
