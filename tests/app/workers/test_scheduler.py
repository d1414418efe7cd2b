"""Admission control, pool selection and health checks of `Scheduler`, on fake pools."""

import asyncio
from concurrent.futures import BrokenExecutor
from types import SimpleNamespace

import pytest

from app import limits
from app.domain.ownership import TEACHER
from app.errors import TooManyRequestsError, UnavailableError
from app.workers import scheduler as scheduler_module
from app.workers.fair_queue import MAX_ATTEMPTS
from app.workers.scheduler import (
    ACTIVITY_WINDOW_SECONDS,
    BACKGROUND_JOB_SECONDS,
    DEMOTION_SECONDS,
    LONG_JOB_SECONDS,
    Scheduler,
)
from app.workers.tasks import JobResult
from tests.support.event_loop import start_tasks
from tests.support.fake_pool import FakeWorkerPool

SHORT_SECONDS = BACKGROUND_JOB_SECONDS
MEDIUM_SECONDS = LONG_JOB_SECONDS
LONG_SECONDS = 2 * LONG_JOB_SECONDS


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=1000.0)
    monkeypatch.setattr(scheduler_module, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    return clock


@pytest.fixture
def interactive_pool():
    return FakeWorkerPool(worker_count=4)


@pytest.fixture
def background_pool():
    return FakeWorkerPool(worker_count=4)


@pytest.fixture
def scheduler(interactive_pool, background_pool):
    return Scheduler(interactive_pool, background_pool)


def run_job(scheduler, owner, estimated_seconds=SHORT_SECONDS, cpu_seconds=0, **options):
    result = JobResult("result", None, cpu_seconds)
    return scheduler.run(owner, lambda: result, estimated_seconds, **options)


async def fill_job_limit(scheduler, pool, owner):
    pool.is_running.clear()
    return await start_tasks(*(run_job(scheduler, owner) for _ in range(limits.STUDENT_JOBS)))


async def test_student_at_the_job_limit_gets_429_until_jobs_finish(scheduler, interactive_pool):
    tasks = await fill_job_limit(scheduler, interactive_pool, "student")
    (rejected,) = await start_tasks(run_job(scheduler, "student"))
    assert (type(rejected.exception()), rejected.exception().status) == (TooManyRequestsError, 429)
    interactive_pool.is_running.set()
    await asyncio.gather(*tasks)
    assert await run_job(scheduler, "student") == "result"


@pytest.mark.parametrize(
    ("busy_owner", "owner", "is_admitted"),
    [("student", "student", True), ("student", "other", False), (TEACHER, TEACHER, False)],
    ids=["admitted job", "other student", "teacher"],
)
async def test_job_limit_exemptions(scheduler, interactive_pool, busy_owner, owner, is_admitted):
    tasks = await fill_job_limit(scheduler, interactive_pool, busy_owner)
    tasks += await start_tasks(run_job(scheduler, owner, is_admitted=is_admitted))
    interactive_pool.is_running.set()
    assert await asyncio.gather(*tasks) == ["result"] * (limits.STUDENT_JOBS + 1)


async def test_failed_jobs_do_not_count_towards_the_limit(scheduler):
    for _ in range(limits.STUDENT_JOBS + 1):
        with pytest.raises(KeyError):
            await scheduler.run("student", lambda: JobResult(None, KeyError(), 0))


async def test_estimate_selects_the_pool(scheduler, interactive_pool, background_pool):
    await run_job(scheduler, "short", SHORT_SECONDS)
    await run_job(scheduler, "medium", MEDIUM_SECONDS)
    assert (interactive_pool.owners, background_pool.owners) == (["short"], ["medium"])


async def test_without_a_background_pool_every_job_is_interactive(interactive_pool):
    await run_job(Scheduler(interactive_pool), "student", LONG_SECONDS)
    assert interactive_pool.owners == ["student"]


@pytest.mark.parametrize(
    ("owner", "estimated_seconds", "is_demoted"),
    [
        ("student", LONG_SECONDS, True),
        ("student", MEDIUM_SECONDS, False),
        (TEACHER, LONG_SECONDS, False),
    ],
)
async def test_pending_long_job_demotes_a_student(
    scheduler, interactive_pool, background_pool, owner, estimated_seconds, is_demoted
):
    background_pool.is_running.clear()
    tasks = await start_tasks(
        run_job(scheduler, owner, estimated_seconds),
        run_job(scheduler, owner),
        run_job(scheduler, "other"),
    )
    background_pool.is_running.set()
    await asyncio.gather(*tasks)
    assert set(interactive_pool.owners) == ({"other"} if is_demoted else {"other", owner})
    interactive_pool.tasks.clear()
    await run_job(scheduler, owner)
    assert interactive_pool.owners == [owner]


async def test_underestimated_job_demotes_its_owner_for_a_fixed_time(
    scheduler, interactive_pool, background_pool, clock
):
    await run_job(scheduler, "student", cpu_seconds=LONG_SECONDS)
    clock.seconds += DEMOTION_SECONDS - 1
    await run_job(scheduler, "student")
    assert (len(interactive_pool.jobs), len(background_pool.jobs)) == (1, 1)
    clock.seconds += 1
    await run_job(scheduler, "student")
    assert (len(interactive_pool.jobs), len(background_pool.jobs)) == (2, 1)


@pytest.mark.parametrize(
    ("interactive_owners", "elapsed_seconds", "expected_count"),
    [("", 0, 4), ("a", 0, 2), ("abc", 0, 1), ("abc", ACTIVITY_WINDOW_SECONDS, 4)],
)
async def test_background_workers_are_limited_to_their_owners_share(
    scheduler, background_pool, clock, interactive_owners, elapsed_seconds, expected_count
):
    for owner in interactive_owners:
        await run_job(scheduler, owner)
    clock.seconds += elapsed_seconds
    background_pool.is_running.clear()
    tasks = await start_tasks(*(run_job(scheduler, "student", LONG_SECONDS) for _ in range(6)))
    assert len(background_pool.tasks) == expected_count
    background_pool.is_running.set()
    await asyncio.gather(*tasks)


async def test_spare_worker_requires_two_idle_workers(scheduler, interactive_pool):
    interactive_pool.is_running.clear()
    tasks = await start_tasks(run_job(scheduler, "a"), run_job(scheduler, "b"))
    assert scheduler.has_spare_worker
    tasks += await start_tasks(run_job(scheduler, "c"))
    assert not scheduler.has_spare_worker
    interactive_pool.is_running.set()
    await asyncio.gather(*tasks)


async def test_health_check_probes_only_a_pool_that_has_failed(scheduler, interactive_pool):
    await scheduler.check_health()
    assert interactive_pool.tasks == []
    interactive_pool.task_errors = [BrokenExecutor()] * 2 * MAX_ATTEMPTS
    with pytest.raises(UnavailableError):
        await run_job(scheduler, "student")
    with pytest.raises(UnavailableError):
        await scheduler.check_health()
    await scheduler.check_health()


async def test_context_starts_interactive_workers_and_closes_both_pools(
    scheduler, interactive_pool, background_pool
):
    async with scheduler:
        assert (len(interactive_pool.jobs), background_pool.jobs) == (4, [])
    assert (interactive_pool.is_closed, background_pool.is_closed) == (True, True)
