"""Finds the server that is using the local data directory, or starts one."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

from glassnet.errors import ServerConnectionError

STOP_TIMEOUT_SECONDS = 15


class LocalServer:
    """A server that this object started stops when its stdin closes, so it cannot outlive us."""

    def __init__(self, data_directory: str | os.PathLike[str] | None) -> None:
        directory = data_directory or os.environ.get("GLASSNET_DATA_DIR")
        self._environment = (
            {"GLASSNET_DATA_DIR": str(Path(directory).resolve())} if directory else {}
        )
        self._process: subprocess.Popen[str] | None = None
        self._url, self._lock = "", threading.Lock()

    def find_url(self) -> str:
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self.stop()
                self._url = self._launch()
            return self._url

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            try:
                process.communicate(timeout=STOP_TIMEOUT_SECONDS)
            except subprocess.TimeoutExpired:  # A forked child still holds its stdin.
                process.terminate()
                process.wait()

    def _launch(self) -> str:
        # The user's own app.py or engine.py must not shadow the server's packages.
        environment = os.environ | self._environment | {"PYTHONSAFEPATH": "1"}
        search_paths = str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, search_paths))
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "app", "serve-client"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=environment,
                cwd=Path.home(),
                start_new_session=True,  # Ctrl+C interrupts a cell, and not the server.
            )
            assert self._process.stdout
            # The line is "found URL" or "started URL".
            outcome, _, url = self._process.stdout.readline().strip().partition(" ")
            if outcome != "started":
                self.stop()
            if not url:
                log.seek(0)
                raise ServerConnectionError(
                    f"The local server did not start: {log.read().strip()[-1000:]}"
                )
        return url
