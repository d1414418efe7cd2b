"""Runs a Dask scheduler and its workers on loopback."""

import os
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.polling import wait_until
from tests.support.processes import find_free_port

LOOPBACK_OPTIONS = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


@contextmanager
def start_dask_cluster(directory, worker_count=2):
    def start_process(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK_OPTIONS]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        with log_path.open("a") as log:
            processes.append(subprocess.Popen(command, stderr=log, cwd=directory, env=environment))

    def start_cluster(worker_count=1):
        start_process("scheduler", "--port", str(port))
        for _ in range(worker_count):
            start_process("worker", address, "--nthreads", "1", "--no-nanny")

    port, log_path, processes = find_free_port(), directory / "dask.log", []
    address = f"tcp://127.0.0.1:{port}"
    try:
        start_cluster(worker_count)
        wait_until(lambda: log_path.read_text().count("Registered to:") == worker_count, 60)
        yield SimpleNamespace(
            address=address, scheduler=processes[0], workers=processes[1:], restart=start_cluster
        )
    finally:
        for process in processes:
            process.kill()
            process.wait()
