"""Grades a student's values, and identifies the known mistakes that reproduce wrong ones."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Array, ignore_float_errors
from engine.grading.mistakes import Mistake, list_mistakes
from engine.grading.solution import Key, Problem, Sheet, solve
from engine.training.trace import compute_trace

Outcome = Literal["right", "follows", "wrong", "blank"]
Mask = NDArray[np.bool_]

ROUNDING_TRIALS = 10
# The trials sample rounding directions at random, so they can miss the worst case.
DRIFT_MARGIN = 1.5


class Precision(NamedTuple):
    """Numbers may be rounded to `digits`, at any step. None allows no rounding.

    `digits` counts decimal places, and unless `is_decimal_only` may count significant digits.
    """

    digits: int | None
    is_decimal_only: bool = False


class Grade(NamedTuple):
    """`follows` is correct given an earlier error, or repeats a mistake already penalized.

    `cell` is the index of the first wrong number. `mistakes` explain the most quantities.
    """

    key: Key
    verdict: Outcome
    cell: tuple[int, ...] = ()
    mistakes: tuple[Mistake, ...] = ()


@ignore_float_errors
def grade_sheet(
    problem: Problem, submitted: Sheet, precision: Precision, explained_count: float = math.inf
) -> list[Grade]:
    """`submitted` is in evaluation order, and NaN in it is a blank.

    The search for known mistakes, which is slow, ends after `explained_count` wrong quantities.
    """
    return list(_Grader(problem, submitted, precision).grade_all(explained_count))


class _Grader:
    def __init__(self, problem: Problem, submitted: Sheet, precision: Precision) -> None:
        self.problem, self.submitted, self.precision = problem, submitted, precision
        self.exact = _Reference(problem, {}, precision)
        # In float32 the engine's own numbers differ from the solution's, which are float64.
        for layer, (z, a, delta, gradient) in enumerate(compute_trace(*problem[:4]).layers, 1):
            traced_values = {
                "z": z,
                "a": a,
                "delta": delta,
                "dW": gradient[:, 1:],
                "db": gradient[:, 0],
            }
            self.exact.values |= {(name, layer): values for name, values in traced_values.items()}
        self.carried = _Reference(problem, submitted, precision)
        self.carried_from_z = _Reference(problem, submitted, precision, derivative_from_z=True)

    def grade_all(self, explained_count: float) -> Iterator[Grade]:
        penalized_names: set[str] = set()
        wrong_count = 0
        for key, values in self.submitted.items():
            if np.isnan(values).all():
                yield Grade(key, "blank")
            elif self._matches_carried(key):
                is_correct = not wrong_count or self.exact.matches(key, values)
                yield Grade(key, "right" if is_correct else "follows")
            elif self.exact.matches(key, values):
                yield Grade(key, "right")
            else:
                explained_counts = self._find_mistakes(key) if wrong_count < explained_count else {}
                if repeated_mistakes := tuple(
                    mistake for mistake in explained_counts if mistake.name in penalized_names
                ):
                    yield Grade(key, "follows", mistakes=repeated_mistakes)
                    continue
                # A later error must not hide this one, so the longest explanation is enough.
                max_count = max(explained_counts.values(), default=0)
                mistakes = tuple(
                    mistake for mistake, count in explained_counts.items() if count == max_count
                )
                penalized_names.update(mistake.name for mistake in mistakes)
                wrong_count += 1
                index = np.argwhere(~self.carried.match_cells(key, values))[0]
                yield Grade(key, "wrong", tuple(index.tolist()), mistakes)

    def _matches_carried(self, key: Key) -> bool:
        return any(
            reference.matches(key, self.submitted[key])
            for reference in (self.carried, self.carried_from_z)
        )

    def _find_mistakes(self, key: Key) -> dict[Mistake, int]:
        """The mistakes that reproduce `key`, each with the number of quantities it explains."""
        is_below_precision = np.abs(self.carried.values[key]).max() < 10.0 ** -(
            self.precision.digits or 0
        )
        if (
            self.precision.digits
            and is_below_precision
            and not np.nan_to_num(self.submitted[key]).any()
        ):
            return {}  # A value rounded to 0 is not evidence of a mistake that yields 0.
        key_index = list(self.submitted).index(key)
        max_distance = self.carried.measure_distance(key, self.submitted[key]) / 2
        explained_counts = {}
        for mistake in list_mistakes(len(self.problem.run.network.layers)):
            reference = _Reference(self.problem, self.submitted, self.precision, mistake)
            # A cheap filter that excludes most mistakes.
            if reference.measure_distance(key, self.submitted[key]) < max_distance:
                matches = [reference.matches(*item) for item in self.submitted.items()]
                if matches[key_index]:
                    later_matches = list(takewhile(bool, matches[key_index:]))
                    explained_counts[mistake] = sum(matches[:key_index]) + len(later_matches)
        return explained_counts


class _Reference:
    """The expected value of each quantity, with `submitted` values carried into later steps."""

    def __init__(
        self,
        problem: Problem,
        submitted: Sheet,
        precision: Precision,
        mistake: Mistake | None = None,
        derivative_from_z: bool = False,
    ) -> None:
        self.problem, self.submitted, self.precision = problem, submitted, precision
        self.mistake, self.derivative_from_z = mistake, derivative_from_z
        self.digits = precision.digits or 0

    @cached_property
    def values(self) -> Sheet:
        return solve(self.problem, self.mistake, self._substitute, self.derivative_from_z)

    def measure_distance(self, key: Key, submitted: Array) -> float:
        return float(np.abs(submitted - self.values[key])[~np.isnan(submitted)].sum())

    def matches(self, key: Key, submitted: Array) -> bool:
        return bool(self.match_cells(key, submitted).all())

    def match_cells(self, key: Key, submitted: Array) -> Mask:
        expected = self.values[key]
        error, max_magnitude = np.abs(submitted - expected), np.abs(expected).max()
        # The tolerance is relative, with a small floor for cells where terms cancel.
        tolerance = 1e-6 if self.problem.run.network.dtype == "float64" else 1e-4
        matches: Mask = np.isnan(submitted) | (
            error <= tolerance * (np.abs(expected) + 1e-3 * max_magnitude)
        )
        if not self.digits or matches.all():
            return matches

        # Just under one unit of the last digit, which allows truncation too.
        matches_decimals = error < 0.999 * 10.0**-self.digits
        if not (matches | matches_decimals).all():
            matches_decimals = error < 0.999 * 10.0**-self.digits + self._decimal_drift[key]
        if self.precision.is_decimal_only:
            return matches | matches_decimals
        matches_decimals &= submitted == submitted.round(self.digits)
        unit = self._compute_significant_unit(expected)
        matches_significant = error < 0.999 * unit + self._significant_drift[key]
        # The error must be below the quantity's magnitude: 0.0000 does not match 0.00001.
        return matches | ((matches_decimals | matches_significant) & (error < max_magnitude))

    def _substitute(self, key: Key | None, computed: Array) -> Array:
        if key is None or key not in self.submitted:
            return computed
        values: Array = np.where(np.isnan(self.submitted[key]), computed, self.submitted[key])
        return values

    def _compute_significant_unit(self, values: Array) -> Array:
        return np.asarray(10.0 ** (np.floor(np.log10(np.abs(values))) + 1 - self.digits))

    @cached_property
    def _decimal_drift(self) -> Sheet:
        return self._estimate_drift(lambda values: np.full_like(values, 10.0**-self.digits))

    @cached_property
    def _significant_drift(self) -> Sheet:
        return self._estimate_drift(self._compute_significant_unit)

    def _estimate_drift(self, compute_unit: Callable[[Array], Array]) -> Sheet:
        """Each quantity's error when every earlier inexact result is off by half a unit."""
        rng = np.random.default_rng(0)

        def perturb(key: Key | None, computed: Array) -> Array:
            values = self._substitute(key, computed)
            unit = compute_unit(values)
            is_inexact = np.abs(computed / unit - np.round(computed / unit)) > 1e-6
            offset: Array = unit * (rng.integers(2, size=values.shape) - 0.5)
            perturbed: Array = values + offset * (is_inexact & (values != 0))
            return perturbed

        drift = {key: np.zeros_like(values) for key, values in self.values.items()}
        for _ in range(ROUNDING_TRIALS):
            trial = solve(self.problem, self.mistake, perturb, self.derivative_from_z)
            for key, values in trial.items():
                drift[key] = np.fmax(drift[key], DRIFT_MARGIN * np.abs(values - self.values[key]))
        return drift
