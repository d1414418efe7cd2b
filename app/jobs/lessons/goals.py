"""Collects facts about a student's work, and evaluates a step's goal conditions on them."""

from dataclasses import replace
from urllib.parse import parse_qs

from app.domain.experiment import Experiment, RunContext
from app.jobs.labs import approximation, derivatives
from app.schemas.approximation import ApproximationRequest
from app.schemas.calculus import DerivativesRequest
from app.schemas.lesson_files import Bounds, StepFile
from app.schemas.lessons import ConditionResult, GoalResult
from engine.analysis.layer_statistics import DELTA, compute_layer_statistics
from engine.arrays import Array

Facts = dict[str, float | str | None]


def evaluate_goal(step: StepFile, facts: Facts) -> GoalResult:
    results = [
        ConditionResult(
            fact=fact, value=facts.get(fact), met=_is_condition_met(condition, facts.get(fact))
        )
        for fact, condition in step.goal.items()
    ]
    return GoalResult(met=all(result.met for result in results), findings=results)


def _is_condition_met(condition: Bounds | float | str, value: float | str | None) -> bool:
    if not isinstance(condition, Bounds):
        return value == condition
    return (
        isinstance(value, int | float)
        and (condition.min is None or value >= condition.min)
        and (condition.max is None or value <= condition.max)
        and (condition.near is None or abs(value - condition.near) <= condition.within)
    )


def measure_delta_ratios(context: RunContext, first_parameters: Array) -> Facts:
    """The ratio of the first layer's δ to the output's, for current and initial parameters."""

    def measure_ratio(parameters: Array) -> float | None:
        deltas = compute_layer_statistics(
            replace(context.run, parameters=parameters), context.data
        )[:, DELTA].tolist()
        return min(deltas[0] / deltas[-1], 1e300) if deltas[-1] else None

    return {
        "delta_ratio": measure_ratio(context.run.parameters),
        "initial_delta_ratio": measure_ratio(first_parameters),
    }


def build_view(step: StepFile) -> str:
    """The step's query string. `epsilon` comes from the goal, so that plot and goal agree."""
    bounds = step.goal.get("largest_error")
    if isinstance(bounds, Bounds) and bounds.max is not None:
        return f"epsilon={bounds.max}&{step.view}"
    return step.view


def collect_network_facts(experiment: Experiment) -> Facts:
    run, best = experiment.run, experiment.find_best_epoch()
    weights = (W for W, _ in run.network.unflatten(run.parameters))
    return {
        **experiment.metrics._asdict(),
        **run.training.flatten(),
        "batch_size": run.training.get_batch_size(experiment.data.train_count),
        "status": "diverged" if experiment.diverged else "finite",
        "step": run.step,
        "last_step": experiment.step_range[1],
        "epoch": run.epoch,
        "parameters": len(run.parameters),
        "hidden_layers": len(run.network.layers) - 1,
        "width": max(run.network.widths[1:-1], default=0),
        "dropout": max(layer.dropout for layer in run.network.layers),
        "zero_weights": sum(int((W == 0).sum()) for W in weights),
        "epochs_from_best": abs(run.epoch - best.epoch) if best else None,
        "epochs_after_best": experiment.latest_snapshot.run.epoch - best.epoch if best else None,
        "init": experiment.init.name,
        "init_scale": experiment.init.scale,
        "samples": experiment.data.train_count,
    }


def collect_approximation_facts(
    step: StepFile, request: ApproximationRequest, trained_context: RunContext | None
) -> Facts:
    if override := _get_formula_override(step):
        request = request.model_copy(update=override | {"values": None})
    result = approximation.compute_approximation(request, trained_context)
    method = "hand" if request.terms else "train" if trained_context else "construct"
    return {"largest_error": result.largest_error, "terms": len(result.terms), "way": method}


def collect_derivative_facts(step: StepFile, request: DerivativesRequest) -> Facts:
    result = derivatives.compute_derivatives(
        request.model_copy(update=_get_formula_override(step) | {"explain": True})
    )
    sizes = (
        [derivative.size for derivative in result.explanation.symbolic.values()]
        if result.explanation
        else []
    )
    return {"symbolic_size": max(sizes, default=0), "point": next(iter(result.at.values()), None)}


def _get_formula_override(step: StepFile) -> dict[str, object]:
    """The step's formula as a request override, unless the step has the formula control."""
    formulas = [] if "formula" in step.controls else parse_qs(step.view).get("f", [])
    return {"expression": formulas[0]} if formulas else {}
