"""Runs the `glassnet` command in a subprocess, for tests, benchmarks and screenshots."""

import os
import re
import socket
import subprocess
import sys

import psutil

from tests.support.server import BaseServer

MEMORY_CAP_KILOBYTES = 1_500_000
MEMORY_CAP_LAUNCHER = "sh", "-c", f'ulimit -d {MEMORY_CAP_KILOBYTES} && exec "$0" "$@"'


class ServerProcess(BaseServer):
    """`launcher` is a command prefix, and `environment` holds extra environment variables."""

    def __init__(self, data_directory, *options, port=0, workers=1, launcher=(), **environment):
        self.log_path = data_directory / "server.log"
        options = "--port", str(port), "--workers", str(workers), *options
        inherited = {name: value for name, value in os.environ.items() if "GLASSNET" not in name}
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                [*launcher, *build_command(data_directory, "serve", *options)],
                env=inherited | environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        startup_line = self.process.stdout.readline()
        assert startup_line, self.log_path.read_text()
        port = port or int(re.search(r":(\d+)/", startup_line)[1])
        token_match = re.search(r"#token=(\S+)", startup_line)
        super().__init__(data_directory, port, token_match and token_match[1])

    def kill(self):
        self.process.kill()
        self.process.wait()

    def list_children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def list_workers(self):
        return [
            child for child in self.list_children() if "popen_loky" in " ".join(child.cmdline())
        ]

    def _stop(self):
        self.process.terminate()
        self.process.communicate(timeout=30)


def start_classroom_process(data_directory, public_url=None, port=None, **options):
    """A server in classroom mode that listens on loopback only, by default as class.test."""
    port = port or find_free_port()
    public_url = public_url or f"http://class.test:{port}/"
    return ServerProcess(data_directory, "--public-url", public_url, port=port, **options)


def build_command(data_directory, *arguments):
    return [sys.executable, "-m", "app", *arguments, "--data-dir", str(data_directory)]


def get_startup_error(data_directory, *options, launcher=()):
    """Asserts that the server exits with status 1 and one line on stderr, and returns the line."""
    command = [*launcher, *build_command(data_directory, "serve", "--port", "0", *options)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


def has_exited(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
