"""Jobs that train or replay a run for one time slice."""

import sys
import time
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.domain import curve
from app.domain.costs import LONG_SLICE_SECONDS, CostModel
from app.domain.edits import Edit
from app.domain.experiment import Experiment, RunSnapshot
from app.jobs.validation import compute_finite_metrics
from engine.analysis.layer_statistics import compute_statistics_series, get_next_measurement_epoch
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.training.advance import StopReason, advance, replay
from engine.training.early_stopping import BestEpoch
from engine.training.metrics import Metrics
from engine.training.run import Run

# The parameter vectors that wait for their layer statistics use at most this much memory.
MAX_SERIES_BYTES = 4_000_000

# Thread CPU time excludes scheduling delay, but on Windows its resolution is only 16 ms,
# and a browser has none.
get_cpu_seconds = time.perf_counter if sys.platform in ("win32", "emscripten") else time.thread_time


class SliceInput(NamedTuple):
    run: Run
    data: Dataset
    best: BestEpoch | None


class SliceResult(NamedTuple):
    """`keyframes` has rows of step, epoch, metrics and parameters, from before the last step."""

    run: Run
    metrics: Metrics
    curve_rows: Array
    statistics: dict[int, Array]
    stopped_by: StopReason
    seconds: float
    keyframes: Array | None = None


def train_slice(
    run: Run,
    data: Dataset,
    step_count: int,
    until_loss: float | None = None,
    keyframe_count: int = 0,
    best: BestEpoch | None = None,
) -> SliceResult:
    """Trains in segments, and computes the layer statistics of each segment together.

    Early stopping needs `best`, the best epoch end so far.
    """
    start_seconds, first_run, end_step = get_cpu_seconds(), run, run.step + step_count
    end_epoch = run.epoch + _count_epoch_ends(run, data, step_count)
    keyframe_epochs = _select_keyframe_epochs(run.epoch, end_epoch, keyframe_count)
    segments = []
    statistics: dict[int, Array] = {}
    keyframe_parameters: dict[int, Array] = {}
    stopped_by: StopReason = "count"
    while run.step < end_step and stopped_by == "count":
        epochs = _list_measurement_epochs(run, end_epoch)
        segment_end_step = min(_get_epoch_end_step(run, data, epochs[-1]), end_step)
        run, metrics, epoch_ends, stopped_by, parameters, best = advance(
            run, data, segment_end_step - run.step, until_loss, {*epochs, *keyframe_epochs}, best
        )
        segments.append(epoch_ends)
        keyframe_parameters |= {
            epoch: parameters[epoch] for epoch in keyframe_epochs & {*parameters}
        }
        if series := {
            _get_epoch_end_step(first_run, data, epoch): parameters[epoch]
            for epoch in epochs
            if epoch in parameters
        }:
            values = compute_statistics_series(run.network, list(series.values()), data)
            statistics.update(zip(series, values, strict=True))
    epoch_ends = np.concatenate(segments)
    keyframes = _build_keyframes(run, epoch_ends, keyframe_parameters) if keyframe_count else None
    rows = curve.create_rows(epoch_ends, data.validation_count > 0)
    seconds = get_cpu_seconds() - start_seconds
    return SliceResult(run, metrics, rows, statistics, stopped_by, seconds, keyframes)


def _count_epoch_ends(run: Run, data: Dataset, step_count: int) -> int:
    later_step_count = step_count - run.count_steps_to_finish(1, data.train_count)
    return max(0, 1 + later_step_count // run.training.get_steps_per_epoch(data.train_count))


def _get_epoch_end_step(run: Run, data: Dataset, epoch: int) -> int:
    return run.step + run.count_steps_to_finish(epoch - run.epoch, data.train_count)


def _list_measurement_epochs(run: Run, end_epoch: int) -> list[int]:
    """Up to the first one after `end_epoch`, or as many as fit in MAX_SERIES_BYTES."""
    epochs = [get_next_measurement_epoch(run.epoch)]
    while epochs[-1] <= end_epoch and len(epochs) < MAX_SERIES_BYTES // run.parameters.nbytes:
        epochs.append(get_next_measurement_epoch(epochs[-1]))
    return epochs


def _select_keyframe_epochs(start_epoch: int, end_epoch: int, count: int) -> set[int]:
    """At most `count` evenly spaced epochs. `end_epoch` follows them at the same spacing."""
    offsets = {(end_epoch - start_epoch) * number // (count + 1) for number in range(1, count + 1)}
    return {start_epoch + offset for offset in offsets if offset}


def _build_keyframes(run: Run, epoch_ends: Array, parameters_by_epoch: dict[int, Array]) -> Array:
    """`run` is the slice's result, which may be at a keyframe's epoch if it stopped early."""
    epochs = sorted(epoch for epoch in parameters_by_epoch if epoch < run.epoch)
    keyframes = np.empty((len(epochs), curve.POINT_LENGTH + len(run.parameters)))
    for row, epoch in zip(keyframes, epochs, strict=True):
        row[: curve.POINT_LENGTH] = epoch_ends[epoch - run.epoch - 1]
        row[curve.POINT_LENGTH :] = parameters_by_epoch[epoch]
    return keyframes


def train_epochs(inputs: list[SliceInput], epoch_count: int) -> list[SliceResult]:
    return [
        train_slice(run, data, run.count_steps_to_finish(epoch_count, data.train_count), best=best)
        for run, data, best in inputs
    ]


def apply_slice(experiment: Experiment, result: SliceResult) -> Experiment:
    return replace(
        experiment,
        run=result.run,
        metrics=result.metrics,
        timeline=experiment.timeline.with_training(
            result.run, result.curve_rows, result.statistics
        ),
        diverged=result.stopped_by == "diverged",
    )


def replay_slice(
    run: Run, data: Dataset, edits: tuple[Edit, ...], step: int, cost_model: CostModel
) -> tuple[Run, RunSnapshot | None]:
    """Replays towards `step` for one slice, applying `edits`. The snapshot is None until `step`."""
    deadline = time.perf_counter() + LONG_SLICE_SECONDS
    pending_edits = deque(edits)
    while True:
        while pending_edits and pending_edits[0].step == run.step:
            run = pending_edits.popleft().apply_to(run)
        if run.step == step:
            return run, RunSnapshot(run, compute_finite_metrics(run, data, ("step",)))
        if time.perf_counter() > deadline:
            return run, None
        step_count = (pending_edits[0].step if pending_edits else step) - run.step
        run = replay(run, data, min(step_count, cost_model.choose_step_count(run, data)))
