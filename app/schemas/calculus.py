"""Derivatives of a formula, and of a network by other means than backpropagation."""

from typing import Annotated, Literal

from pydantic import Field

from app import limits
from app.schemas.common import Model, Name, Number, Vector, build_example_config

Expression = Annotated[str, Field(min_length=1, max_length=limits.FORMULA_LENGTH)]
Method = Literal["reverse", "forward", "symbolic", "central_difference", "forward_difference"]


class DerivativesRequest(Model):
    model_config = build_example_config({"expression": "ln(x1) + x1*x2", "at": {"x1": 2, "x2": 5}})

    expression: Expression
    at: dict[Name, Number] = Field({}, max_length=100)
    default: Number | None = None
    """The value of each variable missing from `at`. If null, a missing variable is an error."""
    explain: bool = False
    """Whether to include the graphs, the typeset derivatives and the error curves."""
    variable: Name | None = None
    """The variable of the error curves. Defaults to the first variable."""


class GraphNode(Model):
    op: str
    name: str
    inputs: list[int]
    value: float | None
    """null in a branch that is not defined at this point."""


class GraphLink(Model):
    source: int
    target: int
    local: float
    """∂target/∂source"""


class Graph(Model):
    nodes: list[GraphNode]
    output: int
    microseconds: float
    """The time to compute the value and the gradient at one point."""


class TypesetFormula(Model):
    latex: str | None
    """null if the formula is too large to display."""
    size: float
    """The number of nodes in the formula's expression tree."""


class ErrorCurves(Model):
    """|difference − derivative| for each Δx; null where f is not defined."""

    variable: str
    steps: Vector
    forward: list[float | None]
    central: list[float | None]


class Explanation(Model):
    latex: str
    latex_names: dict[str, str]
    tape: Graph
    links: list[GraphLink]
    """In the order of the backward pass. Each costs one multiply-add in a pass."""
    adjoints: Vector
    tangents: dict[str, Vector]
    static: Graph
    build_microseconds: float
    symbolic: dict[str, TypesetFormula]
    errors: ErrorCurves | None


class Derivatives(Model):
    value: float
    gradients: dict[Method, dict[str, float | None]]
    """null where a difference leaves the formula's domain."""
    understood: str
    """The parsed formula, in normalized form."""
    at: dict[str, float]
    corners: list[str]
    """Operations that are not differentiable at this point, where the methods may disagree."""
    explanation: Explanation | None


class ExpressionSwell(Model):
    """For each nesting depth of the logistic map: its derivative's size and its tape's length."""

    nestings: list[int]
    symbolic: list[int]
    tape: list[int]


class MethodResult(Model):
    method: Literal["backprop", "central_difference", "autodiff"]
    gradient: Vector
    """One partial derivative for each of `parameters`."""
    largest_error: float
    """The maximum absolute difference from backpropagation, excluding parameters with `kink`."""
    cost: int
    """The number of passes through the network; for autodiff, the length of the tape."""
    milliseconds: float


class ComparedParameter(Model):
    layer: int
    unit: int
    input: int | None
    kink: bool
    """Whether a ReLU or the L1 penalty is non-differentiable within Δx of this value."""


class GradientComparison(Model):
    parameters: list[ComparedParameter]
    """All parameters, or an evenly spaced subset."""
    methods: list[MethodResult]
    """Autodiff is included only for small networks."""


Phase = Literal["forward", "backward", "update"]


class StepValue(Model):
    """An input of a training step, or the result of one of its operations."""

    primitive: str
    """A primitive of the executor, "concatenate", "input" or "constant"."""
    shape: list[int]
    inputs: list[int] = Field([])
    """The indices of the earlier values that the operation reads."""
    transposed: list[bool] = Field([])
    """For each of `inputs`, whether the operation reads its transpose."""
    symbol: str | None = None
    """Such as "W", "z" or "δ", or a constant's value. null for an intermediate result."""
    layer: int | None = None
    phase: Phase | None = None
    """null for an input or a constant."""


class StaticGraph(Model):
    """One training step. Each time is the best of several runs, after a warm-up run."""

    values: list[StepValue]
    """In execution order. Copies are omitted, except as a "concatenate"."""
    batch_size: int
    """Less than `training_batch_size` if a whole batch would take too long to time."""
    training_batch_size: int
    executor: Literal["Numba", "NumPy"]
    compile_microseconds: float
    """To trace the step and compile its graph."""
    static_microseconds: float
    dynamic_microseconds: float
    """The same step, called on arrays."""
