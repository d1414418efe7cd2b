"""Checks the gradient that a training loop logged with a step."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from engine.arrays import Array, ignore_float_errors
from engine.grading.grader import Precision, grade_sheet
from engine.grading.mistakes import MistakeName
from engine.grading.solution import Problem, Sheet
from engine.nn.activations import KINKED_ACTIVATIONS
from engine.training.run import Run
from engine.training.trace import Trace, compute_trace

RELATIVE_TOLERANCE = 1e-3
# Near a minimum the terms of a gradient cancel, and only their rounding errors remain.
ABSOLUTE_TOLERANCES = {"float64": 1e-10, "float32": 1e-5}


class GradientFault(NamedTuple):
    """The first wrong quantity, from the output back. `mistake` is None if none explains it."""

    step: int
    layer: int
    quantity: Literal["dW", "db"]
    mistake: MistakeName | None


@ignore_float_errors
def find_gradient_fault(
    run: Run,
    previous: Run,
    gradient: Array,
    scale: float,
    x: Array,
    y: Array,
    can_name_mistake: bool,
) -> GradientFault | None:
    """`gradient` is `scale` times ∂R/∂θ, either of `run` or of the weights before its last update.

    Those are the weights of `previous` if it is one step earlier, and otherwise assume plain SGD.
    """
    earlier_parameters = previous.parameters
    if run.step > previous.step + 1:
        earlier_parameters = run.parameters + run.training.learning_rate * gradient
    candidates = replace(run, parameters=earlier_parameters), run
    submitted = _split_gradient(run, gradient.astype(float) / scale)
    wrong_keys = []
    for candidate in candidates:
        trace = compute_trace(candidate, x, y)
        keys = _list_wrong_keys(submitted, trace, run)
        if not keys or _is_near_kink(trace, run):
            return None
        wrong_keys.append(keys)
    for candidate, keys in zip(candidates if can_name_mistake else (), wrong_keys, strict=False):
        grades = grade_sheet(Problem(candidate, x, y), submitted, Precision(None), 1)
        if mistakes := next((grade.mistakes for grade in grades if grade.mistakes), None):
            return GradientFault(run.step, keys[0][1], keys[0][0], mistakes[0].name)
    quantity, layer = min(wrong_keys, key=len)[0]
    return GradientFault(run.step, layer, quantity, None)


def _split_gradient(run: Run, gradient: Array) -> Sheet:
    sheet: Sheet = {}
    for layer, theta in reversed(list(enumerate(run.network.get_thetas(gradient), 1))):
        sheet["dW", layer], sheet["db", layer] = theta[:, 1:], theta[:, 0]
    return sheet


def _list_wrong_keys(
    submitted: Sheet, trace: Trace, run: Run
) -> list[tuple[Literal["dW", "db"], int]]:
    expected = _split_gradient(
        run, np.concatenate([layer.dR_dtheta.ravel() for layer in trace.layers])
    )
    floor = ABSOLUTE_TOLERANCES[run.network.dtype]
    return [
        ("dW" if name == "dW" else "db", layer)
        for (name, layer), values in expected.items()
        if np.abs(submitted[name, layer] - values).max()
        > RELATIVE_TOLERANCE * np.abs(values).max() + floor * max(1, abs(trace.loss))
    ]


def _is_near_kink(trace: Trace, run: Run) -> bool:
    """There rounding decides on which side z lies, and so changes f′."""
    return any(
        spec.activation in KINKED_ACTIVATIONS
        and bool((np.abs(layer.z[layer.z != 0]) < 10 * np.finfo(run.network.dtype).eps).any())
        for spec, layer in zip(run.network.layers, trace.layers, strict=True)
    )
