"""The jobs that start and finish a landscape. Those in between are the engine's functions."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app import limits
from app.jobs.inspection import split_by_layer
from app.jobs.landscape_planning import LandscapePlan
from app.jobs.trajectory import RunHistory
from app.schemas.landscape import LandscapeRequest, LandscapeResult, RacerResult, RacerSpec
from engine.analysis import planes
from engine.analysis.landscape import Landscape
from engine.analysis.race import Racer
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.hyperparameters import TrainingConfig
from engine.training.optimizers import SETTABLE_COEFFICIENTS
from engine.training.run import Run

# The default ranges of two parameters extend at least this far from their centres.
MIN_PARAMETER_RADIUS = 1.5


class ProjectedPath(NamedTuple):
    steps: list[int]
    projection: planes.Projection


class LandscapeSetup(NamedTuple):
    landscape: Landscape
    position: Array
    ranges: Array


def project_path(history: RunHistory, indices: tuple[int, int] | None) -> ProjectedPath:
    steps, series = history.sample_parameters()
    if indices:
        return ProjectedPath(steps, planes.project_on_parameters(series, indices))
    projection = planes.project_on_principal_plane(series)
    if projection is None:
        raise InputError(("axes",), "landscape-no-path")
    return ProjectedPath(steps, projection)


def set_up_landscape(
    run: Run,
    data: Dataset,
    request: LandscapeRequest,
    plan: LandscapePlan,
    projection: planes.Projection,
) -> LandscapeSetup:
    # The proximal step acts on single weights, which a principal component is not.
    training = run.training if plan.indices else replace(run.training, l1_update="subgradient")
    plane, position = projection.create_plane(run.parameters), projection.project(run.parameters)
    if request.ranges:
        ranges = np.array(request.ranges)
    else:
        # The path of a diverged run can exceed the ranges that a request may have.
        bound = limits.MAGNITUDE / 100
        points = np.vstack([projection.path, position]).clip(-bound, bound)
        min_radius = MIN_PARAMETER_RADIUS if plan.indices else 0
        ranges = planes.choose_ranges(points, min_radius, request.aspect_ratio)
    landscape = Landscape(run.network, training, data, plane, plan.sample_count)
    return LandscapeSetup(landscape, position, ranges)


def create_racer(training: TrainingConfig, spec: RacerSpec, start: list[float]) -> Racer:
    if spec.optimizer != training.optimizer:
        defaults = dict.fromkeys(SETTABLE_COEFFICIENTS)
        training = replace(training, optimizer=spec.optimizer, **defaults)  # type: ignore[arg-type]
    return Racer.create(replace(training, learning_rate=spec.learning_rate), np.array(start))


@ignore_float_errors
def build_result(
    run: Run,
    request: LandscapeRequest,
    plan: LandscapePlan,
    path: ProjectedPath,
    setup: LandscapeSetup,
    risks: Array,
    race_rows: Array | None,
) -> LandscapeResult:
    landscape, position, ranges = setup
    # The gradient of R includes the L1 term, however training applies it.
    training = replace(landscape.training, l1_update="subgradient")
    gradient = replace(landscape, training=training).compute_gradients(position[None])[0, 1:]
    race = weights = None
    if request.race and race_rows is not None:
        specs = enumerate(request.race.optimizers)
        race = [_build_racer_result(spec, race_rows[:, index]) for index, spec in specs]
    if request.weights_at:
        weights = split_by_layer(run, landscape.plane.get_parameters(np.array(request.weights_at)))
    return LandscapeResult(
        step=run.step,
        risk=[
            [risk if math.isfinite(risk) else None for risk in row]
            for row in risks.reshape(plan.size, plan.size).tolist()
        ],
        ranges=ranges.tolist(),
        path=path.projection.path.tolist(),
        path_steps=path.steps,
        position=position.tolist(),
        gradient=gradient.tolist() if np.isfinite(gradient).all() else None,
        explained_variance=path.projection.explained_variance.tolist(),
        is_slice=len(run.parameters) > 2,
        sample_count=plan.sample_count,
        can_refine=plan.can_refine,
        race=race,
        weights=weights,
    )


def _build_racer_result(spec: RacerSpec, rows: Array) -> RacerResult:
    is_finite = np.isfinite(rows).all(axis=1)
    finite_rows = rows if is_finite.all() else rows[: is_finite.argmin()]
    return RacerResult(
        **dict(spec),
        path=finite_rows[:, :2].tolist(),
        risk=finite_rows[:, 2].tolist(),
        diverged=len(finite_rows) < len(rows),
    )
