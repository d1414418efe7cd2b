"""A run's parameters at many of its steps, replayed from its checkpoints within a cost budget."""

from bisect import bisect_left, bisect_right
from collections import deque
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from app.domain import costs
from app.domain.edits import Edit
from app.domain.experiment import Experiment
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.training.advance import replay
from engine.training.run import Run

# Each point needs a call of `replay`, whose overhead exceeds many steps of a small network.
MAX_POINTS = 160
MIN_POINTS = 4
# The points together have at most this many values, unless that leaves fewer than MIN_POINTS.
MAX_VALUES = 4_000_000


@dataclass(frozen=True, eq=False)
class RunHistory:
    """The part of a timeline that a replay needs. The last of `stored_runs` ends the path."""

    stored_runs: tuple[Run, ...]
    edits: tuple[Edit, ...]
    logged_spans: tuple[tuple[int, int], ...]
    data: Dataset

    @classmethod
    def create(cls, experiment: Experiment, last_run: Run) -> Self:
        timeline = experiment.timeline
        checkpoints = [run for run in timeline.checkpoints if run.step < last_run.step]
        # The first checkpoint can precede edits at its own step.
        runs = (*(checkpoints or timeline.checkpoints[:1]), last_run)
        edits = timeline.get_edits_between(0, last_run.step)
        return cls(runs, edits, timeline.logged_spans, experiment.data)

    def sample_parameters(self) -> tuple[list[int], Array]:
        """Steps in ascending order, and a row of parameters for each."""
        last_run, pending_edits = self.stored_runs[-1], deque(self.edits)
        run, steps, rows = self.stored_runs[0], list[int](), list[Array]()

        def record(run: Run) -> None:
            if steps[-1:] != [run.step] or not np.array_equal(rows[-1], run.parameters):
                steps.append(run.step)
                rows.append(run.parameters)

        for start_run, step in self._choose_plan():
            if start_run.step > run.step:
                run = start_run
            while pending_edits and pending_edits[0].step < run.step:
                pending_edits.popleft()
            while run.step < step:
                run = _apply_edits(run, pending_edits)
                next_step = min(step, pending_edits[0].step) if pending_edits else step
                run = replay(run, self.data, next_step - run.step)
            record(run)
            record(run := _apply_edits(run, pending_edits))
        record(last_run)
        return steps, np.array(rows)

    def _choose_plan(self) -> list[tuple[Run, int]]:
        """Shortens the longest allowed replay until the total is within the budget."""
        targets = self._list_target_steps()
        max_gap = budget = costs.choose_path_step_count(self.stored_runs[-1], self.data)
        while True:
            plan, step_count = self._plan_replays(targets, max_gap)
            if step_count <= budget:
                return plan
            max_gap = max_gap * 2 // 3

    def _plan_replays(self, targets: list[int], max_gap: int) -> tuple[list[tuple[Run, int]], int]:
        """Each step to record, with the stored run to jump to first; and the steps replayed.

        A target that cannot be replayed in `max_gap` steps is replaced by the stored run before it.
        """
        stored_steps = [run.step for run in self.stored_runs[:-1]]
        lost_steps = [edit.step for edit in self.edits if edit.is_lost]
        plan = [(self.stored_runs[0], stored_steps[0])]
        step_count = 0
        for target in targets:
            current_step = plan[-1][1]
            # The last run has its step's edits, so a replay is needed to see where they started.
            run = self.stored_runs[bisect_right(stored_steps, target) - 1]
            start_step = max(run.step, current_step)
            is_lost = bisect_left(lost_steps, start_step) < bisect_left(lost_steps, target)
            is_logged = any(start < target <= end for start, end in self.logged_spans)
            if target - start_step <= max_gap and not is_lost and not is_logged:
                plan.append((run, target))
                step_count += target - start_step
            elif run.step > current_step:
                plan.append((run, run.step))
        return plan, step_count

    def _list_target_steps(self) -> list[int]:
        """Dense at the start and after each edit of weights, where the parameters move fastest.

        The spacing doubles at intervals, so a longer run has mostly the same steps.
        """
        first_run, last_run = self.stored_runs[0], self.stored_runs[-1]
        max_count = min(MAX_POINTS, max(MIN_POINTS, MAX_VALUES // len(last_run.parameters)))
        edit_steps = {edit.step for edit in self.edits if len(edit.indices)}
        starts = sorted({first_run.step, last_run.step, *edit_steps})
        # Logged steps cannot be replayed, so each stored one is a target.
        logged_steps = {
            run.step
            for run in self.stored_runs
            if any(start < run.step <= end for start, end in self.logged_spans)
        }
        for bit_count in range(max_count.bit_length(), 0, -1):
            steps = {last_run.step}
            for start, end in pairwise(starts):
                offset = 0
                while start + offset < end and len(steps) <= max_count:
                    steps.add(start + offset)
                    offset += 1 << max(0, offset.bit_length() - bit_count)
            if len(steps) <= max_count:
                break
        targets = sorted(steps | logged_steps | set(starts))
        indices = np.linspace(0, len(targets) - 1, min(len(targets), max_count)).round()
        return [targets[int(index)] for index in indices]


def _apply_edits(run: Run, pending_edits: deque[Edit]) -> Run:
    """Removes the edits at the run's step from `pending_edits`."""
    while pending_edits and pending_edits[0].step == run.step:
        run = pending_edits.popleft().apply_to(run)
    return run
