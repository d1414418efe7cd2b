"""Computes a loss landscape in short jobs, so that training and other users' jobs run between."""

from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from app.domain import costs
from app.domain.experiment import Experiment
from app.domain.timeline import Timeline
from app.jobs import landscape as jobs
from app.jobs.executor import JobExecutor
from app.jobs.inspection import serialize_response
from app.jobs.landscape_planning import plan_landscape
from app.jobs.trajectory import RunHistory
from app.schemas.landscape import LandscapeRequest, RaceSpec
from engine.analysis.landscape import Landscape, build_grid
from engine.analysis.race import advance_race
from engine.arrays import Array


class _CachedPath(NamedTuple):
    last_step: int
    indices: tuple[int, int] | None
    path: jobs.ProjectedPath


class LandscapeService:
    def __init__(self, executor: JobExecutor) -> None:
        self._executor = executor
        # Refining, scrubbing and racing all repeat one path. It is dropped with its timeline.
        self._paths: WeakKeyDictionary[Timeline, _CachedPath] = WeakKeyDictionary()

    async def compute(self, experiment: Experiment, request: LandscapeRequest) -> str:
        """A `LandscapeResult` as JSON."""
        run, data, owner = experiment.run, experiment.data, experiment.owner
        plan = plan_landscape(run, data.train_count, request)
        path = await self._get_path(experiment, plan.indices, request.whole_run)
        setup = await self._executor.run(
            owner, partial(jobs.set_up_landscape, run, data, request, plan, path.projection)
        )
        points = build_grid(setup.ranges, plan.size)
        risks = await self._compute_risks(experiment, setup.landscape, points)
        race_rows = None
        if request.race:
            race_rows = await self._run_race(experiment, setup.landscape, request.race)
        job = partial(jobs.build_result, run, request, plan, path, setup, risks, race_rows)
        number_count = len(risks) + (len(run.parameters) if request.weights_at else 0)
        seconds = costs.estimate_json_seconds(number_count)
        seconds += costs.estimate_racer_step_seconds(run, plan.sample_count)
        return await self._executor.run(owner, partial(serialize_response, job), seconds)

    async def _get_path(
        self, experiment: Experiment, indices: tuple[int, int] | None, is_whole_run: bool
    ) -> jobs.ProjectedPath:
        last_run = experiment.latest_snapshot.run if is_whole_run else experiment.run
        cached = self._paths.get(experiment.timeline)
        if cached and (cached.last_step, cached.indices) == (last_run.step, indices):
            return cached.path
        path = await self._executor.run(
            experiment.owner,
            partial(jobs.project_path, RunHistory.create(experiment, last_run), indices),
            costs.estimate_path_seconds(last_run, experiment.data, last_run.step),
        )
        self._paths[experiment.timeline] = _CachedPath(last_run.step, indices, path)
        return path

    async def _compute_risks(
        self, experiment: Experiment, landscape: Landscape, points: Array
    ) -> Array:
        point_seconds = costs.estimate_risk_seconds(experiment.run, landscape.sample_count)
        risks = []
        for indices in _split_work(experiment, len(points), point_seconds):
            job = partial(landscape.compute_risks, points[indices])
            seconds = len(indices) * point_seconds
            risks.append(await self._executor.run(experiment.owner, job, seconds))
        return np.concatenate(risks)

    async def _run_race(
        self, experiment: Experiment, landscape: Landscape, race: RaceSpec
    ) -> Array:
        racers = [
            jobs.create_racer(landscape.training, spec, race.start) for spec in race.optimizers
        ]
        racer_seconds = costs.estimate_racer_step_seconds(experiment.run, landscape.sample_count)
        step_seconds, blocks = len(racers) * racer_seconds, []
        # One more step records the point that the last one reaches.
        for steps in _split_work(experiment, race.steps + 1, step_seconds):
            job = partial(advance_race, landscape, racers, len(steps))
            seconds = len(steps) * step_seconds
            racers, rows = await self._executor.run(experiment.owner, job, seconds)
            blocks.append(rows)
        return np.concatenate(blocks)


def _split_work(experiment: Experiment, item_count: int, item_seconds: float) -> list[range]:
    """The indices of the items that each job handles."""
    size = max(1, int(costs.choose_landscape_slice_seconds(experiment.run) / item_seconds))
    return [range(start, min(start + size, item_count)) for start in range(0, item_count, size)]
