"""Runs jobs on a Dask cluster."""

import asyncio
import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from importlib.metadata import version
from typing import Any

from app.errors import UnavailableError
from app.workers.fair_queue import QueuedJob
from app.workers.scheduler import Scheduler
from app.workers.serialization import pickle_job, run_pickled_task
from app.workers.tasks import JobResult

CONNECT_TIMEOUT_SECONDS = 5
POLL_SECONDS = 1
TASK_SECONDS = 0.1  # About ten times the round trip to a Dask worker.
TASKS_PER_THREAD = 2  # One is in transit while the other runs.


class DaskJobExecutor(Scheduler):
    min_slice_seconds = TASK_SECONDS

    def __init__(self, address: str) -> None:
        """Connects to the Dask scheduler at `address`, or raises UnavailableError."""
        self._pool = _DaskPool(address)
        super().__init__(self._pool)

    async def check_health(self) -> None:
        self._pool.require_available()
        await super().check_health()


class _DaskPool:
    """Fails its tasks while there is no Dask scheduler or no worker, and reconnects."""

    max_task_seconds = TASK_SECONDS

    def __init__(self, address: str) -> None:
        self._address = address
        self._client = _connect_client(address)
        self._executor = self._client.get_executor(pure=False)
        self.worker_count: int = TASKS_PER_THREAD * sum(self._client.nthreads().values())
        self._is_available = True
        self._pending_futures: set[Future[list[JobResult]]] = set()
        self._closed = threading.Event()
        threading.Thread(target=self._monitor_connection, name="cluster", daemon=True).start()

    def require_available(self) -> None:
        if not self._is_available:
            raise UnavailableError("cluster-lost")

    async def run_task(self, jobs: list[QueuedJob]) -> list[JobResult]:
        self.require_available()
        # Dask's future never resolves while there is no worker, so the monitor fails this one.
        future: Future[list[JobResult]] = Future()
        try:
            pickled_jobs = [pickle_job(queued.job, queued.include_data) for queued in jobs]
            remote_future = self._executor.submit(run_pickled_task, pickled_jobs)
        except Exception as error:
            raise UnavailableError("cluster-lost") from error
        self._pending_futures.add(future)
        future.add_done_callback(self._pending_futures.discard)
        remote_future.add_done_callback(lambda _: _copy_result(remote_future, future))
        return await asyncio.wrap_future(future)

    def close(self) -> None:
        self._closed.set()
        self._close_client()

    def _close_client(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=POLL_SECONDS)

    def _monitor_connection(self) -> None:
        last_contact_time = time.monotonic()
        while not self._closed.wait(POLL_SECONDS):
            with suppress(Exception):
                if self._is_available and self._count_threads():
                    last_contact_time = time.monotonic()
            has_timed_out = time.monotonic() >= last_contact_time + CONNECT_TIMEOUT_SECONDS
            if not has_timed_out and self._client.status == "running":
                continue
            self._is_available = False
            for future in list(self._pending_futures):
                with suppress(InvalidStateError):
                    future.set_exception(UnavailableError("cluster-lost"))
            self._close_client()
            with suppress(Exception):
                self._client = _connect_client(self._address)
                self._executor = self._client.get_executor(pure=False)
                self._is_available, last_contact_time = True, time.monotonic()

    def _count_threads(self) -> int:
        threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=POLL_SECONDS)
        return int(sum(threads.values()))


def _copy_result[T](source: Future[T], target: Future[T]) -> None:
    with suppress(InvalidStateError):
        if source.cancelled() or source.exception():
            target.set_exception(UnavailableError("cluster-lost"))
        else:
            target.set_result(source.result())


def _connect_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UnavailableError("cluster-extra") from None
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except OSError, ValueError:
        raise UnavailableError("cluster-unreachable", address=address) from None
    try:
        client.wait_for_workers(1, timeout=CONNECT_TIMEOUT_SECONDS)
        worker_versions = set(client.run(version, "glassnet").values())
    except OSError, ImportError:
        worker_versions = set()
    if worker_versions != {version("glassnet")}:
        client.close()
        raise UnavailableError("cluster-workers", version=version("glassnet"))
    return client
