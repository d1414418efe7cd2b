"""The job that diagnoses a network's training."""

from typing import NamedTuple, Self

import numpy as np

from app.domain import curve
from app.domain.edits import Edit
from app.domain.experiment import Experiment, RunContext
from engine.analysis.diagnosis import Diagnostic, ProgressState, TrainingHistory, diagnose
from engine.analysis.layer_statistics import DELTA, compute_layer_statistics
from engine.arrays import Array
from engine.training.run import Run


class DiagnosisResult(NamedTuple):
    """`deltas` is steps × layers."""

    diagnostics: list[Diagnostic]
    progress: ProgressState
    steps: Array
    deltas: Array


class DiagnosisJob(NamedTuple):
    """The subset of an experiment that a diagnosis needs, to reduce the data sent to a worker."""

    context: RunContext
    diverged: bool
    curve: Array
    statistics_steps: Array
    statistics: Array
    rates: list[tuple[int, float]]

    @classmethod
    def create(cls, experiment: Experiment) -> Self:
        timeline = experiment.without_future().timeline
        held_out_column = (
            curve.VALIDATION_LOSS if experiment.data.validation_count else curve.TEST_LOSS
        )
        losses = timeline.curve[:, [curve.STEP, curve.TRAIN_LOSS, held_out_column]]
        changes: list[Run | Edit] = [timeline.checkpoints[0]]
        changes += (edit for edit in timeline.edits if "learning_rate" in edit.changed)
        rates = [(change.step, change.training.learning_rate) for change in changes]
        return cls(
            experiment.context,
            experiment.diverged,
            losses,
            timeline.statistics_steps,
            timeline.statistics,
            rates,
        )

    def diagnose(self) -> DiagnosisResult:
        run, data, metrics = self.context.run, self.context.data, self.context.metrics
        is_earlier = self.statistics_steps < run.step
        steps = np.append(self.statistics_steps[is_earlier], run.step)
        statistics = np.concatenate(
            [self.statistics[is_earlier], [compute_layer_statistics(run, data)]]
        )
        held_out_loss = metrics.validation_loss if data.validation_count else metrics.test_loss
        current_row = np.array([[run.step, metrics.train_loss, held_out_loss]], dtype=float)
        losses = np.concatenate([self.curve[self.curve[:, 0] < run.step], current_row])
        history = TrainingHistory(
            steps, statistics, losses[:, 0], losses[:, 1], losses[:, 2], self.rates
        )
        diagnostics, progress = diagnose(run, data, metrics, history, self.diverged)
        first_step = self.rates[0][0]  # Steps before the first checkpoint cannot be reached.
        diagnostics = [
            diagnostic._replace(since_step=max(diagnostic.since_step, first_step))
            for diagnostic in diagnostics
        ]
        return DiagnosisResult(diagnostics, progress, steps, statistics[:, :, DELTA])
