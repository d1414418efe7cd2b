"""Numerical differentiation."""

import sys
from collections.abc import Callable

Function = Callable[[float], float]

# These Δx balance truncation error, which grows with Δx, against rounding error, which shrinks.
FORWARD_STEP = sys.float_info.epsilon ** (1 / 2)
CENTRAL_STEP = sys.float_info.epsilon ** (1 / 3)


def forward_difference(f: Function, x: float, dx: float | None = None) -> float:
    """(f(x + Δx) − f(x)) / Δx, with an error of order Δx"""
    dx = dx or FORWARD_STEP * max(1, abs(x))
    return (f(x + dx) - f(x)) / dx


def central_difference(f: Function, x: float, dx: float | None = None) -> float:
    """(f(x + Δx) − f(x − Δx)) / 2Δx, with an error of order Δx²"""
    dx = dx or CENTRAL_STEP * max(1, abs(x))
    return (f(x + dx) - f(x - dx)) / (2 * dx)
