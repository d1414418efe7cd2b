"""A run's history in bounded space: its curve, layer statistics, checkpoints and edits."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from app.domain import curve
from app.domain.edits import Edit
from engine.arrays import Array
from engine.grading.logged_gradients import GradientFault
from engine.training.early_stopping import BestEpoch, find_best_epoch
from engine.training.metrics import Metrics
from engine.training.run import Run

CHECKPOINT_BYTES = 1_450_000
EDIT_BYTES = 4_000_000
MAX_EDITS = 1_000
LARGE_RUN_BYTES = 32_000_000
MAX_CHECKPOINTS = 320
MAX_LOGGED_SPANS = 8
MAX_LOGGED_STATISTICS = 500


@dataclass(frozen=True, eq=False)
class Timeline:
    """Any step from the first checkpoint on can be replayed exactly, unless an edit was lost.

    A loop elsewhere trained the steps of each of `logged_spans`, after its start and up to its end.
    Of those, only the checkpoints can be reached.
    """

    first_parameters: Array
    curve: Array
    statistics_steps: Array
    statistics: Array
    checkpoints: tuple[Run, ...]
    edits: tuple[Edit, ...] = ()
    logged_spans: tuple[tuple[int, int], ...] = ()
    gradient_fault: GradientFault | None = None

    @classmethod
    def create(cls, run: Run, metrics: Metrics, statistics: Array) -> Self:
        point = np.array([[run.step, run.epoch, *metrics]], float)
        rows = curve.create_rows(point, has_validation=metrics.validation_loss is not None)
        return cls(run.parameters, rows, np.array([run.step], float), statistics[None], (run,))

    @property
    def nbytes(self) -> int:
        edit_bytes = sum(edit.nbytes for edit in self.edits)
        return self.curve.nbytes + sum(run.nbytes for run in self.checkpoints) + edit_bytes

    @property
    def required_steps(self) -> set[int]:
        """The checkpoints that are never thinned: a replay starts from the end of a span."""
        fault_steps = [self.gradient_fault.step] if self.gradient_fault else []
        return {*(end for _, end in self.logged_spans), *fault_steps}

    def find_best_epoch(self) -> BestEpoch:
        """Needs a validation split. Epoch ends that a rewind cannot restore, or whose loss was of
        another kind, are excluded.
        """
        steps, epochs, losses = self.curve[
            :, [curve.MIN_STEP, curve.MIN_EPOCH, curve.VALIDATION_MIN]
        ].T
        is_excluded = steps < self.checkpoints[0].step
        for edit in self.edits:
            if "loss" in edit.changed:
                is_excluded |= steps <= edit.step
            elif edit.changed.keys() & {"weights", "activations"}:
                is_excluded |= steps == edit.step
        last_point = BestEpoch(int(self.curve[-1, curve.STEP]), int(self.curve[-1, curve.EPOCH]))
        return find_best_epoch(last_point, steps, epochs, np.where(is_excluded, np.inf, losses))

    def describe_points(self, first_index: int = 0) -> Array:
        """Rows of the curve with all `curve.COLUMNS`, and then the α of the step before each."""
        rows = self.curve[first_index:, : len(curve.COLUMNS)]
        points = np.full((len(rows), len(curve.COLUMNS) + 1), np.nan)
        points[:, : rows.shape[1]] = rows
        steps, epochs = (
            rows[:, curve.STEP],
            np.maximum(rows[:, curve.EPOCH].astype(np.int64) - 1, 0),
        )
        sources: list[Run | Edit] = [self.checkpoints[0], *self.edits]
        source_indices = np.searchsorted([source.step for source in sources], steps) - 1
        for index in set(source_indices.tolist()) - {-1}:
            is_covered = source_indices == index
            points[is_covered, -1] = sources[index].training.compute_learning_rates(
                epochs[is_covered]
            )
        for start, end in self.logged_spans:
            points[(start < steps) & (steps <= end), -1] = np.nan
        return points

    def is_logged(self, step: int) -> bool:
        return any(start < step <= end for start, end in self.logged_spans)

    def get_last_logged_run(self) -> Run:
        """The first checkpoint, if no step was logged."""
        step = self.logged_spans[-1][1] if self.logged_spans else self.checkpoints[0].step
        return next(run for run in self.checkpoints if run.step == step)

    def with_logged_step(self, previous_step: int, step_timeline: Timeline) -> Self:
        """`step_timeline` has only the new step."""
        (run,) = step_timeline.checkpoints
        timeline = replace(
            self,
            curve=_halve_if_full(
                np.vstack([self.curve, step_timeline.curve]), curve.MAX_LOGGED_ROWS
            ),
            statistics_steps=_halve_if_full(
                np.append(self.statistics_steps, run.step), MAX_LOGGED_STATISTICS
            ),
            statistics=_halve_if_full(
                np.vstack([self.statistics, step_timeline.statistics]), MAX_LOGGED_STATISTICS
            ),
            logged_spans=_extend_spans(self.logged_spans, previous_step, run.step),
            gradient_fault=self.gradient_fault or step_timeline.gradient_fault,
        )
        return replace(timeline, checkpoints=timeline._add_checkpoint(self.checkpoints, run))

    def _add_checkpoint(self, checkpoints: tuple[Run, ...], run: Run) -> tuple[Run, ...]:
        max_count = _get_max_checkpoint_count(run)
        if self.logged_spans:  # A logged step that is dropped cannot be replayed.
            max_count = max(max_count, min(MAX_CHECKPOINTS, LARGE_RUN_BYTES // run.nbytes))
        return _thin_checkpoints((*checkpoints, run), max_count, self.required_steps)

    def with_training(self, run: Run, rows: Array, statistics: dict[int, Array]) -> Self:
        checkpoints, max_count = self.checkpoints, _get_max_checkpoint_count(run)
        # Take checkpoints 3 times as often as can be kept, so that thinning can space them evenly.
        if run.step - checkpoints[-1].step >= max(
            _get_min_checkpoint_interval(run), run.step // (3 * max_count)
        ):
            checkpoints = self._add_checkpoint(checkpoints, run)
        extended_timeline = replace(
            self, curve=curve.append_rows(self.curve, rows), checkpoints=checkpoints
        )
        if not statistics:
            return extended_timeline
        return replace(
            extended_timeline,
            statistics_steps=np.append(self.statistics_steps, list(statistics)),
            statistics=np.concatenate([self.statistics, list(statistics.values())]),
        )

    def with_start(self, run: Run) -> Self:
        """Keeps the curve; `run` becomes the only checkpoint and sets `first_parameters`."""
        return replace(
            self,
            first_parameters=run.parameters,
            checkpoints=(run,),
            edits=(),
            logged_spans=(),
            gradient_fault=None,
        )

    def get_edits_between(self, first_step: int, last_step: int) -> tuple[Edit, ...]:
        return tuple(edit for edit in self.edits if first_step <= edit.step <= last_step)

    def truncate(self, step: int) -> Self:
        is_retained, fault = self.statistics_steps <= step, self.gradient_fault
        return replace(
            self,
            curve=self.curve[self.curve[:, curve.STEP] <= step],
            statistics_steps=self.statistics_steps[is_retained],
            statistics=self.statistics[is_retained],
            checkpoints=tuple(run for run in self.checkpoints if run.step <= step),
            edits=self.get_edits_between(0, step),
            logged_spans=tuple(
                (start, min(end, step)) for start, end in self.logged_spans if start < step
            ),
            gradient_fault=fault if fault and fault.step <= step else None,
        )

    def find_replayable_step(self, step: int) -> int:
        """`step` if it can be replayed, and otherwise a nearby step that can."""
        if self.is_logged(step):
            step = min((run.step for run in self.checkpoints), key=lambda other: abs(other - step))
        while True:
            start = max(run.step for run in self.checkpoints if run.step <= step)
            lost_steps = [edit.step for edit in self.get_edits_between(start, step) if edit.is_lost]
            if not lost_steps:
                return step
            if lost_steps[0] == self.checkpoints[0].step:
                return self._find_replayable_step_after(step)
            step = lost_steps[0] - 1

    def _find_replayable_step_after(self, step: int) -> int:
        later_steps = (run.step for run in self.checkpoints if run.step > step)
        lost_steps = {edit.step for edit in self.edits if edit.is_lost}
        return next(
            (
                checkpoint_step
                for checkpoint_step in later_steps
                if checkpoint_step not in lost_steps
            ),
            self.checkpoints[-1].step,
        )

    def with_edit(self, edit: Edit, run: Run) -> Self:
        """Appends `edit`. Beyond the log's limits, the oldest edits are marked as lost.

        The steps from a lost edit to the next checkpoint can no longer be replayed.
        """
        edits = [
            previous_edit.without_indices(edit.indices)  # These values never took effect.
            if previous_edit.step == edit.step
            and len(previous_edit.indices)
            and len(edit.indices) > 1
            else previous_edit
            for previous_edit in self.edits
        ]
        edits.append(edit)
        max_bytes = max(EDIT_BYTES, 4 * run.parameters.nbytes)
        if len(edits) <= MAX_EDITS and sum(entry.nbytes for entry in edits) <= max_bytes:
            return replace(self, edits=tuple(edits))

        edits = _merge_edits_at_step(edits, run.step)
        excess_bytes = sum(entry.nbytes for entry in edits) - max_bytes
        excess_count = sum(not entry.is_lost for entry in edits) - MAX_EDITS
        checkpoints = self.checkpoints
        for index, oldest_edit in enumerate(edits):
            if oldest_edit.step == run.step or (excess_bytes <= 0 and excess_count <= 0):
                break
            if not oldest_edit.is_lost:
                edits[index] = replace(
                    oldest_edit.without_indices(oldest_edit.indices), is_lost=True
                )
                excess_bytes -= oldest_edit.nbytes - edits[index].nbytes
                excess_count -= 1
                if checkpoints[-1].step <= oldest_edit.step:
                    checkpoints = self._add_checkpoint(checkpoints, run)
        return replace(
            self, checkpoints=checkpoints, edits=_drop_redundant_edits(edits, checkpoints)
        )


def _extend_spans(
    spans: tuple[tuple[int, int], ...], start: int, end: int
) -> tuple[tuple[int, int], ...]:
    if spans and (spans[-1][1] == start or len(spans) == MAX_LOGGED_SPANS):
        return (*spans[:-1], (spans[-1][0], end))
    return (*spans, (start, end))


def _halve_if_full(rows: Array, max_count: int) -> Array:
    """Keeps the first and the last row."""
    return rows if len(rows) <= max_count else np.concatenate([rows[:-1:2], rows[-1:]])


def _merge_edits_at_step(edits: list[Edit], step: int) -> list[Edit]:
    """Merges the edits at `step`, but keeps one with another optimiser, which resets the state."""
    start_index = next(index for index, edit in enumerate(edits) if edit.step == step)
    merged_edit, newest_first = edits[-1], edits[start_index:][::-1]
    changed = {name: value for edit in edits[start_index:] for name, value in edit.changed.items()}
    indices, first_indices = np.unique(
        np.concatenate([edit.indices for edit in newest_first]), return_index=True
    )
    values = np.concatenate([edit.values for edit in newest_first])[first_indices]
    other_optimizer_edits = [
        edit
        for edit in edits[start_index:]
        if edit.training.optimizer != merged_edit.training.optimizer
    ]
    reset_edits = [edit.without_indices(edit.indices) for edit in other_optimizer_edits[-1:]]
    merged_edit = replace(merged_edit, indices=indices, values=values, changed=changed)
    return [*edits[:start_index], *reset_edits, merged_edit]


def _drop_redundant_edits(edits: list[Edit], checkpoints: tuple[Run, ...]) -> tuple[Edit, ...]:
    """The first lost edit after a checkpoint is enough to stop a replay from it."""
    steps, blocked_indices, retained_edits = [run.step for run in checkpoints], set(), []
    for edit in edits:
        index = bisect_right(steps, edit.step)
        if not edit.is_lost or index not in blocked_indices:
            retained_edits.append(edit)
        if edit.is_lost:
            blocked_indices.add(index)
    return tuple(retained_edits)


def _get_min_checkpoint_interval(run: Run) -> int:
    """A small network replays a thousand steps as fast as a checkpoint is stored."""
    return 1_000 if len(run.parameters) < 100 else 100


def _get_max_checkpoint_count(run: Run) -> int:
    checkpoint_bytes = run.nbytes + 400
    large_run_count = max(2, min(16, LARGE_RUN_BYTES // checkpoint_bytes))
    return max(large_run_count, min(MAX_CHECKPOINTS, CHECKPOINT_BYTES // checkpoint_bytes))


def _thin_checkpoints(
    checkpoints: tuple[Run, ...], max_count: int, required_steps: set[int]
) -> tuple[Run, ...]:
    """Drops the checkpoints with the closest neighbours, never the first or the last."""
    retained = list(checkpoints)
    while len(retained) > max_count:
        gaps = {
            index: retained[index + 1].step - retained[index - 1].step
            for index in range(1, len(retained) - 1)
            if retained[index].step not in required_steps
        }
        if not gaps:
            break
        del retained[min(gaps, key=gaps.__getitem__)]
    return tuple(retained)
