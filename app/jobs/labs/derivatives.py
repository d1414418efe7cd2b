"""Computes a formula's gradient by every method, with the details for the gradients page."""

import math
import timeit
from collections.abc import Callable
from functools import lru_cache

from app import limits
from app.jobs.formulas.formatting import format_formula, format_latex_name
from app.jobs.formulas.parsing import parse_formula
from app.schemas import calculus as schemas
from engine.calculus import autodiff
from engine.calculus.autodiff import Point, Tape
from engine.calculus.differences import Function, central_difference, forward_difference
from engine.calculus.expression import Node, compute_tree_size, list_variables
from engine.calculus.rules import is_nondifferentiable
from engine.calculus.static_graph import StaticGraph
from engine.calculus.symbolic import build_logistic_map, differentiate
from engine.errors import InputError

DIFFERENCE_STEPS = [10 ** (-half / 2) for half in range(33)]


def compute_derivatives(request: schemas.DerivativesRequest) -> schemas.Derivatives:
    root, graph, build_microseconds = _compile_formula(request.expression, frozenset(request.at))
    point = _resolve_point(root, request)
    try:
        return _build_derivatives(request, root, point, graph, build_microseconds)
    except InputError as error:
        # The formula parsed, so the client can display it and ask for another point.
        error.context |= {
            "variables": list(point),
            "latex": format_formula(root, keep_names=True).latex,
        }
        raise


def _build_derivatives(
    request: schemas.DerivativesRequest,
    root: Node,
    point: dict[str, float],
    graph: StaticGraph,
    build_microseconds: float,
) -> schemas.Derivatives:
    tape = autodiff.record_tape(root, point)
    links = autodiff.list_links(tape)
    adjoints = autodiff.run_reverse_mode(tape, links)
    tangents = {name: autodiff.run_forward_mode(tape, links, name) for name in point}
    if not all(math.isfinite(v) for values in (adjoints, *tangents.values()) for v in values):
        raise InputError(("expression",), "derivative-overflow")
    tape_indices = {name: tape.find_variable_index(name) for name in point}
    reverse_gradient = {
        name: 0.0 if index is None else adjoints[index] for name, index in tape_indices.items()
    }
    formulas = {name: differentiate(root, name) for name in point}

    def compute_numerical_gradient(
        difference: Callable[[Function, float], float],
    ) -> dict[str, float | None]:
        return {
            name: _keep_if_finite(
                difference(_bind_other_variables(graph, point, name), point[name])
            )
            for name in point
        }

    formatted = format_formula(root, keep_names=True)
    explanation = None
    if request.explain:
        variable = request.variable if request.variable in point else next(iter(point), None)
        explanation = schemas.Explanation(
            latex=formatted.latex,
            latex_names={name: format_latex_name(name) for name in point},
            tape=_describe_graph(lambda: autodiff.record_tape(root, point)),
            links=[schemas.GraphLink(**link._asdict()) for link in links],
            adjoints=adjoints,
            tangents=tangents,
            static=_describe_graph(lambda: graph.run(point)),
            build_microseconds=build_microseconds,
            symbolic={name: _typeset_formula(formula) for name, formula in formulas.items()},
            errors=_compute_error_curves(graph, point, variable, reverse_gradient[variable])
            if variable
            else None,
        )
    nondifferentiable_ops = {
        entry.node.op
        for entry in tape.entries
        if any(tape.entries[index].depends_on_variable for index in entry.inputs)
        and is_nondifferentiable(
            entry.node.op, [tape.entries[index].value for index in entry.inputs]
        )
    }
    return schemas.Derivatives(
        value=tape.value,
        gradients={
            "reverse": dict(reverse_gradient),
            "forward": {name: tangents[name][tape.output] for name in point},
            "symbolic": {
                name: _evaluate_formula(formula, point) for name, formula in formulas.items()
            },
            "central_difference": compute_numerical_gradient(central_difference),
            "forward_difference": compute_numerical_gradient(forward_difference),
        },
        understood=formatted.text,
        at=point,
        corners=sorted(nondifferentiable_ops),
        explanation=explanation,
    )


def measure_expression_swell() -> schemas.ExpressionSwell:
    nestings = list(range(1, 13))
    formulas = [build_logistic_map(count) for count in nestings]
    return schemas.ExpressionSwell(
        nestings=nestings,
        symbolic=[compute_tree_size(differentiate(formula, "x")) for formula in formulas],
        tape=[len(autodiff.record_tape(formula, {"x": 0.2}).entries) for formula in formulas],
    )


@lru_cache(maxsize=32)
def _compile_formula(text: str, names: frozenset[str]) -> tuple[Node, StaticGraph, float]:
    """Cached, so that evaluating at a new point reuses the static graph."""
    root = parse_formula(text, names)
    return root, StaticGraph(root), _measure_microseconds(lambda: StaticGraph(root))


def _resolve_point(root: Node, request: schemas.DerivativesRequest) -> dict[str, float]:
    names = list_variables(root)
    limits.require_at_most(limits.FORMULA_VARIABLES, len(names), ("expression",), "variables")
    if request.default is not None:
        return {name: request.at.get(name, request.default) for name in names}
    if missing := [name for name in names if name not in request.at]:
        raise InputError(("at",), "missing-variable", names=", ".join(missing))
    return {name: request.at[name] for name in names}


def _keep_if_finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _evaluate_formula(formula: Node, point: Point) -> float | None:
    try:
        return autodiff.record_tape(formula, point).value
    except InputError:  # An intermediate product can overflow although the result is finite.
        return None


def _bind_other_variables(graph: StaticGraph, point: Point, name: str) -> Function:
    return lambda value: graph.run({**point, name: value}).value


def _compute_error_curves(
    graph: StaticGraph, point: Point, name: str, exact: float
) -> schemas.ErrorCurves:
    f = _bind_other_variables(graph, point, name)
    forward, central = (
        [_keep_if_finite(abs(difference(f, point[name], dx) - exact)) for dx in DIFFERENCE_STEPS]
        for difference in (forward_difference, central_difference)
    )
    return schemas.ErrorCurves(
        variable=name, steps=DIFFERENCE_STEPS, forward=forward, central=central
    )


def _typeset_formula(formula: Node) -> schemas.TypesetFormula:
    size = compute_tree_size(formula)
    latex = (
        format_formula(formula, keep_names=False).latex if size <= limits.SYMBOLIC_SIZE else None
    )
    return schemas.TypesetFormula(latex=latex, size=size)


def _measure_microseconds(function: Callable[[], object]) -> float:
    return 1e6 * min(timeit.repeat(function, number=1, repeat=7))


def _describe_graph(create_tape: Callable[[], Tape]) -> schemas.Graph:
    tape = create_tape()
    nodes = [
        schemas.GraphNode(
            op=node.op, name=node.name, inputs=list(inputs), value=_keep_if_finite(value)
        )
        for node, inputs, value, _ in tape.entries
    ]
    microseconds = _measure_microseconds(lambda: autodiff.compute_gradient(create_tape()))
    return schemas.Graph(nodes=nodes, output=tape.output, microseconds=microseconds)
