"""Shrinks a timeline so that its export fits in a link. Only logged steps are dropped."""

from dataclasses import replace

import numpy as np

from app.domain import curve
from app.domain.timeline import Timeline
from engine.arrays import Array
from engine.training.run import Run

MAX_CURVE_BUCKETS = 100
MAX_STATISTICS_ROWS = 24
# Checkpoints after the first only shorten a replay.
MAX_OPTIONAL_CHECKPOINTS, OPTIONAL_CHECKPOINT_BYTES = 7, 2_000


def condense_timeline(timeline: Timeline) -> Timeline:
    """Thins the curve, the layer statistics and the checkpoints, and keeps every edit."""
    indices = _choose_indices(len(timeline.statistics_steps), MAX_STATISTICS_ROWS)
    rows = curve.condense_rows(timeline.curve, MAX_CURVE_BUCKETS)
    has_exact_counters = rows[-1, curve.STEP] <= 2**24  # The integers that float32 represents.
    return replace(
        timeline,
        curve=_round_to_float32(rows) if has_exact_counters else rows,
        statistics_steps=timeline.statistics_steps[indices],
        statistics=_round_to_float32(timeline.statistics[indices]),
        checkpoints=_choose_checkpoints(timeline),
    )


def _choose_indices(length: int, max_count: int) -> list[int]:
    """Evenly spaced indices, starting with 0."""
    return [
        int(index) for index in np.linspace(0, length - 1, min(length, max_count)).round().tolist()
    ]


def _round_to_float32(values: Array) -> Array:
    """Returns `values` unchanged if any would overflow."""
    with np.errstate(over="ignore", under="ignore"):
        rounded_values = values.astype(np.float32)
    return values if np.isinf(rounded_values).any() else rounded_values


def _choose_checkpoints(timeline: Timeline) -> tuple[Run, ...]:
    checkpoints = timeline.checkpoints
    count = min(MAX_OPTIONAL_CHECKPOINTS, OPTIONAL_CHECKPOINT_BYTES // checkpoints[0].nbytes)
    steps = np.array([run.step for run in checkpoints])
    # The last checkpoint is not a target, since the export also has the current run.
    target_steps = np.linspace(steps[0], steps[-1], count + 1, endpoint=False)
    indices = {int(np.abs(steps - step).argmin()) for step in target_steps}
    # A replay cannot cross a lost edit, so it needs the checkpoint that follows it.
    lost_steps = [edit.step for edit in timeline.edits if edit.is_lost]
    indices.update(np.searchsorted(steps, lost_steps, side="right").tolist())
    required_steps = timeline.required_steps
    return tuple(
        run
        for index, run in enumerate(checkpoints)
        if index in indices or run.step in required_steps
    )
