"""Adds the steps of a training loop elsewhere to a network's history."""

from functools import partial

from app.domain import costs
from app.jobs.executor import JobExecutor
from app.jobs.snapshots import apply_logged_steps, evaluate_snapshots
from app.schemas.raw_body import RawBody
from app.schemas.snapshots import Snapshot, SnapshotBatch
from app.services.history import HistoryService
from app.services.quotas import QuotaService
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession
from app.services.training import TrainingService


class SnapshotService:
    def __init__(
        self,
        executor: JobExecutor,
        registry: SessionRegistry,
        history: HistoryService,
        training: TrainingService,
        quotas: QuotaService,
    ) -> None:
        self._executor, self._registry, self._history = executor, registry, history
        self._training, self._quotas = training, quotas

    async def add(
        self, session: NetworkSession, body: RawBody[Snapshot] | RawBody[SnapshotBatch]
    ) -> None:
        """If the network has been trained here past them, that training is kept as a fork."""
        async with session.lock() as experiment:
            await self._quotas.require_space(experiment.owner)
            latest = experiment.with_snapshot(experiment.latest_snapshot)
            last_logged_run = experiment.timeline.get_last_logged_run()
            job = partial(evaluate_snapshots, latest.context, last_logged_run, body)
            seconds = costs.estimate_json_seconds(len(body.content))
            start_step, steps = await self._executor.run(experiment.owner, job, seconds)
            start, fork = await self._history.detach_future(
                await self._history.get_at_step(session, start_step)
            )
            await self._registry.commit(session, apply_logged_steps(start, steps), fork)
            self._training.stop(session, "edited")
