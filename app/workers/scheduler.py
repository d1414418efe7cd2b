"""The base of every executor: admission control, and the choice of a pool for each job."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, Self

from app import limits
from app.domain.costs import DEFAULT_JOB_SECONDS
from app.domain.ownership import TEACHER, has_quotas
from app.errors import TooManyRequestsError, UnavailableError
from app.workers.fair_queue import FairQueue, WorkerPool

BACKGROUND_JOB_SECONDS = 0.02
LONG_JOB_SECONDS = 0.09
DEMOTION_SECONDS = 10
ACTIVITY_WINDOW_SECONDS = 1
HEALTH_CHECK_TIMEOUT_SECONDS = 5
MIN_BACKGROUND_CORES = 0.2


class _Submission(NamedTuple):
    time: float
    is_background: bool


class Scheduler:
    """A running job cannot be preempted, so slow jobs go to `background_pool`, if there is one.

    An estimate can be too low. So an owner with a pending or recent long job is demoted: all
    their jobs go to the background pool.
    """

    min_slice_seconds = 0.0

    def __init__(
        self, interactive_pool: WorkerPool, background_pool: WorkerPool | None = None
    ) -> None:
        self.worker_count = interactive_pool.worker_count
        self._interactive = self._background = FairQueue(interactive_pool, self._record_job)
        if background_pool:
            self._background = FairQueue(background_pool, self._record_job, self._get_core_budget)
        self._demotion_deadlines: dict[str, float] = {}
        self._last_submissions: dict[str, _Submission] = {}
        self._pending_counts: Counter[str] = Counter()
        self._pending_long_counts: Counter[str] = Counter()

    async def __aenter__(self) -> Self:
        await asyncio.gather(*(_ping_worker(self._interactive) for _ in range(self.worker_count)))
        return self

    async def __aexit__(self, *_: object) -> None:
        for queue in {self._interactive, self._background}:
            await queue.close()

    @property
    def has_spare_worker(self) -> bool:
        return self._interactive.idle_worker_count > 1

    async def check_health(self) -> None:
        """A pool whose last task failed must complete another."""
        for queue in {self._interactive, self._background}:
            if queue.has_failed:
                try:
                    await asyncio.wait_for(_ping_worker(queue), HEALTH_CHECK_TIMEOUT_SECONDS)
                except TimeoutError:
                    raise UnavailableError("worker") from None

    async def run[T](
        self,
        owner: str,
        job: Callable[[], T],
        estimated_seconds: float = DEFAULT_JOB_SECONDS,
        is_admitted: bool = False,
    ) -> T:
        is_limited = not is_admitted and has_quotas(owner)
        if is_limited and self._pending_counts[owner] >= limits.STUDENT_JOBS:
            raise TooManyRequestsError("too-many-jobs")
        is_background = estimated_seconds > BACKGROUND_JOB_SECONDS or self._is_demoted(owner)
        is_long = estimated_seconds > LONG_JOB_SECONDS
        self._last_submissions[owner] = _Submission(time.monotonic(), is_background)
        self._pending_counts[owner] += 1
        self._pending_long_counts[owner] += is_long
        try:
            queue = self._background if is_background else self._interactive
            return await queue.run(owner, job, estimated_seconds)
        finally:
            self._pending_counts[owner] -= 1
            self._pending_long_counts[owner] -= is_long

    def prioritize(self, owner: str) -> None:
        self._interactive.prioritize(owner)

    def _is_demoted(self, owner: str) -> bool:
        """Never the teacher, whose jobs include the dashboard's thumbnails."""
        has_recent_long_job = self._demotion_deadlines.get(owner, 0) > time.monotonic()
        return owner != TEACHER and (has_recent_long_job or self._pending_long_counts[owner] > 0)

    def _record_job(self, owner: str, cpu_seconds: float) -> None:
        if cpu_seconds > LONG_JOB_SECONDS:
            self._demotion_deadlines[owner] = time.monotonic() + DEMOTION_SECONDS

    def _get_core_budget(self) -> float:
        """The background owners' share of the cores, among all active owners.

        A low process priority is not enough, since it has no effect under a container's CPU limit.
        """
        window_start = time.monotonic() - ACTIVITY_WINDOW_SECONDS
        self._last_submissions = {
            owner: submission
            for owner, submission in self._last_submissions.items()
            if submission.time > window_start or self._pending_counts[owner]
        }
        counts = Counter(submission.is_background for submission in self._last_submissions.values())
        background_count, interactive_count = max(1, counts[True]), counts[False]
        share = background_count / (background_count + interactive_count)
        return max(MIN_BACKGROUND_CORES, self.worker_count * share)


async def _ping_worker(queue: FairQueue) -> None:
    await queue.run("", os.getpid, DEFAULT_JOB_SECONDS)
