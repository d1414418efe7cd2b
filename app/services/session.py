"""A network in memory: its current value, its lock, and its subscribers."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.domain.costs import CostModel
from app.domain.edits import Edit
from app.domain.experiment import Experiment, RunSnapshot
from app.errors import NotFoundError
from app.jobs.diagnosis import DiagnosisResult
from app.schemas.training import Playback
from engine.arrays import Array
from engine.training.run import Run

Interruption = Literal["paused", "edited", "disconnected"]
PauseReason = Literal["target", "early_stopping", "idle", "error"]


class CachedDiagnosis(NamedTuple):
    run: Run
    time: float
    result: DiagnosisResult


class _CachedReplay(NamedTuple):
    """The first checkpoint and the edits determine every step, so they are the cache key."""

    first_checkpoint: Run
    edits: tuple[Edit, ...]
    snapshot: RunSnapshot


@dataclass(eq=False)
class StepRequestState:
    """One /step request. It counts as running once it needs a second slice."""

    has_started: bool = False
    interruption: Interruption | None = None

    @property
    def is_running(self) -> bool:
        return self.has_started and self.interruption is None


class NetworkSession:
    """Attributes may be read at any time, and change only through these methods.

    `stored` is the value in the database: None for a draft, and behind `experiment` while training.
    `revision` counts the changes other than training progress. `keyframes` are the states that
    the last slice passed through.
    """

    def __init__(self, experiment: Experiment, stored: Experiment | None) -> None:
        self.experiment, self.stored = experiment, stored
        self.is_deleted = False
        self.playback: Playback | None = None
        self.paused_by: PauseReason | None = None
        self.revision = 0
        self.keyframes: Array | None = None
        self.diagnosis: CachedDiagnosis | None = None
        self.cost_model = CostModel()
        self._lock, self._step_request_lock = asyncio.Lock(), asyncio.Lock()
        self._step_requests: set[StepRequestState] = set()
        self._subscribers: set[asyncio.Event] = set()
        self._last_access_time = time.monotonic()
        self._replay: _CachedReplay | None = None

    @property
    def is_training(self) -> bool:
        return self.playback is not None or any(state.is_running for state in self._step_requests)

    @property
    def has_step_requests(self) -> bool:
        return bool(self._step_requests)

    @property
    def has_subscribers(self) -> bool:
        return bool(self._subscribers)

    @asynccontextmanager
    async def lock(self) -> AsyncIterator[Experiment]:
        """Serialises slices, edits and deletion, in order of arrival."""
        async with self._lock:
            if self.is_deleted:
                raise NotFoundError("network")
            yield self.experiment

    @asynccontextmanager
    async def queue_step_request(self) -> AsyncIterator[StepRequestState]:
        """Waits for earlier /step requests. It can be interrupted while it waits."""
        state = StepRequestState()
        self._step_requests.add(state)
        try:
            async with self._step_request_lock:
                yield state
        finally:
            self._step_requests.discard(state)
            if state.has_started:
                self._notify_subscribers()

    def set_committed(self, experiment: Experiment) -> None:
        self.experiment = self.stored = experiment
        self._notify_subscribers()

    def set_progress(self, experiment: Experiment, keyframes: Array | None) -> None:
        """For a training result that is not stored yet."""
        self.experiment, self.keyframes = experiment, keyframes
        self._notify_subscribers(is_progress=not experiment.diverged)

    def mark_stored(self, experiment: Experiment) -> None:
        self.stored = experiment

    def mark_edited(self) -> None:
        """An edit ends each /step request, but not playback."""
        self.paused_by = None
        self._interrupt_step_requests("edited")

    def mark_deleted(self) -> None:
        self.is_deleted = True
        self._notify_subscribers()

    def revert_to_stored(self) -> None:
        self.experiment = self.stored or self.experiment
        self._notify_subscribers()

    def start_playback(self, playback: Playback) -> None:
        self.playback = playback

    def stop_playback(self, interruption: Interruption | None, reason: PauseReason | None) -> None:
        """With an `interruption`, each /step request also ends before its next slice."""
        self.playback, self.paused_by = None, reason
        if interruption:
            self._interrupt_step_requests(interruption)
        self._notify_subscribers()

    @contextmanager
    def subscribe(self, change_event: asyncio.Event) -> Iterator[None]:
        """Sets `change_event` at each change."""
        self._subscribers.add(change_event)
        try:
            yield
        finally:
            self._subscribers.discard(change_event)
            self.record_access()

    def record_access(self) -> None:
        self._last_access_time = time.monotonic()

    def get_idle_seconds(self) -> float:
        return 0 if self._subscribers else time.monotonic() - self._last_access_time

    def cache_diagnosis(self, diagnosis: CachedDiagnosis) -> None:
        self.diagnosis = diagnosis

    def cache_replay(self, experiment: Experiment, snapshot: RunSnapshot) -> None:
        """An earlier step is usually read several times in a row."""
        timeline = experiment.timeline
        self._replay = _CachedReplay(timeline.checkpoints[0], timeline.edits, snapshot)

    def get_cached_replay(self) -> RunSnapshot | None:
        replay, timeline = self._replay, self.experiment.timeline
        if replay is None or replay.first_checkpoint is not timeline.checkpoints[0]:
            return None
        return replay.snapshot if replay.edits is timeline.edits else None

    def _interrupt_step_requests(self, interruption: Interruption) -> None:
        for state in self._step_requests:
            state.interruption = state.interruption or interruption

    def _notify_subscribers(self, is_progress: bool = False) -> None:
        if not is_progress:
            self.revision, self.keyframes = self.revision + 1, None
        for change_event in self._subscribers:
            change_event.set()
