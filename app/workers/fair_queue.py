"""Shares one pool of workers fairly between owners, by start-time fair queuing."""

import asyncio
import heapq
import math
import time
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass, field
from typing import Any, Protocol

from app.errors import UnavailableError
from app.workers.serialization import DatasetCacheMissError
from app.workers.tasks import Job, JobResult

# A job estimated at this or longer is a task by itself, so that another worker can take the next.
UNBATCHED_JOB_SECONDS = 0.005
MAX_ATTEMPTS = 3
# The worker time by which a prioritised owner may lead the others: a slice, an edit and a frame.
PRIORITY_LEAD_SECONDS = 0.02
PRIORITY_DURATION_SECONDS = 0.3


@dataclass
class QueuedJob:
    owner: str
    job: Job
    estimated_seconds: float
    future: asyncio.Future[Any]
    include_data: bool = False
    attempt_count: int = 1


class WorkerPool(Protocol):
    """The part of an executor that depends on where its workers are."""

    worker_count: int
    max_task_seconds: float

    async def run_task(self, jobs: list[QueuedJob]) -> list[JobResult]:
        """Run `jobs` in one worker. Raising BrokenExecutor has them retried."""

    def close(self) -> None: ...


@dataclass
class _OwnerQueue:
    virtual_seconds: float = 0
    jobs: deque[QueuedJob] = field(default_factory=deque)
    priority_deadline: float = 0

    @property
    def has_priority(self) -> bool:
        return time.monotonic() < self.priority_deadline

    @property
    def sort_key(self) -> float:
        return self.virtual_seconds - PRIORITY_LEAD_SECONDS * self.has_priority


class FairQueue:
    """The owner who has used the least worker time goes next. Short jobs are batched in a task."""

    def __init__(
        self,
        pool: WorkerPool,
        on_job_done: Callable[[str, float], None],
        get_core_budget: Callable[[], float] | None = None,
    ) -> None:
        """`on_job_done` gets each job's owner and CPU seconds.

        `get_core_budget` limits the mean number of busy workers, and may return a fraction.
        """
        self._pool, self._on_job_done, self._get_core_budget = pool, on_job_done, get_core_budget
        self._owner_queues: defaultdict[str, _OwnerQueue] = defaultdict(_OwnerQueue)
        self._owner_heap: list[tuple[float, str]] = []
        self._virtual_clock = 0.0
        self._busy_count = 0
        self._is_dispatch_scheduled = False
        self._tasks: set[asyncio.Task[None]] = set()
        self.has_failed = False

    @property
    def idle_worker_count(self) -> int:
        return self._pool.worker_count - self._busy_count

    async def close(self) -> None:
        self._owner_queues.clear()
        self._owner_heap.clear()
        for task in self._tasks:  # They would never finish once the workers have stopped.
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._pool.close()

    async def run[T](self, owner: str, job: Callable[[], T], estimated_seconds: float) -> T:
        loop = asyncio.get_running_loop()
        future: asyncio.Future[T] = loop.create_future()
        self._activate_owner(owner).append(QueuedJob(owner, job, estimated_seconds, future))
        if self.idle_worker_count and not self._is_dispatch_scheduled:
            # Deferred, so that jobs submitted in the same iteration of the loop can be batched.
            self._is_dispatch_scheduled = True
            loop.call_soon(self._dispatch_tasks)
        return await future

    def prioritize(self, owner: str) -> None:
        """The queued and imminent jobs of `owner` go first, but its share does not grow."""
        queue = self._owner_queues[owner]
        queue.priority_deadline = time.monotonic() + PRIORITY_DURATION_SECONDS
        self._owner_heap = [
            (queue.sort_key if other == owner else key, other) for key, other in self._owner_heap
        ]
        heapq.heapify(self._owner_heap)

    def _activate_owner(self, owner: str) -> deque[QueuedJob]:
        """Returns the jobs of `owner`, to which the caller must add one."""
        queue = self._owner_queues[owner]
        if not queue.jobs:
            # Raise the owner's time to the virtual clock, so that idle owners gain no priority.
            queue.virtual_seconds = max(queue.virtual_seconds, self._virtual_clock)
            heapq.heappush(self._owner_heap, (queue.sort_key, owner))
        return queue.jobs

    def _get_core_limit(self) -> float:
        budget = self._get_core_budget() if self._get_core_budget else math.inf
        return min(budget, self._pool.worker_count)

    def _dispatch_tasks(self) -> None:
        self._is_dispatch_scheduled = False
        max_busy_count = math.ceil(self._get_core_limit())
        while self._busy_count < max_busy_count and (jobs := self._take_batch()):
            self._busy_count += 1
            task = asyncio.create_task(self._run_task(jobs))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _take_batch(self) -> list[QueuedJob]:
        batch: list[QueuedJob] = []
        batch_seconds = 0.0
        while self._owner_heap:
            _, owner = self._owner_heap[0]
            queue = self._owner_queues[owner]
            job_seconds = queue.jobs[0].estimated_seconds
            batch_seconds += job_seconds
            if batch and (
                batch_seconds > self._pool.max_task_seconds
                or max(batch[0].estimated_seconds, job_seconds) >= UNBATCHED_JOB_SECONDS
                # A task returns its results together, so other jobs would delay these.
                or (self._owner_queues[batch[0].owner].has_priority and not queue.has_priority)
            ):
                break
            batch.append(queue.jobs.popleft())
            self._virtual_clock = max(self._virtual_clock, queue.sort_key)
            queue.virtual_seconds += job_seconds
            heapq.heappop(self._owner_heap)
            if queue.jobs:
                heapq.heappush(self._owner_heap, (queue.sort_key, owner))
        return batch

    async def _run_task(self, jobs: list[QueuedJob]) -> None:
        try:
            results = await self._pool.run_task(jobs)
            self.has_failed = False
        except Exception as error:  # Every future must be resolved, or its caller never resumes.
            self.has_failed = True
            results = [JobResult(None, error, 0)] * len(jobs)
        for job, result in zip(jobs, results, strict=True):
            self._resolve_or_retry(job, result)
        # A fractional core limit is met by idling for a proportion of the task's time.
        core_limit = self._get_core_limit()
        idle_ratio = math.ceil(core_limit) / core_limit - 1
        if idle_seconds := idle_ratio * sum(result.cpu_seconds for result in results):
            asyncio.get_running_loop().call_later(idle_seconds, self._release_worker)
        else:
            self._release_worker()

    def _release_worker(self) -> None:
        self._busy_count -= 1
        self._dispatch_tasks()

    def _resolve_or_retry(self, job: QueuedJob, result: JobResult) -> None:
        queue = self._owner_queues.get(job.owner)
        if queue is None or job.future.done():
            return
        queue.virtual_seconds += result.cpu_seconds - job.estimated_seconds
        self._on_job_done(job.owner, result.cpu_seconds)
        match result.error:
            case None:
                job.future.set_result(result.value)
            case DatasetCacheMissError():
                job.include_data = True
                self._activate_owner(job.owner).appendleft(job)
            case BrokenExecutor() if job.attempt_count < MAX_ATTEMPTS:
                job.attempt_count += 1
                self._activate_owner(job.owner).appendleft(job)
            case BrokenExecutor():
                job.future.set_exception(UnavailableError("worker"))
            case MemoryError():
                job.future.set_exception(UnavailableError("memory"))
            case error:
                job.future.set_exception(error)
