"""Runs jobs on the event loop's own thread, for a host that has no processes."""

import asyncio
from collections.abc import Awaitable, Callable

from app.workers.fair_queue import QueuedJob
from app.workers.scheduler import Scheduler
from app.workers.tasks import JobResult, run_job

YieldControl = Callable[[], Awaitable[object]]


class InlineJobExecutor(Scheduler):
    """A task blocks the loop, so it first awaits `yield_control` to let pending requests go."""

    def __init__(self, yield_control: YieldControl = lambda: asyncio.sleep(0)) -> None:
        super().__init__(_InlinePool(yield_control))


class _InlinePool:
    worker_count = 1
    max_task_seconds = 0.01

    def __init__(self, yield_control: YieldControl) -> None:
        self._yield_control = yield_control

    async def run_task(self, jobs: list[QueuedJob]) -> list[JobResult]:
        await self._yield_control()
        return [run_job(queued.job) for queued in jobs]

    def close(self) -> None:
        """There is no worker to stop."""
