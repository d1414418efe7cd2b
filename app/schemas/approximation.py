"""A sum of terms that approximates a function on [0, 1]."""

from pydantic import Field

from app import limits
from app.schemas.calculus import Expression
from app.schemas.common import Matrix, Model, Name, Number, Seed, Vector, build_example_config
from engine.analysis.approximation import Phi


class Term(Model):
    """v φ(wx + b)"""

    v: float
    w: float
    b: float


class TermInput(Term):
    v: Number
    w: Number
    b: Number


class Task(Model):
    expression: Expression = "sin(2 pi x)"
    """f, as a formula in x."""
    values: list[Number] | None = Field(None, min_length=2, max_length=2001, fail_fast=True)
    """Alternative to `expression`: f at evenly spaced x, interpolated linearly."""
    phi: Phi = "sigmoid"
    m: int = Field(8, ge=1, le=limits.TERMS)


class ApproximationRequest(Task):
    """F is `terms` if they are given, else the `network`, else constructed from m steps."""

    model_config = build_example_config({"expression": "sqrt(x)", "m": 12})

    terms: list[TermInput] | None = Field(
        None, min_length=1, max_length=limits.TERMS, fail_fast=True
    )
    network: Name | None = None
    """The id of a 1-m-1 network with a linear output."""


class TrainingRequest(Task):
    model_config = build_example_config({"expression": "sqrt(x)", "m": 12})

    seed: Seed = 0


class Approximation(Model):
    understood: str | None
    latex: str | None
    """The parsed formula in LaTeX; null if f was given as `values`."""
    x: Vector
    f: Vector
    F: Vector
    terms: list[Term]
    term_values: Matrix
    """Each term at every fourth x."""
    offset: float
    """A network's output bias, which F includes."""
    largest_error: float
    """The maximum of |F − f| over 2,001 evenly spaced points."""
    worst_x: float
    counts: list[int]
    constructed_errors: Vector
    """The construction's largest error with each of `counts` terms."""
