"""The server that the Python client starts. It reports its URL, and stops with the client."""

import os
import signal
import sys
import threading
import time
from contextlib import suppress

from app.config import Settings
from app.errors import StorageError, UnavailableError
from app.server import run_server
from app.storage.locking import read_server_url

OTHER_SERVER_TIMEOUT_SECONDS = 30
POLL_SECONDS = 0.1


def serve_client(settings: Settings) -> None:
    """Prints "found URL" if another server has the data directory, or else "started URL"."""
    deadline = time.monotonic() + OTHER_SERVER_TIMEOUT_SECONDS
    settings = settings.model_copy(update={"host": "127.0.0.1", "public_url": None, "open": False})
    while True:
        try:
            return run_server(settings, _report_start)
        except UnavailableError as error:
            # The usual port comes first, so that a saved notebook's frames keep working.
            if error.reason != "port-busy":
                raise
            settings = settings.model_copy(update={"port": 0})
        except StorageError as error:
            if error.reason != "directory-busy" or time.monotonic() > deadline:
                raise
            if url := read_server_url(settings.data_dir):
                return print("found", url, flush=True)
            time.sleep(POLL_SECONDS)  # It is starting or stopping.


def _report_start(link: str) -> None:
    print("started", link, flush=True)
    threading.Thread(target=_stop_at_end_of_input, daemon=True).start()


def _stop_at_end_of_input() -> None:
    with suppress(OSError):
        os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGINT)
