"""A `WorkerPool` whose results and timing a test controls."""

import asyncio
from dataclasses import replace

from app.workers.tasks import JobResult


class FakeWorkerPool:
    """Tasks complete only while `is_running` is set. A job's CPU time is its estimate, by default.

    A job returns a value or a whole `JobResult`. `task_errors` are raised by the next tasks.
    """

    def __init__(self, worker_count=1, max_task_seconds=0):
        self.worker_count, self.max_task_seconds = worker_count, max_task_seconds
        self.tasks, self.task_errors, self.is_closed = [], [], False
        self.is_running = asyncio.Event()
        self.is_running.set()

    @property
    def jobs(self):
        """A copy of each `QueuedJob` as it was dispatched, in order."""
        return [job for task in self.tasks for job in task]

    @property
    def owners(self):
        return [job.owner for job in self.jobs]

    async def run_task(self, jobs):
        self.tasks.append([replace(job) for job in jobs])
        await asyncio.sleep(0)
        await self.is_running.wait()
        if self.task_errors:
            raise self.task_errors.pop(0)
        return [_run_job(job) for job in jobs]

    def close(self):
        self.is_closed = True


def _run_job(queued):
    value = queued.job()
    return (
        value if isinstance(value, JobResult) else JobResult(value, None, queued.estimated_seconds)
    )
