"""The initialiser of a local worker process."""

import gc
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
from filelock import FileLock, Timeout
from threadpoolctl import threadpool_limits

from engine.graph.executors import get_default_executor, set_cache_builder

# Imported at start-up, so that the first request does not wait for them.
PRELOADED_MODULES = (
    "app.workers.serialization",
    "app.jobs.editing",
    "app.jobs.inspection",
    "app.jobs.diagnosis",
    "app.jobs.frames.payload",
    "app.jobs.labs.derivatives",
)
BACKGROUND_NICENESS = 15
PRELOAD_SWITCH_INTERVAL_SECONDS = 1e-4
TRAINING_PRELOAD_DELAY_SECONDS = 3  # Start-up and the first page go first.
COMPILE_SCRIPT = "from engine.graph.executors import get_default_executor; get_default_executor()"
COMPILE_NOTICE = "Compiling the training code, once. Training waits for it, for about 10 seconds."


def initialize_worker(shutdown_pipe: Connection, is_background: bool) -> None:
    if is_background:
        priority = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", BACKGROUND_NICENESS)
        with suppress(psutil.AccessDenied):  # The inherited priority is already lower.
            psutil.Process().nice(priority)
    for name in ("SIGINT", "SIGHUP"):  # The server handles these, and then stops its workers.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    threading.Thread(target=_exit_when_closed, args=[shutdown_pipe], daemon=True).start()
    for module_name in PRELOADED_MODULES:
        import_module(module_name)
    threadpool_limits(1)
    set_cache_builder(_compile_in_subprocess)
    gc.freeze()  # loky collects garbage every second; this excludes the imported objects.
    timer = threading.Timer(TRAINING_PRELOAD_DELAY_SECONDS, _prepare_training)
    timer.daemon = True
    timer.start()


def _prepare_training() -> None:
    """In a thread, so that the worker builds and draws networks while Numba loads."""
    # A job releases the GIL in many NumPy calls, and each time waits one interval to get it back.
    default_interval = sys.getswitchinterval()
    sys.setswitchinterval(PRELOAD_SWITCH_INTERVAL_SECONDS)
    get_default_executor()
    sys.setswitchinterval(default_interval)
    gc.collect()
    gc.freeze()


def _compile_in_subprocess(cache_directory: Path) -> None:
    """A process that compiles keeps about 50 MB. If this fails, the worker compiles for itself."""
    lock = FileLock(cache_directory / "compile.lock")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with suppress(OSError):
        try:
            with lock.acquire(blocking=False):
                print(COMPILE_NOTICE, flush=True)
                command = [sys.executable, "-P", "-c", COMPILE_SCRIPT]
                subprocess.run(command, env=environment, check=False)  # noqa: S603
        except Timeout:
            with lock:  # Waits for the worker that is compiling.
                pass


def _exit_when_closed(shutdown_pipe: Connection) -> None:
    """Nothing is sent on the pipe. It closes when the server exits, even by SIGKILL."""
    with suppress(EOFError, OSError):
        shutdown_pipe.recv_bytes()
    os._exit(0)
