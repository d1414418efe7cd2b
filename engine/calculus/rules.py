"""The table of operations: each one's value, and its partial derivative for each argument.

A derivative is itself a small formula in the arguments u and v and the result y. Automatic
differentiation evaluates it; symbolic differentiation substitutes into it.
"""

import math
import operator
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from engine.calculus.expression import Node, apply, number, sort_topologically, variable
from engine.nn.activations import GELU_CUBIC, GELU_SCALE

u, v, y = variable("u"), variable("v"), variable("y")
ZERO, ONE = number(0), number(1)


class Rule(NamedTuple):
    value: Callable[..., float]
    derivatives: tuple[Node, ...]


def _sigmoid(z: float) -> float:
    return 1 / (1 + math.exp(-z)) if z > 0 else math.exp(z) / (1 + math.exp(z))


def _xlogy(x: float, y: float) -> float:
    """x ln y, with its limit 0 at (0, 0)."""
    return 0.0 if x == y == 0 else x * math.log(y)


def _sech(z: float) -> float:
    return 2 * math.exp(-abs(z)) / (1 + math.exp(-2 * abs(z)))


def _gelu(z: float) -> float:
    """The tanh form, written with ½ (1 + tanh t) = σ(2t)."""
    return z * _sigmoid(GELU_SCALE * (z + GELU_CUBIC * z * z * z))


_GELU_GATE = apply("sigmoid", number(GELU_SCALE) * (u + number(GELU_CUBIC) * u**3))
_GELU_INNER_DERIVATIVE = number(GELU_SCALE) * (ONE + number(3) * GELU_CUBIC * u**2)
_SILU_GATE = apply("sigmoid", u)

RULES: dict[str, Rule] = {
    "add": Rule(operator.add, (ONE, ONE)),
    "subtract": Rule(operator.sub, (ONE, number(-1))),
    "multiply": Rule(operator.mul, (v, u)),
    "divide": Rule(operator.truediv, (ONE / v, -(u / v**2))),
    "power": Rule(math.pow, (v * u ** (v - 1), apply("xlogy", y, u))),
    "xlogy": Rule(_xlogy, (apply("ln", v), u / v)),
    "negate": Rule(operator.neg, (number(-1),)),
    "exp": Rule(math.exp, (y,)),
    "ln": Rule(math.log, (ONE / u,)),
    "log2": Rule(math.log2, (ONE / (u * apply("ln", 2)),)),
    "log10": Rule(math.log10, (ONE / (u * apply("ln", 10)),)),
    "cbrt": Rule(math.cbrt, (ONE / (number(3) * y**2),)),
    "sqrt": Rule(math.sqrt, (ONE / (number(2) * y),)),
    "sin": Rule(math.sin, (apply("cos", u),)),
    "cos": Rule(math.cos, (-apply("sin", u),)),
    "tan": Rule(math.tan, (ONE + y**2,)),
    "cot": Rule(lambda z: 1 / math.tan(z), (-(ONE + y**2),)),
    "sec": Rule(lambda z: 1 / math.cos(z), (y * apply("tan", u),)),
    "csc": Rule(lambda z: 1 / math.sin(z), (-(y * apply("cot", u)),)),
    "arcsin": Rule(math.asin, (ONE / apply("sqrt", ONE - u**2),)),
    "arccos": Rule(math.acos, (-(ONE / apply("sqrt", ONE - u**2)),)),
    "arctan": Rule(math.atan, (ONE / (ONE + u**2),)),
    "sinh": Rule(math.sinh, (apply("cosh", u),)),
    "cosh": Rule(math.cosh, (apply("sinh", u),)),
    "coth": Rule(lambda z: 1 / math.tanh(z), (ONE - y**2,)),
    "sech": Rule(_sech, (-(y * apply("tanh", u)),)),
    "csch": Rule(lambda z: 1 / math.sinh(z), (-(y * apply("coth", u)),)),
    "arcsinh": Rule(math.asinh, (ONE / apply("sqrt", u**2 + 1),)),
    "arccosh": Rule(math.acosh, (ONE / apply("sqrt", u**2 - 1),)),
    "arctanh": Rule(math.atanh, (ONE / (ONE - u**2),)),
    "erf": Rule(math.erf, (number(2 / math.sqrt(math.pi)) * apply("gaussian", u),)),
    # At non-differentiable points these match PyTorch: 0 for abs and relu, ½ each for a tie.
    "abs": Rule(abs, (apply("sign", u),)),
    "max": Rule(max, (apply("heaviside", u - v), apply("heaviside", v - u))),
    "min": Rule(min, (apply("heaviside", v - u), apply("heaviside", u - v))),
    "tanh": Rule(math.tanh, (ONE - y**2,)),
    "sigmoid": Rule(_sigmoid, (y * (ONE - y),)),
    "relu": Rule(lambda z: max(z, 0), (apply("greater", u, 0),)),
    "leaky_relu": Rule(lambda z: max(z, 0.01 * z), (apply("max", apply("greater", u, 0), 0.01),)),
    "elu": Rule(lambda z: z if z > 0 else math.expm1(z), (apply("exp", apply("min", u, 0)),)),
    "gelu": Rule(_gelu, (_GELU_GATE + y * (ONE - _GELU_GATE) * _GELU_INNER_DERIVATIVE,)),
    "silu": Rule(lambda z: z * _sigmoid(z), (_SILU_GATE + y * (ONE - _SILU_GATE),)),
    "softplus": Rule(lambda z: max(z, 0) + math.log1p(math.exp(-abs(z))), (apply("sigmoid", u),)),
    "gaussian": Rule(lambda z: math.exp(-z * z), (-(number(2) * u * y),)),
    "linear": Rule(lambda z: z, (ONE,)),
    "sign": Rule(lambda z: (z > 0) - (z < 0), (ZERO,)),
    "step": Rule(lambda z: z > 0, (ZERO,)),
    "heaviside": Rule(lambda z: (z > 0) + 0.5 * (z == 0), (ZERO,)),
    "less": Rule(operator.lt, (ZERO, ZERO)),
    "greater": Rule(operator.gt, (ZERO, ZERO)),
    "at_most": Rule(operator.le, (ZERO, ZERO)),
    "at_least": Rule(operator.ge, (ZERO, ZERO)),
}
COMPARISONS = ("less", "greater", "at_most", "at_least")
_NONSMOOTH_OPERATIONS = (
    *("abs", "relu", "leaky_relu", "sign", "step", "heaviside", "max", "min"),
    *COMPARISONS,
)


def apply_operation(op: str, args: Sequence[float]) -> float:
    """NaN where the operation is not defined, and infinity where it overflows."""
    try:
        return float(RULES[op].value(*args))
    except OverflowError:
        return math.inf
    except ValueError, ZeroDivisionError:
        return math.nan


def compute_local_derivative(op: str, index: int, args: Sequence[float], result: float) -> float:
    """∂result/∂args[index]"""
    values = {u: args[0], v: args[-1], y: result}
    formula = RULES[op].derivatives[index]
    for node in _list_evaluation_order(formula):
        inputs = [values[arg] for arg in node.args]
        values[node] = apply_operation(node.op, inputs) if inputs else node.number
    return values[formula]


def is_nondifferentiable(op: str, args: Sequence[float]) -> bool:
    """Whether the value or the derivative of `op` is discontinuous at `args`."""
    return op in _NONSMOOTH_OPERATIONS and args[0] == (args[1] if len(args) > 1 else 0)


@cache
def _list_evaluation_order(formula: Node) -> list[Node]:
    return [node for node in sort_topologically(formula) if node.op != "variable"]
