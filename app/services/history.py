"""Earlier steps of a network, replayed from the nearest checkpoint, and forks of them."""

import hashlib
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace

from app import limits
from app.domain.experiment import Experiment, Origin, RunSnapshot, generate_id
from app.errors import StorageError
from app.jobs.executor import JobExecutor
from app.services.registry import SessionRegistry
from app.services.replay import get_final_result, replay_run
from app.services.session import NetworkSession
from app.storage.experiments import ExperimentStore
from engine.errors import FieldPath, InputError
from engine.training.run import Run

MAX_SCRUB_REPLAY_SECONDS = 0.03


class HistoryService:
    def __init__(
        self, executor: JobExecutor, registry: SessionRegistry, store: ExperimentStore
    ) -> None:
        self._executor, self._registry, self._store = executor, registry, store

    async def get_at_step(
        self, session: NetworkSession, step: int | None, field: FieldPath = ("step",)
    ) -> Experiment:
        """The network after the edits at `step`, or as it is now if `step` is None."""
        experiment = session.experiment
        if step is None:
            return experiment
        first_step, last_step = experiment.step_range
        if not first_step <= step <= last_step:
            raise InputError(field, "step", first=first_step, last=last_step)
        if (nearest_step := experiment.find_reachable_step(step)) != step:
            is_logged = experiment.timeline.is_logged(step)
            error = InputError(
                field, "step-not-logged" if is_logged else "step-thinned", nearest=nearest_step
            )
            error.context["nearest"] = nearest_step
            raise error
        return await get_final_result(self.replay_to_step(session, step))

    async def replay_to_step(
        self, session: NetworkSession, step: int, job_owner: str | None = None
    ) -> AsyncIterator[float | Experiment]:
        """Yields the completed fraction while it replays, and then the network at `step`.

        The jobs count against `job_owner`, by default the network's owner.
        """
        experiment, cached_snapshot = session.experiment, session.get_cached_replay()
        for snapshot in (experiment.current_snapshot, experiment.latest_snapshot, cached_snapshot):
            if snapshot and snapshot.run.step == step:
                yield experiment.with_snapshot(snapshot)
                return
        async for result in replay_run(
            self._executor,
            job_owner or experiment.owner,
            _find_replay_start(session, step),
            experiment.data,
            step,
            session.cost_model,
            experiment.timeline.edits,
        ):
            if isinstance(result, RunSnapshot):
                session.cache_replay(experiment, result)
                yield experiment.with_snapshot(result)
            else:
                yield result

    def find_scrub_step(self, session: NetworkSession, step: int) -> int:
        """`step` if its replay is fast enough for dragging, or else the nearest checkpoint."""
        start_run, experiment = _find_replay_start(session, step), session.experiment
        seconds = session.cost_model.estimate_seconds(
            start_run, experiment.data, step - start_run.step
        )
        if seconds >= MAX_SCRUB_REPLAY_SECONDS:
            runs = *experiment.timeline.checkpoints, experiment.latest_snapshot.run
            step = min(runs, key=lambda run: abs(run.step - step)).step
        return experiment.find_reachable_step(step)

    async def fork(self, session: NetworkSession, step: int | None, owner: str) -> NetworkSession:
        source = await self.get_at_step(session, step)
        origin = Origin(source.id, source.run.step)
        name = _create_fork_name(source, await self._store.list_names(owner))
        return await self._registry.create(
            replace(source.copy(generate_id(), owner), name=name, origin=origin)
        )

    async def find_identical(self, experiment: Experiment) -> NetworkSession | None:
        """A stored network of the same owner with the same name, state and history."""
        for item in await self._store.list_by_owner(experiment.owner, None):
            if (item.name, item.step) != (experiment.name, experiment.run.step):
                continue
            with suppress(StorageError):  # A damaged network matches nothing.
                session = await self._registry.load(item.id)
                if session and _has_same_content(session.experiment, experiment):
                    return session
        return None

    async def preserve_as_fork(
        self, experiment: Experiment, fork_step: int = 0
    ) -> Experiment | None:
        """A copy of a timeline that a change is about to replace, to commit with that change.

        None if it has no progress, or if an earlier reset and undo left an identical copy.
        """
        if not experiment.has_progress:
            return None
        latest_experiment = experiment.with_snapshot(experiment.latest_snapshot)
        fork_id = _derive_fork_id(latest_experiment.id, latest_experiment)
        if await self._store.get_owner(fork_id):
            with suppress(StorageError):
                existing_session = await self._registry.load(fork_id)
                if (
                    existing_session
                    and _derive_fork_id(latest_experiment.id, existing_session.experiment)
                    == fork_id
                ):
                    return None
            fork_id = generate_id()
        name = _create_fork_name(
            latest_experiment, await self._store.list_names(latest_experiment.owner)
        )
        origin = Origin(latest_experiment.id, fork_step)
        return replace(
            latest_experiment.copy(fork_id, latest_experiment.owner), name=name, origin=origin
        )

    async def detach_future(self, experiment: Experiment) -> tuple[Experiment, Experiment | None]:
        """A rewound network without its later steps, and the fork that preserves them."""
        if experiment.future is None:
            return experiment, None
        fork = await self.preserve_as_fork(experiment, experiment.run.step)
        return experiment.without_future(), fork


def _find_replay_start(session: NetworkSession, step: int) -> Run:
    runs = [*session.experiment.timeline.checkpoints, session.experiment.run]
    if cached_snapshot := session.get_cached_replay():
        runs.append(cached_snapshot.run)
    return max((run for run in runs if run.step <= step), key=lambda run: run.step)


def _derive_fork_id(source_id: str, experiment: Experiment) -> str:
    """A function of the run's content, so that a second copy of the same run is recognised."""
    prefix = f"{source_id} {experiment.compute_settings_hash()} {experiment.run.step}"
    return hashlib.sha256(prefix.encode() + experiment.run.parameters.tobytes()).hexdigest()[:12]


def _has_same_content(first: Experiment, second: Experiment) -> bool:
    return (
        _derive_fork_id("", first) == _derive_fork_id("", second)
        and first.timeline.curve.tobytes() == second.timeline.curve.tobytes()
        and len(first.timeline.edits) == len(second.timeline.edits)
    )


def append_to_name(stem: str, suffix: str) -> str:
    """Shortens `stem`, so that the result has at most NAME_LENGTH characters."""
    stem = stem[: max(0, limits.NAME_LENGTH - len(suffix) - 3)]
    return f"{stem} · {suffix}" if stem else suffix[: limits.NAME_LENGTH]


def _create_fork_name(experiment: Experiment, existing_names: list[str]) -> str:
    """Such as "Moons · 2-4-1 #3", with a number that none of `existing_names` has."""
    matches = (re.search(r"#(\d{1,9})$", name) for name in existing_names)
    number = 1 + max((int(match[1]) for match in matches if match), default=0)
    widths = experiment.run.network.widths
    shape = "-".join(map(str, widths if len(widths) <= 8 else [*widths[:3], "…", widths[-1]]))
    stem = re.sub(r"(?:^| · )[\d…-]+ #\d+$", "", experiment.name)
    return append_to_name(stem, f"{shape} #{number}")
