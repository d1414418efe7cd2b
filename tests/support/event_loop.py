"""Steps the event loop without waiting for a clock."""

import asyncio

ITERATION_COUNT = 20


async def run_ready_callbacks():
    """Runs the loop until every task that needs no timer or I/O has finished or blocked."""
    for _ in range(ITERATION_COUNT):
        await asyncio.sleep(0)


async def start_tasks(*coroutines):
    """Starts `coroutines` in order, runs them until they block, and returns their tasks."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    await run_ready_callbacks()
    return tasks
