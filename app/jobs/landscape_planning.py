"""Validates a landscape request, and chooses a grid and samples that its time allows."""

import math
from typing import NamedTuple

from app import limits
from app.domain import costs
from app.jobs.validation import require_index
from app.schemas.landscape import LandscapeRequest, ParameterAxis
from engine.analysis.planes import get_parameter_index
from engine.errors import FieldPath, InputError
from engine.nn.network import Network
from engine.training.run import Run

DEFAULT_SIZE, DEFAULT_SECONDS = 41, 2
# With a `time_budget`, the samples are reduced before the grid falls below PREFERRED_SIZE.
MIN_SIZE, PREFERRED_SIZE, FINEST_SIZE = 5, 21, 101
MIN_SAMPLES = 32
# A shorter `time_budget` is for a live view, which also needs a small reply.
MIN_FINE_SECONDS = 0.1


class LandscapePlan(NamedTuple):
    """`indices` are the axes' parameters in the flat vector, or None for the principal plane."""

    indices: tuple[int, int] | None
    size: int
    sample_count: int
    can_refine: bool


def plan_landscape(run: Run, train_count: int, request: LandscapeRequest) -> LandscapePlan:
    indices = None if request.axes == "pca" else _parse_axes(run.network, request.axes)
    for index, (low, high) in enumerate(request.ranges or ()):
        if low >= high:
            raise InputError(("ranges", index), "landscape-range", low=str(low), high=str(high))

    sample_count = _choose_sample_count(run, train_count, request)
    point_seconds = costs.estimate_risk_seconds(run, sample_count)
    max_size = max(2, math.isqrt(int(limits.LANDSCAPE_SECONDS / point_seconds)))
    affordable_size = math.isqrt(int((request.time_budget or DEFAULT_SECONDS) / point_seconds))
    is_fine = (request.time_budget or 0) >= MIN_FINE_SECONDS
    finest_size = min(max_size, FINEST_SIZE if is_fine else DEFAULT_SIZE)
    size = request.size or min(max(affordable_size, MIN_SIZE), finest_size)
    limits.require_at_most(max_size, size, ("size",), "landscape-size")
    if race := request.race:
        step_seconds = len(race.optimizers) * costs.estimate_racer_step_seconds(run, sample_count)
        max_steps = max(1, int(limits.LANDSCAPE_SECONDS / step_seconds))
        limits.require_at_most(max_steps, race.steps, ("race", "steps"), "race-steps")
    can_refine = sample_count < train_count or size < min(max_size, FINEST_SIZE)
    return LandscapePlan(indices, size, sample_count, can_refine)


def _choose_sample_count(run: Run, train_count: int, request: LandscapeRequest) -> int:
    if request.time_budget is None:
        return train_count
    pass_count: float = (request.size or PREFERRED_SIZE) ** 2
    if race := request.race:
        pass_count = max(pass_count, costs.PASSES_PER_STEP * race.steps * len(race.optimizers))
    sample_count = train_count
    # Halving leaves few distinct counts, each of which needs a program of its own.
    while (
        sample_count >= 2 * MIN_SAMPLES
        and pass_count * costs.estimate_risk_seconds(run, sample_count) > request.time_budget
    ):
        sample_count //= 2
    return sample_count


def _parse_axes(network: Network, axes: list[ParameterAxis]) -> tuple[int, int]:
    first, second = (_parse_axis(network, axis, ("axes", index)) for index, axis in enumerate(axes))
    if first == second:
        raise InputError(("axes", 1), "landscape-same-axes")
    return first, second


def _parse_axis(network: Network, axis: ParameterAxis, field: FieldPath) -> int:
    require_index(axis.layer, len(network.widths), (*field, "layer"))
    require_index(axis.unit, network.widths[axis.layer], (*field, "unit"))
    require_index(axis.input or 0, network.widths[axis.layer - 1], (*field, "input"))
    column = 0 if axis.input is None else 1 + axis.input
    return get_parameter_index(network, axis.layer - 1, axis.unit, column)
