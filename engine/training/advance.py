"""Training as a pure function, whose result is bit-identical however the steps are split."""

import math
from collections.abc import Container
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.graph import numpy_executor
from engine.graph.executors import get_default_executor
from engine.training.early_stopping import BestEpoch, find_best_epoch, flag_stopping_epochs
from engine.training.loop import run_steps
from engine.training.metrics import Metrics
from engine.training.run import Run

StopReason = Literal["count", "target", "early_stopping", "diverged"]

# One call of the executor covers about this many samples, which bounds the size of its schedule.
BLOCK_SAMPLE_COUNT = 200_000
_VALIDATION_LOSS = 2 + Metrics._fields.index("validation_loss")  # A column of `epoch_ends`.


class TrainingResult(NamedTuple):
    """`epoch_ends` has a row for each completed epoch: its step, its number, and the metrics."""

    run: Run
    metrics: Metrics
    epoch_ends: Array
    stopped_by: StopReason
    parameters_by_epoch: dict[int, Array]
    best: BestEpoch | None


def advance(
    run: Run,
    data: Dataset,
    steps: int,
    until_loss: float | None = None,
    parameter_epochs: Container[int] = (),
    best: BestEpoch | None = None,
) -> TrainingResult:
    """Take `steps` steps (at least 1) from a run whose metrics are finite.

    It stops at the first epoch end whose training loss is at most `until_loss`. If the numbers
    overflow, it stops on the step before. The result has the parameters at the end of each of
    `parameter_epochs` that it completed. Early stopping applies only if `best`, the best epoch end
    before these steps, is given.
    """
    end_step, blocks = run.step + steps, []
    parameters_by_epoch: dict[int, Array] = {}
    steps_per_epoch = run.training.get_steps_per_epoch(data.train_count)
    while True:
        step_count = min(end_step - run.step, _count_block_steps(run, data))
        after, metric_rows, block_parameters = run_steps(
            run, data, step_count, get_default_executor(), parameter_epochs=parameter_epochs
        )
        parameters_by_epoch |= block_parameters
        indices = np.arange(len(metric_rows))
        first_step = run.step + run.count_steps_to_finish(1, data.train_count)
        row_steps = np.minimum(first_step + steps_per_epoch * indices, after.step)
        rows = np.empty((len(indices), 2 + metric_rows.shape[1]))
        rows[:, 0], rows[:, 1], rows[:, 2:] = row_steps, run.epoch + 1 + indices, metric_rows
        epoch_count, losses = after.epoch - run.epoch, metric_rows[:, 0]

        is_stop = np.isnan(losses)
        if until_loss is not None:
            is_stop[:epoch_count] |= losses[:epoch_count] <= until_loss
        if best and run.training.early_stopping:
            is_stop[:epoch_count] |= flag_stopping_epochs(
                run.training.early_stopping, best, *rows[:epoch_count, [1, _VALIDATION_LOSS]].T
            )
        if not is_stop.any():
            blocks.append(rows[:epoch_count])
            best = _update_best(best, blocks[-1])
            run = after
            if run.step < end_step:
                continue
            metrics = Metrics.from_row(metric_rows[-1])
            return TrainingResult(
                run, metrics, np.concatenate(blocks), "count", parameters_by_epoch, best
            )

        index = int(is_stop.argmax())
        stop_step = int(row_steps[index])
        stopped_by: StopReason
        if math.isnan(losses[index]):
            stopped_by = "diverged"
            finite = replay(run, data, int(row_steps[index - 1]) - run.step) if index else run
            run, metrics = _find_last_finite(finite, data, stop_step)
            blocks.append(rows[:index])
        else:
            is_at_target = until_loss is not None and losses[index] <= until_loss
            stopped_by = "target" if is_at_target else "early_stopping"
            run = after if stop_step == after.step else replay(run, data, stop_step - run.step)
            metrics = Metrics.from_row(metric_rows[index])
            blocks.append(rows[: index + 1])
        completed = {epoch: row for epoch, row in parameters_by_epoch.items() if epoch <= run.epoch}
        best = _update_best(best, blocks[-1])
        return TrainingResult(run, metrics, np.concatenate(blocks), stopped_by, completed, best)


def replay(run: Run, data: Dataset, steps: int) -> Run:
    """Advances `run` by `steps` steps without computing metrics."""
    end_step = run.step + steps
    while run.step < end_step:
        step_count = min(end_step - run.step, _count_block_steps(run, data))
        run = run_steps(run, data, step_count, get_default_executor(), has_metrics=False).run
    return run


def compute_metrics(run: Run, data: Dataset) -> Metrics | None:
    """None if a loss, the penalty or the parameter norm is not finite.

    Step 0 always uses the NumPy executor, so that a new network does not wait for Numba to compile.
    """
    executor = get_default_executor() if run.step else numpy_executor.run_program
    (row,) = run_steps(run, data, 0, executor).metric_rows
    return None if math.isnan(row[0]) else Metrics.from_row(row)


def _update_best(best: BestEpoch | None, epoch_ends: Array) -> BestEpoch | None:
    return best and find_best_epoch(best, *epoch_ends[:, [0, 1, _VALIDATION_LOSS]].T)


def _count_block_steps(run: Run, data: Dataset) -> int:
    return run.count_steps_to_finish(max(1, BLOCK_SAMPLE_COUNT // len(data)), data.train_count)


def _find_last_finite(run: Run, data: Dataset, overflowed_step: int) -> tuple[Run, Metrics]:
    """Bisects between the finite `run` and `overflowed_step`."""
    while overflowed_step - run.step > 1:
        middle = replay(run, data, (overflowed_step - run.step) // 2)
        if compute_metrics(middle, data) is None:
            overflowed_step = middle.step
        else:
            run = middle
    metrics = compute_metrics(run, data)
    assert metrics is not None
    return run, metrics
