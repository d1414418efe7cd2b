"""A network's gradient by backpropagation, central differences and scalar autodiff."""

import time
from collections.abc import Callable

import numpy as np

from app import limits
from app.domain.costs import estimate_central_difference_seconds
from app.domain.experiment import RunContext
from app.errors import ConflictError
from app.jobs.inspection import select_traced_samples
from app.schemas.calculus import ComparedParameter, GradientComparison, MethodResult
from app.schemas.inspection import TraceRequest
from engine.calculus.network_gradients import (
    compute_by_autodiff,
    compute_by_differences,
    convert_to_float64,
)
from engine.errors import InputError
from engine.training.trace import compute_trace

MAX_COMPARED_PARAMETERS = 500
DIFFERENCES_BUDGET_SECONDS = 0.3
MAX_AUTODIFF_PRODUCTS = 5_000  # samples × parameters


def compare_gradients(context: RunContext, request: TraceRequest) -> GradientComparison:
    x, y = select_traced_samples(context, request)
    run = convert_to_float64(context.run)
    parameter_count = len(run.parameters)
    limits.require_at_most(limits.CHECK_COST, len(x) * parameter_count, (), "check-cost")
    count_within_budget = DIFFERENCES_BUDGET_SECONDS / estimate_central_difference_seconds(
        run, len(x)
    )
    spaced_indices = np.linspace(
        0,
        parameter_count - 1,
        min(parameter_count, MAX_COMPARED_PARAMETERS, max(10, int(count_within_budget))),
    )
    indices = spaced_indices.round().astype(np.intp)

    trace, backprop_ms = _time_call(lambda: compute_trace(run, x, y))
    backprop = np.concatenate([layer.dR_dtheta.ravel() for layer in trace.layers])[indices]
    (differences, kinks), differences_ms = _time_call(
        lambda: compute_by_differences(run, x, y, indices)
    )
    results = [
        ("backprop", backprop, 2, backprop_ms),
        ("central_difference", np.array(differences), 2 * len(indices), differences_ms),
    ]
    if len(x) * parameter_count <= MAX_AUTODIFF_PRODUCTS:
        try:
            (gradient, tape_length), autodiff_ms = _time_call(
                lambda: compute_by_autodiff(run, x, y)
            )
        except InputError:
            raise ConflictError("reading-overflow") from None
        results.append(("autodiff", np.array(gradient)[indices], tape_length, autodiff_ms))

    layer_offsets = np.cumsum(
        [0, *(theta.size for theta in run.network.get_thetas(run.parameters))]
    )
    parameters = []
    for index, kink in zip(indices.tolist(), kinks, strict=True):
        layer = int(np.searchsorted(layer_offsets, index, side="right"))
        unit, column = divmod(
            index - int(layer_offsets[layer - 1]), 1 + run.network.widths[layer - 1]
        )
        input_index = column - 1 if column else None
        parameters.append(ComparedParameter(layer=layer, unit=unit, input=input_index, kink=kink))
    methods = [
        MethodResult.model_validate(
            {
                "method": method,
                "gradient": values.tolist(),
                "largest_error": np.abs(values - backprop)[~np.array(kinks)].max(initial=0),
                "cost": cost,
                "milliseconds": milliseconds,
            }
        )
        for method, values, cost, milliseconds in results
    ]
    return GradientComparison(parameters=parameters, methods=methods)


def _time_call[T](function: Callable[[], T]) -> tuple[T, float]:
    start_time = time.perf_counter()
    return function(), 1000 * (time.perf_counter() - start_time)
