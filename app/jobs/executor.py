"""The interface through which services run jobs. `app.workers` has the implementations."""

from collections.abc import Callable
from typing import Protocol, Self

from app.domain.costs import DEFAULT_JOB_SECONDS


class JobExecutor(Protocol):
    """An asynchronous context manager: entering starts the workers, and exiting stops them."""

    @property
    def worker_count(self) -> int:
        """The number of jobs that can run concurrently."""

    @property
    def min_slice_seconds(self) -> float:
        """The shortest training slice that is worth the round trip to a worker."""

    @property
    def has_spare_worker(self) -> bool:
        """Whether a worker would still be idle after one more job starts."""

    async def __aenter__(self) -> Self: ...

    async def __aexit__(self, *_: object) -> None: ...

    async def run[T](
        self,
        owner: str,
        job: Callable[[], T],
        estimated_seconds: float = DEFAULT_JOB_SECONDS,
        is_admitted: bool = False,
    ) -> T:
        """Run `job` in the fair share of `owner`, and return its result or raise its exception.

        `job` must be picklable and pure: it is run again if its worker dies. A student with too
        many pending jobs gets TooManyRequestsError, unless `is_admitted` marks the job as part of
        a request that has already changed something.
        """

    def prioritize(self, owner: str) -> None:
        """For a moment, run the short jobs of `owner` first, within its fair share."""

    async def check_health(self) -> None:
        """Raise UnavailableError if jobs cannot run."""
