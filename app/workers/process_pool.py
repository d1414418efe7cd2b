"""Runs jobs in local worker processes."""

import asyncio
import multiprocessing
from concurrent.futures import BrokenExecutor
from contextlib import suppress

from loky import ProcessPoolExecutor
from loky.process_executor import _threads_wakeups

from app.workers.fair_queue import QueuedJob
from app.workers.scheduler import Scheduler
from app.workers.serialization import pickle_job, run_pickled_task
from app.workers.tasks import JobResult
from app.workers.worker_process import initialize_worker

BACKGROUND_IDLE_TIMEOUT_SECONDS = 60
LIVENESS_POLL_SECONDS = 1
# Set before NumPy is imported, so that a worker starts no BLAS threads.
_SINGLE_THREAD_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


class ProcessPoolJobExecutor(Scheduler):
    def __init__(self, worker_count: int, has_background_pool: bool) -> None:
        """Background processes have a low priority, start on demand, and exit when idle."""
        background_pool = _ProcessPool(max(1, worker_count - 1), is_background=True)
        super().__init__(
            _ProcessPool(worker_count, is_background=False),
            background_pool if has_background_pool else None,
        )


class _Worker:
    """A loky executor with one process, which exits when `shutdown_writer` closes."""

    def __init__(self, is_background: bool) -> None:
        self.shutdown_reader, self.shutdown_writer = multiprocessing.Pipe(duplex=False)
        self.executor = ProcessPoolExecutor(
            max_workers=1,
            initializer=initialize_worker,
            initargs=(self.shutdown_reader, is_background),
            timeout=BACKGROUND_IDLE_TIMEOUT_SECONDS if is_background else None,
            env=_SINGLE_THREAD_ENVIRONMENT,
        )
        self.is_terminated = False

    @property
    def is_alive(self) -> bool:
        """After a MemoryError, loky's manager thread can exit without failing its futures."""
        thread = self.executor._executor_manager_thread
        return not self.is_terminated and thread is not None and thread.is_alive()

    async def submit_and_wait(self, pickled_jobs: list[bytes]) -> list[JobResult]:
        future = asyncio.wrap_future(self.executor.submit(run_pickled_task, pickled_jobs))
        try:
            while not (await asyncio.wait([future], timeout=LIVENESS_POLL_SECONDS))[0]:
                if not self.is_alive:
                    raise BrokenExecutor
            if future.cancelled():
                raise BrokenExecutor
            results: list[JobResult] = future.result()
            return results
        finally:
            future.cancel()  # Otherwise asyncio logs the error that a later shutdown sets on it.

    def terminate(self) -> None:
        self.is_terminated = True
        self.shutdown_writer.close()
        # At exit loky joins each manager thread, and raises for one that never started.
        if (thread := self.executor._executor_manager_thread) and thread.ident is None:
            _threads_wakeups.pop(thread, None)
        with suppress(Exception):
            self.executor.shutdown(wait=False, kill_workers=True)


class _ProcessPool:
    """A task goes to the worker that finished last, and a worker that fails is replaced.

    So consecutive slices of a run, and a job that is sent again with its data set, go to the same
    process. From a shared queue, idle processes would take them in turn, each with cold caches.
    """

    max_task_seconds = 0.025

    def __init__(self, worker_count: int, is_background: bool) -> None:
        self.worker_count, self._is_background = worker_count, is_background
        self._workers: dict[int, _Worker] = {}
        self._idle_indices = list(range(worker_count))

    async def run_task(self, jobs: list[QueuedJob]) -> list[JobResult]:
        pickled_jobs = [pickle_job(queued.job, queued.include_data) for queued in jobs]
        index = self._idle_indices.pop()
        try:
            if index not in self._workers:
                self._workers[index] = _Worker(self._is_background)
            return await self._workers[index].submit_and_wait(pickled_jobs)
        except Exception as error:
            if worker := self._workers.pop(index, None):
                worker.terminate()
            raise BrokenExecutor from error
        finally:
            self._idle_indices.append(index)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.executor.shutdown(kill_workers=True)
