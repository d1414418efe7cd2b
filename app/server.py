"""The server host: runs the application under uvicorn, with worker processes or a cluster."""

import ctypes
import errno
import gc
import logging
import signal
import socket
import sys
import warnings
import webbrowser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import cast
from urllib.parse import quote

import uvicorn
from fastapi import FastAPI

from app.api.http_protocol import TimeoutProtocol
from app.api.pages import add_pages
from app.config import Settings
from app.errors import UnavailableError
from app.jobs.executor import JobExecutor
from app.main import create_app, stop_training
from app.storage.database import Database
from app.storage.locking import lock_data_directory, write_server_url
from app.workers.dask_cluster import DaskJobExecutor
from app.workers.process_pool import ProcessPoolJobExecutor

# On Windows, asyncio's own loop closes the listener if a client disconnects during accept().
EVENT_LOOP = "winloop:new_event_loop" if sys.platform == "win32" else "auto"
OPEN_FILE_LIMIT = 10_240  # The largest limit that every version of macOS allows.
M_MMAP_THRESHOLD = -3  # A parameter of glibc's mallopt.
MMAP_THRESHOLD_BYTES = 2**20


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_started: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_started = on_started

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        gc.freeze()  # Otherwise each full collection pauses the loop to scan every imported object.
        self._on_started()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for open requests first, and a /step request can take 30 seconds.
        await stop_training(cast(FastAPI, self.config.app))
        await super().shutdown(sockets)


def _print_link(link: str) -> None:
    print(f"glassnet is running at {link} (Ctrl+C stops it)", flush=True)


def run_server(settings: Settings, report_link: Callable[[str], None] = _print_link) -> None:
    _raise_open_file_limit()
    _set_mmap_threshold()
    # Neither needs action: a malformed form gets a 400, and a dead worker is replaced.
    logging.getLogger("python_multipart").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", "A worker (stopped|was restarted)", module="loky")
    with (
        _open_listener(settings) as listener,
        lock_data_directory(settings.data_dir),
        closing(Database(settings.data_dir, ThreadPoolExecutor(1, "database"))) as database,
    ):
        token = None
        if settings.classroom:
            token = settings.teacher_token or database.get_or_create_teacher_token()
        app = create_app(settings, database, _create_executor(settings), token)
        add_pages(app)
        config = uvicorn.Config(
            app,
            loop=EVENT_LOOP,
            http=TimeoutProtocol,
            log_level="warning",
            proxy_headers=False,
            ws_max_size=131_072,
            ws_per_message_deflate=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=3,
        )
        port = listener.getsockname()[1]

        def announce_start() -> None:
            link = build_link(settings, port, token)
            write_server_url(settings.data_dir, _build_base_url(settings, port))
            report_link(link)
            if settings.open:
                webbrowser.open(link)

        # uvicorn raises the signal again once it has stopped, before the database is closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        server = _Server(config, announce_start)
        # Closing the terminal sends SIGHUP, unless nohup has turned it off.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _create_executor(settings: Settings) -> JobExecutor:
    if settings.scheduler:
        return DaskJobExecutor(settings.scheduler)
    return ProcessPoolJobExecutor(settings.workers, has_background_pool=settings.classroom)


def _raise_open_file_limit() -> None:
    """A browser opens up to 7 connections, and the default limit on macOS is 256."""
    if sys.platform != "win32":
        import resource

        soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        if soft_limit < OPEN_FILE_LIMIT:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (min(OPEN_FILE_LIMIT, hard_limit), hard_limit)
            )


def _set_mmap_threshold() -> None:
    """Otherwise glibc keeps the freed buffers of large results, in an arena for each thread."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # musl has no mallopt.
            ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD_BYTES)


def _open_listener(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        is_dual_stack = settings.host == "::" and socket.has_dualstack_ipv6()
        address = settings.host, settings.port
        listener = socket.create_server(address, family=family, dualstack_ipv6=is_dual_stack)
    except OSError as error:
        reason = "port-busy" if error.errno == errno.EADDRINUSE else "cannot-listen"
        raise UnavailableError(
            reason, host=settings.host, port=str(settings.port), cause=str(error.strerror)
        ) from error
    # asyncio sets this only on sockets that it made itself. Without it a response can wait 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def build_link(settings: Settings, port: int, token: str | None) -> str:
    """`token` goes in the URL fragment, which browsers do not send, so it is never logged."""
    return _build_base_url(settings, port) + (f"class#token={quote(token)}" if token else "")


def _build_base_url(settings: Settings, port: int) -> str:
    if settings.public_url:
        return str(settings.public_url).rstrip("/") + "/"
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)  # noqa: S104
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
