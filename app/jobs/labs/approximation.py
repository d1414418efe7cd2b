"""Computes the terms that approximate a requested function, and their error."""

from functools import lru_cache
from typing import cast, get_args

import numpy as np

from app import limits
from app.domain.experiment import RunContext
from app.jobs.formulas.formatting import format_formula
from app.jobs.formulas.parsing import parse_formula
from app.schemas import approximation as schemas
from app.schemas.networks import NetworkSpec
from engine.analysis.approximation import (
    Phi,
    Terms,
    X,
    compute_errors_by_term_count,
    construct_terms,
    evaluate_terms,
    initialize_terms,
)
from engine.arrays import Array
from engine.calculus.autodiff import record_tape
from engine.calculus.expression import list_variables
from engine.calculus.static_graph import StaticGraph
from engine.errors import InputError

TERM_COUNTS = [1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80, 100]
Function = str | tuple[float, ...]


def compute_approximation(
    request: schemas.ApproximationRequest, trained: RunContext | None
) -> schemas.Approximation:
    f, phi, offset = _sample_function(_get_function(request)), request.phi, 0.0
    if request.terms:
        terms = Terms(*np.array([[term.v, term.w, term.b] for term in request.terms]).T)
    elif trained:
        terms, phi, offset = _extract_terms(trained)
    else:
        terms = construct_terms(f, request.m, phi)
    values = evaluate_terms(terms, phi)
    F = values.sum(axis=0) + offset
    errors = np.abs(F - f)
    formatted = (
        None
        if request.values
        else format_formula(parse_formula(request.expression, ["x"]), keep_names=True)
    )
    return schemas.Approximation(
        understood=formatted.text if formatted else None,
        latex=formatted.latex if formatted else None,
        x=X[::2].tolist(),
        f=f[::2].tolist(),
        F=F[::2].tolist(),
        terms=[schemas.Term(v=v, w=w, b=b) for v, w, b in np.array(terms).T.tolist()],
        term_values=values[:, ::8].tolist(),
        offset=offset,
        largest_error=float(errors.max()),
        worst_x=float(X[errors.argmax()]),
        counts=TERM_COUNTS,
        constructed_errors=_compute_construction_errors(_get_function(request), phi),
    )


def build_network_spec(request: schemas.TrainingRequest) -> NetworkSpec:
    v, w, b = initialize_terms(request.m, request.phi, request.seed)
    return NetworkSpec.model_validate(
        {
            "name": "" if request.values else request.expression[: limits.NAME_LENGTH],
            "data": {
                "x": X[::20, None].tolist(),
                "y": _sample_function(_get_function(request))[::20, None].tolist(),
            },
            "layers": [
                {"units": request.m, "activation": request.phi},
                {"units": 1, "activation": "linear"},
            ],
            "weights": [{"W": w[:, None].tolist(), "b": b.tolist()}, {"W": [v.tolist()], "b": [0]}],
            "training": {"optimizer": "adam", "learning_rate": 0.02, "batch_size": None},
            "seed": request.seed,
        }
    )


def _get_function(task: schemas.Task) -> Function:
    return tuple(task.values) if task.values else task.expression


@lru_cache(maxsize=16)
def _sample_function(function: Function) -> Array:
    if not isinstance(function, str):
        return np.interp(X, np.linspace(0, 1, len(function)), function)
    root = parse_formula(function, ["x"])
    if other_variables := [name for name in list_variables(root) if name != "x"]:
        raise InputError(("expression",), "only-x", names=", ".join(other_variables))
    graph = StaticGraph(root)
    limits.require_at_most(
        limits.PLOTTED_NODES, len(graph.program), ("expression",), "plotted-nodes"
    )
    values = np.array([graph.run({"x": x}).value for x in X.tolist()])
    if (is_out_of_range := ~(np.abs(values) <= 1e12)).any():
        x = float(X[is_out_of_range.argmax()])
        record_tape(root, {"x": x})  # Raises InputError naming the failed operation, if any.
        raise InputError(("expression",), "plotted-size", x=x)
    return values


@lru_cache(maxsize=16)
def _compute_construction_errors(function: Function, phi: Phi) -> list[float]:
    return compute_errors_by_term_count(_sample_function(function), TERM_COUNTS, phi)


def _extract_terms(context: RunContext) -> tuple[Terms, Phi, float]:
    network = context.run.network
    phi, *later_activations = (layer.activation for layer in network.layers)
    has_valid_shape = network.widths[::2] == [1, 1] and network.widths[1] <= limits.TERMS
    if not has_valid_shape or later_activations != ["linear"] or phi not in get_args(Phi):
        raise InputError(("network",), "not-a-sum")
    hidden, (output,) = network.get_thetas(context.run.parameters.astype(float))
    return Terms(output[1:], hidden[:, 1], hidden[:, 0]), cast(Phi, phi), float(output[0])
