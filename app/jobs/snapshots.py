"""Evaluates the steps that a training loop elsewhere has logged."""

from dataclasses import replace
from typing import NamedTuple

from app import limits
from app.domain.experiment import Experiment, RunContext
from app.domain.timeline import Timeline
from app.jobs import validation
from app.jobs.inspection import select_traced_samples
from app.jobs.labs.checker import estimate_check_cost
from app.schemas.inspection import TraceRequest
from app.schemas.raw_body import RawBody
from app.schemas.snapshots import Snapshot, SnapshotBatch
from engine.analysis.layer_statistics import compute_layer_statistics
from engine.arrays import Array
from engine.errors import InputError
from engine.grading.logged_gradients import GradientFault, find_gradient_fault
from engine.training.metrics import Metrics
from engine.training.run import Run


class LoggedStep(NamedTuple):
    run: Run
    metrics: Metrics
    statistics: Array
    gradient_fault: GradientFault | None
    is_first: bool


class LoggedSteps(NamedTuple):
    """`start_step` is the step of the network's history that they continue."""

    start_step: int
    steps: list[LoggedStep]


def evaluate_snapshots(
    context: RunContext, last_logged_run: Run, body: RawBody[Snapshot] | RawBody[SnapshotBatch]
) -> LoggedSteps:
    """`context` is at the latest step. If that is too late, they continue `last_logged_run`."""
    request = body.parse()
    is_batch = isinstance(request, SnapshotBatch)
    snapshots = request.snapshots if isinstance(request, SnapshotBatch) else [request]
    start_run = context.run if snapshots[0].step > context.run.step else last_logged_run
    context, steps = replace(context, run=start_run), list[LoggedStep]()
    for index, snapshot in enumerate(snapshots):
        has_fault = any(step.gradient_fault for step in steps)
        try:
            # A loop that counts from 0 logs a step 0 of its own.
            if snapshot.step <= context.run.step and (index or context.run.step):
                raise InputError(("step",), "snapshot-step", last=context.run.step)
            steps.append(_evaluate_snapshot(context, snapshot, checks_gradients=not has_fault))
        except InputError as error:
            prefix = ("snapshots", index) if is_batch else ()
            raise InputError((*prefix, *error.field), error.reason, **error.values) from None
        context = replace(context, run=steps[-1].run)
    return LoggedSteps(start_run.step, steps)


def apply_logged_steps(experiment: Experiment, steps: list[LoggedStep]) -> Experiment:
    timeline = experiment.timeline
    for run, metrics, statistics, gradient_fault, is_first in steps:
        step_timeline = replace(
            Timeline.create(run, metrics, statistics), gradient_fault=gradient_fault
        )
        timeline = (
            step_timeline
            if is_first
            else timeline.with_logged_step(experiment.run.step, step_timeline)
        )
        experiment = replace(experiment, run=run, metrics=metrics)
    return replace(experiment, timeline=timeline, diverged=False)


def _evaluate_snapshot(
    context: RunContext, snapshot: Snapshot, checks_gradients: bool
) -> LoggedStep:
    previous = context.run
    parameters = validation.parse_parameters(snapshot.weights, previous.network)
    run = replace(
        Run.create(previous.network, previous.training, previous.seed, parameters),
        step=snapshot.step,
        epoch=max(previous.epoch, snapshot.epoch or 0),
    )
    metrics = validation.compute_finite_metrics(run, context.data, ("weights",))
    is_first = previous.step == 0 and (snapshot.is_first or snapshot.step == 0)
    fault = None
    if snapshot.gradients is not None and checks_gradients:
        batch = TraceRequest(samples=snapshot.samples, x=snapshot.x, y=snapshot.y)
        x, y = select_traced_samples(context, batch, limits.BINARY_TRACE_VALUES)
        gradient = validation.parse_parameters(snapshot.gradients, run.network, "gradients")
        can_name_mistake = estimate_check_cost(run.network, len(x)) <= limits.CHECK_COST
        scale = snapshot.get_gradient_scale(len(x))
        fault = find_gradient_fault(run, previous, gradient, scale, x, y, can_name_mistake)
    return LoggedStep(run, metrics, compute_layer_statistics(run, context.data), fault, is_first)
