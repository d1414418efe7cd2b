"""Replays training to a given step, in slices, so that other jobs run in between."""

from collections.abc import AsyncIterator
from functools import partial

from app.domain.costs import DEFAULT_JOB_SECONDS, CostModel
from app.domain.edits import Edit
from app.domain.experiment import RunSnapshot
from app.jobs.executor import JobExecutor
from app.jobs.slices import replay_slice
from engine.data.dataset import Dataset
from engine.training.run import Run


async def replay_run(
    executor: JobExecutor,
    owner: str,
    start_run: Run,
    data: Dataset,
    target_step: int,
    cost_model: CostModel,
    edits: tuple[Edit, ...] = (),
    estimated_slice_seconds: float = DEFAULT_JOB_SECONDS,
) -> AsyncIterator[float | RunSnapshot]:
    """Yields the completed fraction after each slice but the last, and then the snapshot."""
    run = start_run
    while True:
        pending_edits = tuple(edit for edit in edits if run.step <= edit.step <= target_step)
        job = partial(replay_slice, run, data, pending_edits, target_step, cost_model)
        run, snapshot = await executor.run(owner, job, estimated_slice_seconds)
        if snapshot:
            yield snapshot
            return
        yield (run.step - start_run.step) / (target_step - start_run.step)


async def get_final_result[T](results: AsyncIterator[float | T]) -> T:
    """Consumes the progress values of a replay."""
    *_, result = [value async for value in results]
    assert not isinstance(result, float)
    return result
