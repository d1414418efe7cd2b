"""Closes connections that stall. uvicorn itself times out only between requests."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app import limits


class TimeoutProtocol(HttpToolsProtocol):
    """Times out request headers and unread responses. `TransferSpooler` times out bodies."""

    _timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._start_timer()

    def on_headers_complete(self) -> None:
        if not self.flow.write_paused:
            self._stop_timer()
        super().on_headers_complete()

    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self.cycle and self.cycle.response_complete and self.cycle.more_body:
            self._start_timer()  # The rest of a rejected body cancels uvicorn's own timer.

    def pause_writing(self) -> None:
        super().pause_writing()
        self._start_timer()

    def resume_writing(self) -> None:
        self._stop_timer()
        super().resume_writing()

    def _start_timer(self) -> None:
        self._timer = self._timer or self.loop.call_later(
            limits.STALL_SECONDS, self.transport.abort
        )

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
