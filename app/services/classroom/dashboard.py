"""The teacher's dashboard, which the page calls the wall: a tile for each student's network."""

import asyncio
import time
import weakref
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from app.domain import costs, curve
from app.domain.ownership import TEACHER
from app.errors import AppError
from app.jobs.catalogue import build_preview
from app.jobs.executor import JobExecutor
from app.jobs.frames.thumbnail import THUMBNAIL_POINT_COUNT, THUMBNAIL_SIZE, build_thumbnail
from app.schemas.classes import Dashboard, NetworkTile, StudentStatus
from app.schemas.thumbnails import Thumbnail
from app.services.classroom.enrollment import summarize_student
from app.services.connections import ConnectionRegistry
from app.services.inspection import InspectionService
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession
from app.services.summaries import get_status
from app.storage.classes import Student
from app.storage.experiments import ExperimentStore, NetworkVersion
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.training.run import Run

SPARKLINE_POINT_COUNT = 24
MAX_DIAGNOSIS_AGE_SECONDS = 4
REFRESH_TIMEOUT_SECONDS = 0.5
BACKLOG_TIMEOUT_SECONDS = 0.08  # Many tiles take several polls in any case.
REFRESH_INTERVAL_PER_RUN_BYTE = 1e-6  # A large run is slow to send to a worker.
MAX_THUMBNAILS_PER_SECOND = 100
MAX_CONCURRENT_REFRESHES = 8  # More would delay the students' own jobs.
TILE_CACHE_SIZE = 5_000


_Network = NetworkSession | NetworkVersion


class _Tile(NamedTuple):
    """`version` changes whenever the network does."""

    version: object
    time: float
    summary: NetworkTile


class DashboardService:
    """A network that is not in use is read once for each change, without its checkpoints."""

    def __init__(
        self,
        executor: JobExecutor,
        store: ExperimentStore,
        registry: SessionRegistry,
        inspection: InspectionService,
        connections: ConnectionRegistry,
    ) -> None:
        self._executor, self._store, self._registry = executor, store, registry
        self._inspection, self._connections = inspection, connections
        self._tiles: LRUCache[str, _Tile] = LRUCache(TILE_CACHE_SIZE)
        self._previews: LRUCache[str, list[list[int]]] = LRUCache(TILE_CACHE_SIZE)
        self._refresh_tasks: dict[str, asyncio.Task[None]] = {}
        self._semaphore = asyncio.Semaphore(MAX_CONCURRENT_REFRESHES)

    async def build_dashboard(self, students: list[Student]) -> Dashboard:
        """A tile whose refresh exceeds the timeout has its previous thumbnail."""
        networks = await self._find_networks(students)
        playing_count = sum(
            isinstance(network, NetworkSession) and network.is_training
            for network in networks.values()
        )
        tasks = [
            self._start_refresh(network)
            for network in networks.values()
            if self._is_stale(network, playing_count / MAX_THUMBNAILS_PER_SECOND)
        ]
        if tasks:
            is_backlog = len(tasks) > MAX_CONCURRENT_REFRESHES
            timeout = BACKLOG_TIMEOUT_SECONDS if is_backlog else REFRESH_TIMEOUT_SECONDS
            await asyncio.wait(tasks, timeout=timeout)
        dashboard = Dashboard(seats=[], points={})
        for student in students:
            summary = self._get_summary(networks[student.id]) if student.id in networks else None
            is_online = self._connections.is_online(student.id)
            dashboard.seats.append(
                StudentStatus(**dict(summarize_student(student)), online=is_online, work=summary)
            )
            if summary and summary.sketch:
                dashboard.points[summary.sketch.data] = self._previews.get(summary.sketch.data, [])
        return dashboard

    async def _find_networks(self, students: list[Student]) -> dict[str, _Network]:
        """By student id: the network that each one last viewed or changed."""
        last_ids = {
            student.id: self._connections.get_last_network_id(student.id) for student in students
        }
        networks: dict[str, _Network] = {
            owner: session
            for owner, id in last_ids.items()
            if (session := self._registry.get_if_loaded(id or ""))
        }
        if unloaded_ids := {owner: id for owner, id in last_ids.items() if owner not in networks}:
            for owner, version in (await self._store.find_current(unloaded_ids)).items():
                networks[owner] = self._registry.get_if_loaded(version.id) or version
        return networks

    def _is_stale(self, network: _Network, min_interval_seconds: float) -> bool:
        tile = self._tiles.get(_get_id(network))
        if tile is None or isinstance(network, NetworkVersion):
            return tile is None or tile.version != _get_version(network)
        interval_seconds = REFRESH_INTERVAL_PER_RUN_BYTE * network.experiment.run.nbytes
        if network.is_training:
            interval_seconds = max(interval_seconds, min_interval_seconds)
        is_due = time.monotonic() >= tile.time + interval_seconds
        return is_due and tile.version != _get_version(network)

    def _get_summary(self, network: _Network) -> NetworkTile | None:
        tile = self._tiles.get(_get_id(network))
        summary = tile.summary if tile else None
        if isinstance(network, NetworkVersion):
            return summary
        return _build_summary(network, summary.sketch if summary else None)

    def _start_refresh(self, network: _Network) -> asyncio.Task[None]:
        id = _get_id(network)
        if id not in self._refresh_tasks:
            self._refresh_tasks[id] = task = asyncio.create_task(self._refresh_tile(network))
            task.add_done_callback(lambda _: self._refresh_tasks.pop(id))
        return self._refresh_tasks[id]

    async def _refresh_tile(self, network: _Network) -> None:
        async with self._semaphore:
            # A damaged network or a failed job must not fail the dashboard. The next poll retries.
            with suppress(AppError):
                if isinstance(network, NetworkSession):
                    session = network
                elif experiment := await self._store.load_without_checkpoints(network.id):
                    session = NetworkSession(experiment, experiment)
                else:
                    return
                version, now, experiment = (
                    _get_version(network),
                    time.monotonic(),
                    session.experiment,
                )
                thumbnail = await self._build_thumbnail(experiment.run, experiment.data)
                max_age_seconds = MAX_DIAGNOSIS_AGE_SECONDS if session.is_training else 0
                await self._inspection.get_cached_diagnosis(session, experiment, max_age_seconds)
                self._tiles[experiment.id] = _Tile(version, now, _build_summary(session, thumbnail))

    async def _build_thumbnail(self, run: Run, data: Dataset) -> Thumbnail | None:
        if data.image_side:
            return None
        seconds = costs.estimate_thumbnail_seconds(run, THUMBNAIL_SIZE**2)
        thumbnail = await self._executor.run(TEACHER, partial(build_thumbnail, run, data), seconds)
        if thumbnail.data not in self._previews:
            job = partial(build_preview, data, THUMBNAIL_POINT_COUNT)
            preview = await self._executor.run(TEACHER, job, costs.PREVIEW_SECONDS)
            self._previews[thumbnail.data] = preview
        return thumbnail


def _get_id(network: _Network) -> str:
    return network.id if isinstance(network, NetworkVersion) else network.experiment.id


def _get_version(network: _Network) -> object:
    if isinstance(network, NetworkVersion):
        return network.updated
    return weakref.ref(network.experiment.run), network.is_training


def _build_summary(session: NetworkSession, thumbnail: Thumbnail | None) -> NetworkTile:
    experiment = session.experiment
    diagnostics = session.diagnosis.result.diagnostics if session.diagnosis else []
    return NetworkTile(
        network=experiment.id,
        status=get_status(session, experiment),
        epoch=experiment.run.epoch,
        widths=experiment.run.network.widths,
        train_loss=experiment.metrics.train_loss,
        test_accuracy=experiment.metrics.test_accuracy,
        losses=_build_sparkline(experiment.timeline.curve[:, curve.TRAIN_LOSS]),
        faults=[diagnostic.fault for diagnostic in diagnostics],
        sketch=thumbnail,
    )


def _build_sparkline(losses: Array) -> list[int]:
    """Evenly spaced losses, as percentages of the largest of them."""
    sampled = losses[:: -(-len(losses) // SPARKLINE_POINT_COUNT)].tolist()
    max_loss = max(sampled) or 1
    return [round(100 * (loss / max_loss)) for loss in sampled]
