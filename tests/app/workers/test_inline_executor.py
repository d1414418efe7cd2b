import asyncio
import threading

import pytest

from app.workers.fair_queue import UNBATCHED_JOB_SECONDS
from app.workers.inline import InlineJobExecutor


async def test_jobs_run_on_the_event_loop_thread_and_raise_their_errors():
    async with InlineJobExecutor() as executor:
        assert await executor.run("student", threading.get_ident) == threading.get_ident()
        with pytest.raises(ZeroDivisionError):
            await executor.run("student", lambda: 1 / 0)


async def test_task_woken_by_a_job_runs_before_the_next_job():
    events, has_job_run = [], asyncio.Event()

    def run_job():
        events.append("job")
        has_job_run.set()

    async def handle_requests():
        for _ in range(3):
            await has_job_run.wait()
            has_job_run.clear()
            await asyncio.sleep(0)  # A request needs more than one iteration of the loop.
            events.append("request")

    async with InlineJobExecutor() as executor:
        jobs = [executor.run("student", run_job, UNBATCHED_JOB_SECONDS) for _ in range(3)]
        await asyncio.gather(handle_requests(), *jobs)
    assert events == ["job", "request"] * 3
