"""Detects training faults and the step at which each began. Thresholds: docs/microscope.md."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.analysis.layer_statistics import DEAD, DELTA, IDENTICAL, SATURATED
from engine.analysis.remedies import (
    Evidence,
    Remedy,
    choose_generalization_remedy,
    choose_output_remedy,
    choose_remedy,
    choose_step_function_remedy,
    measure_unreachable_fraction,
)
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.training.metrics import Metrics
from engine.training.run import Run

Fault = Literal[
    "dead_relus",
    "saturation",
    "vanishing_delta",
    "exploding_delta",
    "identical_neurons",
    "high_rate",
    "overfitting",
    "generalization_gap",
    "not_learning",
    "unreachable_targets",
    "step_function",
]
ProgressState = Literal["early", "learning", "stalled", "fitted"]

DEAD_FRACTION = 1 / 3
SATURATED_FRACTION = 0.8
VANISHING_RATIO = 1e-3
VANISHING_RATIO_AT_CHANCE = 1e-2
EXPLODING_RATIO = 100
ACCURACY_GAP = 0.095
UNREACHABLE_FRACTION = 0.1
RECENT_POINT_COUNT = 12
EARLY_STEPS, EARLY_EPOCHS, PLATEAU_STEPS = 200, 60, 1_000


class Finding(NamedTuple):
    """`since_step` is the last step without the fault, or the first step if all have it.

    `amount` is a fraction of the layer, a ratio of δ, a loss or a difference in accuracy.
    """

    fault: Fault
    since_step: int
    layer: int | None
    amount: float


class Diagnostic(NamedTuple):
    """A finding with its remedy."""

    fault: Fault
    since_step: int
    layer: int | None
    amount: float
    remedy: Remedy


class TrainingHistory(NamedTuple):
    """Measurements up to the current step, oldest first. `statistics` is steps × layers × 4.

    `held_out_losses` are those of the validation split if there is one, and else of the test split.
    `rates` holds (first step, learning rate) for each learning rate used.
    """

    statistics_steps: Array
    statistics: Array
    steps: Array
    train_losses: Array
    held_out_losses: Array
    rates: list[tuple[int, float]]


@ignore_float_errors
def diagnose(
    run: Run, data: Dataset, metrics: Metrics, history: TrainingHistory, diverged: bool
) -> tuple[list[Diagnostic], ProgressState]:
    baseline_loss = compute_baseline_loss(run, data)
    activations = [layer.activation for layer in run.network.layers]
    if "step" in activations:  # No δ passes the last of them, so no earlier layer can learn.
        finding = Finding(
            "step_function", run.step, len(activations) - activations[::-1].index("step"), 1
        )
        return [Diagnostic(*finding, choose_step_function_remedy(run))], "stalled"
    if run.step and (fraction := measure_unreachable_fraction(run, data)) >= UNREACHABLE_FRACTION:
        # This fault causes other faults, and no other remedy fixes it.
        finding = Finding(
            "unreachable_targets", int(history.steps[0]), len(run.network.layers), fraction
        )
        return [Diagnostic(*finding, choose_output_remedy(run, data))], "stalled"
    # Saturation and extreme δ ratios are common and harmless once the network fits its data.
    is_underfitting = (
        metrics.train_loss > 0.2 * baseline_loss and (metrics.train_accuracy or 0) < 0.9
    )
    identical_findings = list(
        _find_layer_fault(history, "identical_neurons", IDENTICAL, lambda fraction: fraction > 0)
    )
    findings = [
        *_find_high_rate(history, baseline_loss, diverged),
        *identical_findings,
        *_find_layer_fault(history, "dead_relus", DEAD, lambda fraction: fraction >= DEAD_FRACTION),
    ]
    if is_underfitting and not identical_findings:
        findings += _find_layer_fault(
            history, "saturation", SATURATED, lambda fraction: fraction >= SATURATED_FRACTION
        )
        findings += _find_delta_faults(
            history, is_at_chance=metrics.train_loss > 0.95 * baseline_loss
        )
    stall_findings = _find_stall(run, history, baseline_loss)
    diagnostics = _add_remedies(findings or stall_findings, stall_findings, run, data, history)
    for finding in list(_find_overfitting(history, baseline_loss)) or _find_generalization_gap(
        run, data, metrics, baseline_loss
    ):
        diagnostics.append(Diagnostic(*finding, choose_generalization_remedy(finding.fault, run)))
    return diagnostics, "stalled" if stall_findings or diverged else _classify_progress(
        run, history, baseline_loss
    )


def _add_remedies(
    findings: list[Finding],
    stall_findings: list[Finding],
    run: Run,
    data: Dataset,
    history: TrainingHistory,
) -> list[Diagnostic]:
    """Concurrent faults share a cause, so each gets the earliest `since_step`."""
    since_step = min((finding.since_step for finding in findings + stall_findings), default=0)
    # Layer statistics are sparse, so a nearby steep rate increase gives a more exact step.
    next_measurement_step = history.statistics_steps[history.statistics_steps > since_step].min(
        initial=run.step
    )
    earlier_rate = None
    for (_, old_rate), (step, new_rate) in pairwise(history.rates):
        is_steep = min(new_rate, run.training.learning_rate) >= 3 * old_rate > 0
        if is_steep and step > 0 and since_step / 2 <= step <= next_measurement_step:
            since_step, earlier_rate = step, old_rate
            break
    recent_losses = history.train_losses[-RECENT_POINT_COUNT:]
    evidence = Evidence(
        earlier_rate, is_noisy=bool((recent_losses[1:] > 1.001 * recent_losses[:-1]).any())
    )
    return [
        Diagnostic(
            finding.fault,
            since_step,
            finding.layer,
            finding.amount,
            choose_remedy(finding.fault, finding.layer, run, data, evidence),
        )
        for finding in findings
    ]


def _measure_improvement(history: TrainingHistory) -> float:
    """The relative loss decrease over the second half of the run. Medians ignore spikes."""
    steps, losses = history.steps, history.train_losses
    middle_index = max(int(np.searchsorted(steps, steps[-1] / 2, side="right")), 1)
    window_size = max(1, min(RECENT_POINT_COUNT, middle_index // 3))
    return float(
        1
        - np.median(losses[-window_size:])
        / np.median(losses[middle_index - window_size : middle_index])
    )


def _is_early(run: Run) -> bool:
    return run.step < EARLY_STEPS and run.epoch < EARLY_EPOCHS


def _classify_progress(run: Run, history: TrainingHistory, baseline_loss: float) -> ProgressState:
    if history.train_losses[-1] <= 0.2 * baseline_loss:
        return "fitted"
    if _is_early(run):
        return "early"
    return "learning" if _measure_improvement(history) > 0.04 else "stalled"


def _find_stall(run: Run, history: TrainingHistory, baseline_loss: float) -> list[Finding]:
    """The loss is near `baseline_loss` and barely decreasing."""
    losses = history.train_losses
    min_loss = losses[-min(RECENT_POINT_COUNT, (len(losses) + 1) // 2) :].min()
    improvement = _measure_improvement(history)
    is_at_chance = min_loss > 0.97 * baseline_loss and improvement < 0.05 and not _is_early(run)
    is_constant = abs(improvement) < 1e-4 and not _is_early(run)
    is_slow = improvement < 0.01 and run.step >= PLATEAU_STEPS
    is_on_plateau = min_loss > 0.75 * baseline_loss and (is_slow or is_constant)
    if not (is_at_chance or is_on_plateau):
        return []
    since_step = _find_last_healthy_step(history.steps, losses > 0.75 * baseline_loss)
    return [Finding("not_learning", since_step, None, float(losses[-1]))]


def _find_generalization_gap(
    run: Run, data: Dataset, metrics: Metrics, baseline_loss: float
) -> list[Finding]:
    """The network fits the training split, and performs much worse on the test split."""
    if metrics.test_loss is None:
        return []
    if metrics.train_accuracy is None or metrics.test_accuracy is None:
        gap = (metrics.test_loss - metrics.train_loss) / baseline_loss
        is_gap_large = gap > 0.3 and metrics.train_loss < 0.1 * baseline_loss
    else:
        gap, error = metrics.train_accuracy - metrics.test_accuracy, 1 - metrics.test_accuracy
        standard_error = np.sqrt(error * (1 - error) / data.test_count)
        is_gap_large = (
            gap > max(ACCURACY_GAP, 2 * standard_error) and 1 - metrics.train_accuracy < gap / 4
        )
    return [Finding("generalization_gap", run.step, None, gap)] if is_gap_large else []


def compute_baseline_loss(run: Run, data: Dataset) -> float:
    """The loss of always predicting the mean target, which loss thresholds are relative to."""
    y = data.y[: data.train_count]
    if run.network.loss == "squared":
        return float(0.5 * y.var(axis=0).sum() or 0.5 * np.square(y[0]).sum() or 1)
    frequencies = y.mean(axis=0)
    if run.network.layers[-1].activation == "sigmoid":
        frequencies = np.concatenate([frequencies, 1 - frequencies])
    return float(-np.nansum(frequencies * np.log(frequencies)) or 1)


def _find_trailing_true_start(mask: NDArray[np.bool_]) -> int:
    """The index after the last False in `mask`, or 0 if there is none."""
    return int(np.flatnonzero(~mask).max(initial=-1)) + 1


def _find_last_healthy_step(steps: Array, is_faulty: NDArray[np.bool_]) -> int:
    return int(steps[max(_find_trailing_true_start(is_faulty) - 1, 0)])


def _find_layer_fault(
    history: TrainingHistory,
    fault: Fault,
    statistic_index: int,
    is_faulty: Callable[[Array], NDArray[np.bool_]],
) -> Iterator[Finding]:
    """At most one finding, for the layer with the largest value of the statistic."""
    layer = int(history.statistics[-1, :, statistic_index].argmax())
    fractions = history.statistics[:, layer, statistic_index]
    if (fault_mask := is_faulty(fractions))[-1]:
        since_step = _find_last_healthy_step(history.statistics_steps, fault_mask)
        yield Finding(fault, since_step, layer + 1, float(fractions[-1]))


def _find_delta_faults(history: TrainingHistory, is_at_chance: bool) -> Iterator[Finding]:
    """Tests the ratio of the first layer's δ to the output's. A ratio of 0 has another cause."""
    ratios = np.nan_to_num(history.statistics[:, 0, DELTA] / history.statistics[:, -1, DELTA])
    threshold = VANISHING_RATIO_AT_CHANCE if is_at_chance else VANISHING_RATIO
    conditions: dict[Fault, NDArray[np.bool_]] = {
        "vanishing_delta": (ratios > 0) & (ratios < threshold),
        "exploding_delta": ratios > EXPLODING_RATIO,
    }
    for fault, fault_mask in conditions.items():
        if fault_mask[-1]:
            since_step = _find_last_healthy_step(history.statistics_steps, fault_mask)
            yield Finding(fault, since_step, 1, float(ratios[-1]))


def _find_high_rate(
    history: TrainingHistory, baseline_loss: float, diverged: bool
) -> Iterator[Finding]:
    """The loss has exploded, or it spikes repeatedly while it is still high."""
    losses = history.train_losses
    min_losses = np.minimum.accumulate(losses)
    is_exploding = losses > 10 * np.maximum(min_losses, baseline_loss)
    spike_mask = (losses[1:] > 1.15 * losses[:-1]) & (losses[1:] > 0.75 * baseline_loss)
    if diverged or is_exploding[-1]:
        start_index = min(_find_trailing_true_start(losses > 2 * min_losses), len(losses) - 1) - 1
    elif np.count_nonzero(spike_mask[-RECENT_POINT_COUNT:]) >= 3:
        spike_indices = np.flatnonzero(spike_mask)
        start_index = int(
            spike_indices[_find_trailing_true_start(np.diff(spike_indices) <= RECENT_POINT_COUNT)]
        )
    else:
        return
    yield Finding("high_rate", int(history.steps[max(start_index, 0)]), None, float(losses[-1]))


def _find_overfitting(history: TrainingHistory, baseline_loss: float) -> Iterator[Finding]:
    """The held-out loss stays well above its minimum, while the training loss has decreased."""
    train_losses, held_out_losses = history.train_losses, history.held_out_losses
    best_index = int(held_out_losses.argmin())
    has_risen = (
        held_out_losses[-RECENT_POINT_COUNT:].min()
        > 1.25 * held_out_losses[best_index] + 0.25 * baseline_loss
    )
    if has_risen and np.median(train_losses[-RECENT_POINT_COUNT:]) < 0.8 * train_losses[best_index]:
        yield Finding(
            "overfitting", int(history.steps[best_index]), None, float(held_out_losses[-1])
        )
