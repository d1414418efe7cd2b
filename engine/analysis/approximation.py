"""Universal approximation on [0, 1]: F(x) = Σᵢ vᵢ φ(wᵢx + bᵢ)."""

from typing import Literal, NamedTuple

import numpy as np

from engine import randomness
from engine.arrays import Array, ignore_float_errors
from engine.nn.activations import ACTIVATIONS

Phi = Literal["sigmoid", "tanh", "relu"]

# Functions are sampled on this grid, and the maximum error is taken over it.
X = np.linspace(0, 1, 2001)
# A step must span several grid points, or its error could fall between them.
MIN_WIDTH = 0.004
# w times the width of φ's transition. Sigmoid needs twice tanh's w for the same width.
STEEPNESS = {"sigmoid": 5.0, "tanh": 2.5, "relu": 1.0}


class Terms(NamedTuple):
    v: Array
    w: Array
    b: Array


@ignore_float_errors
def evaluate_terms(terms: Terms, phi: Phi, x: Array = X) -> Array:
    """terms × len(x)"""
    z = np.outer(terms.w, x) + terms.b[:, None]
    return terms.v[:, None] * ACTIVATIONS[phi].function(z)


def construct_terms(f: Array, m: int, phi: Phi) -> Terms:
    """One constant term and m − 1 steps, without training. Steps are densest where f varies most.

    ReLU cannot form a step, so its terms form a piecewise linear function with the same knots.
    """
    variation = np.concatenate([[0], np.cumsum(np.abs(np.diff(f)))])
    cumulative_density = 0.8 * variation / (variation[-1] or 1) + 0.2 * X
    knots = np.interp(np.linspace(0, cumulative_density[-1], m), cumulative_density, X)
    min_offsets = MIN_WIDTH * np.arange(m)
    knots = np.maximum.accumulate(knots - min_offsets) + min_offsets
    knots /= max(1, knots[-1])
    widths, step_heights = np.diff(knots), np.diff(np.interp(knots, X, f))
    if phi == "relu":
        v, w, centres = np.diff(step_heights / widths, prepend=0), np.ones(m - 1), knots[:-1]
    else:
        v = step_heights / (2 if phi == "tanh" else 1)
        w, centres = STEEPNESS[phi] / widths, knots[:-1] + widths / 2
    steps = Terms(v, w, -w * centres)

    # With w = 0 a term is a constant, which is set to the median residual.
    residual = f - evaluate_terms(steps, phi).sum(axis=0)
    unit_term = Terms(np.ones(1), np.zeros(1), np.ones(1))
    height = np.median(residual) / evaluate_terms(unit_term, phi)[0, 0]
    constant = unit_term._replace(v=np.array([height]))
    return Terms(*(np.concatenate(pair) for pair in zip(constant, steps, strict=True)))


def compute_errors_by_term_count(f: Array, term_counts: list[int], phi: Phi) -> list[float]:
    sums = (evaluate_terms(construct_terms(f, m, phi), phi).sum(axis=0) for m in term_counts)
    return [float(np.abs(F - f).max()) for F in sums]


def initialize_terms(m: int, phi: Phi, seed: int) -> Terms:
    """Initial terms for training: small steps at random positions, independent of f."""
    rng = randomness.create_rng(seed, randomness.WEIGHTS)
    w = 4 * STEEPNESS[phi] * rng.choice([-1.0, 1.0], m)
    return Terms(rng.normal(0, 0.1 / np.sqrt(m), m), w, -w * rng.random(m))
