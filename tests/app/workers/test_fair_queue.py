"""The order, batching and retries of `FairQueue`, on a fake pool."""

import asyncio
from concurrent.futures import BrokenExecutor
from functools import partial

import pytest

from app.errors import UnavailableError
from app.workers import fair_queue
from app.workers.fair_queue import MAX_ATTEMPTS, UNBATCHED_JOB_SECONDS, FairQueue
from app.workers.serialization import DatasetCacheMissError
from app.workers.tasks import JobResult
from tests.support.event_loop import run_ready_callbacks, start_tasks
from tests.support.fake_pool import FakeWorkerPool

SHORT_JOB_SECONDS = 2**-10  # A power of two, so that sums are exact.


def create_queue(get_core_budget=None, **pool_options):
    pool = FakeWorkerPool(**pool_options)
    return FairQueue(pool, lambda *_: None, get_core_budget), pool


def return_none():
    return None


def create_scripted_job(*results):
    """Returns a job whose successive attempts give `results`."""
    return partial(next, iter(results))


async def run_jobs(queue, owners, estimated_seconds=1):
    await asyncio.gather(*(queue.run(owner, return_none, estimated_seconds) for owner in owners))


async def test_owner_with_30_jobs_alternates_with_an_owner_with_5():
    queue, pool = create_queue()
    await run_jobs(queue, "a" * 30 + "b" * 5)
    assert "".join(pool.owners) == "ab" * 5 + "a" * 25


async def test_owners_get_equal_time_not_equal_job_counts():
    queue, pool = create_queue()
    await asyncio.gather(run_jobs(queue, "a" * 3, 4), run_jobs(queue, "b" * 12, 1))
    assert "".join(pool.owners) == "abbbb" * 3


async def test_measured_time_replaces_a_low_estimate():
    queue, pool = create_queue()
    await queue.run("a", lambda: JobResult(None, None, 5), 1)
    await run_jobs(queue, "a" + "b" * 6)
    assert "".join(pool.owners[1:]) == "bbbbbab"


async def test_idle_owner_gains_no_priority():
    queue, pool = create_queue()
    await run_jobs(queue, "b" + "a" * 20)
    pool.tasks.clear()
    await run_jobs(queue, "b" * 4 + "a" * 4)
    assert "".join(pool.owners) == "babababa"


async def test_prioritized_owner_goes_first_in_a_task_of_its_own(monkeypatch):
    monkeypatch.setattr(fair_queue, "PRIORITY_DURATION_SECONDS", 3600)
    queue, pool = create_queue(max_task_seconds=1)
    pool.is_running.clear()
    tasks = []
    for owners in ("a", "bcd"):
        tasks.append(asyncio.create_task(run_jobs(queue, owners, SHORT_JOB_SECONDS)))
        await run_ready_callbacks()
    queue.prioritize("d")
    pool.is_running.set()
    await asyncio.gather(*tasks)
    assert ["".join(job.owner for job in task) for task in pool.tasks] == ["a", "d", "bc"]


async def test_permanent_priority_gives_a_bounded_lead(monkeypatch):
    monkeypatch.setattr(fair_queue, "PRIORITY_DURATION_SECONDS", 3600)
    monkeypatch.setattr(fair_queue, "PRIORITY_LEAD_SECONDS", 3)
    queue, pool = create_queue()
    queue.prioritize("b")
    await run_jobs(queue, "a" * 4 + "b" * 7)
    assert "".join(pool.owners) == "bbb" + "ab" * 4


async def test_jobs_of_one_owner_run_in_order_and_return_their_own_results():
    queue, pool = create_queue(max_task_seconds=1)
    jobs = [partial(int, index) for index in range(5)]
    results = await asyncio.gather(*(queue.run("a", job, SHORT_JOB_SECONDS) for job in jobs))
    assert (results, [queued.job for queued in pool.jobs]) == ([0, 1, 2, 3, 4], jobs)


async def test_short_jobs_are_batched_up_to_the_task_duration():
    queue, pool = create_queue(max_task_seconds=4 * SHORT_JOB_SECONDS)
    await run_jobs(queue, "abcdefghij", SHORT_JOB_SECONDS)
    assert [len(task) for task in pool.tasks] == [4, 4, 2]


async def test_long_job_is_a_task_by_itself():
    queue, pool = create_queue(max_task_seconds=1)
    estimates = [*[SHORT_JOB_SECONDS] * 2, UNBATCHED_JOB_SECONDS, *[SHORT_JOB_SECONDS] * 2]
    await asyncio.gather(*(queue.run("a", return_none, seconds) for seconds in estimates))
    assert [len(task) for task in pool.tasks] == [2, 1, 2]


@pytest.mark.parametrize(("core_budget", "expected_count"), [(None, 3), (2, 2), (8, 3)])
async def test_concurrent_tasks_are_limited_by_workers_and_budget(core_budget, expected_count):
    queue, pool = create_queue(core_budget and (lambda: core_budget), worker_count=3)
    pool.is_running.clear()
    (task,) = await start_tasks(run_jobs(queue, "abcde"))
    assert (len(pool.tasks), queue.idle_worker_count) == (expected_count, 3 - expected_count)
    pool.is_running.set()
    await task
    assert (len(pool.tasks), queue.idle_worker_count) == (5, 3)


async def test_fractional_core_budget_idles_in_proportion_to_the_task(monkeypatch):
    queue, pool = create_queue(lambda: 0.25)
    timers = []
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda *timer: timers.append(timer))
        (task,) = await start_tasks(run_jobs(queue, "ab", 2))
        ((idle_seconds, release_worker),) = timers
        assert (idle_seconds, pool.owners) == (6, ["a"])
        release_worker()
        await task
    assert pool.owners == ["a", "b"]


async def test_job_is_retried_after_a_broken_pool_before_its_owners_next_job():
    queue, pool = create_queue()
    pool.task_errors = [BrokenExecutor()] * (MAX_ATTEMPTS - 1)
    first_job, second_job = partial(str, "first"), partial(str, "second")
    results = await asyncio.gather(queue.run("a", first_job, 1), queue.run("a", second_job, 1))
    assert results == ["first", "second"]
    assert [queued.job for queued in pool.jobs] == [first_job] * MAX_ATTEMPTS + [second_job]
    assert not queue.has_failed


async def test_job_fails_as_unavailable_after_the_last_attempt():
    queue, pool = create_queue()
    pool.task_errors = [BrokenExecutor()] * MAX_ATTEMPTS
    with pytest.raises(UnavailableError, match="worker"):
        await queue.run("a", return_none, 1)
    assert (len(pool.tasks), queue.has_failed) == (MAX_ATTEMPTS, True)


async def test_cache_miss_resends_the_job_with_its_data_and_costs_no_attempt():
    queue, pool = create_queue()
    job = create_scripted_job(JobResult(None, DatasetCacheMissError("worker"), 0), "result")
    assert await queue.run("a", job, 1) == "result"
    attempts = [(queued.include_data, queued.attempt_count) for queued in pool.jobs]
    assert attempts == [(False, 1), (True, 1)]


async def test_error_of_one_job_is_not_retried_and_does_not_fail_its_batch():
    queue, pool = create_queue(max_task_seconds=1)
    results = [JobResult(None, KeyError(), 0), JobResult(None, MemoryError(), 0), "result"]
    key_error, memory_error, result = await asyncio.gather(
        *(queue.run("a", create_scripted_job(result), SHORT_JOB_SECONDS) for result in results),
        return_exceptions=True,
    )
    assert (type(key_error), result, len(pool.tasks)) == (KeyError, "result", 1)
    assert (type(memory_error), memory_error.reason) == (UnavailableError, "memory")


async def test_cancelled_caller_does_not_block_the_queue():
    queue, pool = create_queue()
    pool.is_running.clear()
    cancelled, waiting = await start_tasks(run_jobs(queue, "a"), run_jobs(queue, "b"))
    cancelled.cancel()
    pool.is_running.set()
    await waiting
    assert queue.idle_worker_count == 1


async def test_close_dispatches_no_further_job_and_closes_the_pool():
    queue, pool = create_queue()
    pool.is_running.clear()
    (task,) = await start_tasks(run_jobs(queue, "ab"))
    await queue.close()
    pool.is_running.set()
    await run_ready_callbacks()
    assert (pool.owners, pool.is_closed) == (["a"], True)
    task.cancel()
