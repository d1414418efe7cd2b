"""Trains networks one slice at a time: for a /step request, or in the background for playback."""

import asyncio
import itertools
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from app import limits
from app.domain.experiment import Experiment
from app.domain.ownership import has_quotas
from app.errors import (
    NotFoundError,
    QuotaExceededError,
    StorageError,
    TooManyRequestsError,
    UnavailableError,
)
from app.jobs.executor import JobExecutor
from app.jobs.frames.forward_graph import can_page_compute_maps
from app.jobs.slices import apply_slice, train_slice
from app.schemas.training import Playback, StepRequest, StepStopReason
from app.services.history import HistoryService
from app.services.quotas import QuotaService
from app.services.rate_policy import RatePolicy
from app.services.registry import SessionRegistry
from app.services.session import Interruption, NetworkSession, PauseReason, StepRequestState
from engine.arrays import Array
from engine.training.advance import StopReason

MAX_BACKLOG_SECONDS = 0.25
UNLIMITED_EPOCHS_PER_SECOND = 1e12
UNLIMITED_STEP_COUNT = 10**15

logger = logging.getLogger("glassnet")


class TrainingService:
    def __init__(
        self,
        executor: JobExecutor,
        registry: SessionRegistry,
        history: HistoryService,
        quotas: QuotaService,
        rate_policy: RatePolicy,
        idle_timeout_seconds: float,
    ) -> None:
        self._executor, self._registry, self._history = executor, registry, history
        self._quotas, self._rate_policy = quotas, rate_policy
        self._idle_timeout_seconds = idle_timeout_seconds
        self._playback_tasks: dict[NetworkSession, asyncio.Task[None]] = {}
        self._stepping_sessions: set[NetworkSession] = set()
        # One for each owner, so that concurrent requests cannot all pass the playback quota.
        self._play_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._phases = itertools.count(1)
        self._is_closed = False

    def close(self) -> None:
        """Stop all playback. Each /step request returns after its current slice."""
        self._is_closed = True
        for session in list(self._playback_tasks):
            self.stop(session)

    async def step(
        self,
        session: NetworkSession,
        request: StepRequest,
        is_disconnected: Callable[[], Awaitable[bool]],
    ) -> StepStopReason:
        """Stops playback. The session's lock is released between slices."""
        await self._quotas.require_space(session.experiment.owner)
        self._stepping_sessions.add(session)
        try:
            async with session.queue_step_request() as state:
                return await self._run_step_request(session, request, state, is_disconnected)
        finally:
            if not session.has_step_requests:
                self._stepping_sessions.discard(session)

    async def play(self, session: NetworkSession, playback: Playback) -> None:
        owner = session.experiment.owner
        await self._quotas.require_space(owner)
        async with self._play_locks[owner], session.lock() as experiment:
            other_sessions = self._playback_tasks.keys() - {session}
            playing_count = sum(other.experiment.owner == owner for other in other_sessions)
            if has_quotas(owner) and playing_count >= limits.STUDENT_PLAYING:
                raise QuotaExceededError("quota-playing", limit=limits.STUDENT_PLAYING)
            await self._registry.commit(session, *await self._history.detach_future(experiment))
            self.stop(session, "edited")
            if not session.experiment.diverged:
                session.start_playback(playback)
                task = asyncio.create_task(self._run_playback(session, playback))
                self._playback_tasks[session] = task
                self._rate_policy.playing_count = len(self._playback_tasks)

    async def pause(self, session: NetworkSession) -> None:
        """Succeeds even if the progress cannot be stored."""
        async with session.lock():
            self.stop(session, "paused")
            await self._registry.try_flush(session)

    async def pause_all(self, owners: set[str]) -> int:
        """Returns the number of networks of `owners` that were training."""

        async def stop_under_lock(session: NetworkSession) -> None:
            with suppress(NotFoundError):
                async with session.lock():
                    self.stop(session, "paused")

        training_sessions = self._playback_tasks.keys() | self._stepping_sessions
        sessions = [session for session in training_sessions if session.experiment.owner in owners]
        await asyncio.gather(*map(stop_under_lock, sessions))
        with suppress(StorageError):
            await self._registry.flush_all()
        return len(sessions)

    def stop(
        self,
        session: NetworkSession,
        interruption: Interruption | None = None,
        reason: PauseReason | None = None,
    ) -> None:
        """Stop playback and, with an `interruption`, each /step request.

        The caller holds the session's lock, so that no slice is in progress.
        """
        task = self._playback_tasks.pop(session, None)
        self._rate_policy.playing_count = len(self._playback_tasks)
        if task and task is not asyncio.current_task():
            task.cancel()
        session.stop_playback(interruption, reason)

    async def _run_step_request(
        self,
        session: NetworkSession,
        request: StepRequest,
        state: StepRequestState,
        is_disconnected: Callable[[], Awaitable[bool]],
    ) -> StepStopReason:
        """The first slice is committed like an edit, so an error response changes nothing."""
        deadline = time.monotonic() + limits.STEP_SECONDS
        remaining_epoch_count = request.epochs
        remaining_step_count = request.steps or (
            1 if request.until_loss is None else UNLIMITED_STEP_COUNT
        )
        stop_reason: StepStopReason | None = None
        while stop_reason is None:
            async with session.lock() as before:
                if state.interruption:
                    return state.interruption
                if remaining_epoch_count:
                    sample_count = before.data.train_count
                    remaining_step_count = before.run.count_steps_to_finish(
                        remaining_epoch_count, sample_count
                    )
                try:
                    after, stopped_by, _ = await self._compute_slice(
                        session, remaining_step_count, request.until_loss
                    )
                except TooManyRequestsError, UnavailableError:
                    if not state.has_started:
                        raise
                    after, stop_reason = before, "error"
                else:
                    remaining_step_count -= after.run.step - before.run.step
                    remaining_epoch_count = remaining_epoch_count and remaining_epoch_count - (
                        after.run.epoch - before.run.epoch
                    )
                    if stopped_by != "count" or remaining_step_count == 0:
                        stop_reason = stopped_by
                    elif time.monotonic() > deadline or self._is_closed:
                        stop_reason = "time"
                    elif await is_disconnected():
                        stop_reason = "disconnected"
                if not state.has_started:
                    fork = None
                    if after is not before:
                        _, fork = await self._history.detach_future(before)
                    await self._registry.commit(session, after, fork)
                    state.has_started = stop_reason is None
                    self.stop(session)
                    continue
                self._registry.record_progress(session, after)
                if stop_reason and not await self._registry.try_flush(session):
                    self._registry.discard_progress(session)
                    return "error"
        return stop_reason

    async def _run_playback(self, session: NetworkSession, playback: Playback) -> None:
        reason: PauseReason | None
        try:
            reason = await self._train_at_rate(session, playback)
        except NotFoundError:  # The network's owner has been deleted.
            return self.stop(session)
        except TooManyRequestsError, UnavailableError:
            reason = "error"
        except Exception:
            logger.exception("Playback of network %s failed", session.experiment.id)
            reason = "error"
        try:
            async with session.lock():
                await self._registry.try_flush(session)
                self.stop(session, reason=reason)
        except NotFoundError:
            self.stop(session)

    async def _train_at_rate(
        self, session: NetworkSession, playback: Playback
    ) -> PauseReason | None:
        """A token bucket: `pending_steps` accrues at the playback rate, up to a maximum backlog."""
        pending_steps, last_time, phase = 1.0, time.monotonic(), next(self._phases)
        while session.get_idle_seconds() < self._idle_timeout_seconds:
            async with session.lock() as before:
                steps_per_epoch = before.run.training.get_steps_per_epoch(before.data.train_count)
                rate, now = _get_steps_per_second(playback, steps_per_epoch), time.monotonic()
                has_page_maps = can_page_compute_maps(before.run.network, before.data)
                tick_count = self._rate_policy.get_ticks_per_slice(
                    rate / steps_per_epoch, has_page_maps
                )
                backlog_seconds = (
                    MAX_BACKLOG_SECONDS + (tick_count - 1) * self._rate_policy.tick_seconds
                )
                max_backlog = max(1, rate * backlog_seconds) + 0.5
                pending_steps = min(pending_steps + rate * (now - last_time), max_backlog)
                step_count, last_time = int(pending_steps), now
                if rate * tick_count * self._rate_policy.tick_seconds >= steps_per_epoch:
                    step_count = _round_to_epoch_end(before, step_count)
                if step_count:
                    after, stopped_by, keyframes = await self._compute_slice(
                        session, step_count, playback.until_loss, tick_count
                    )
                    if after is not before:
                        self._registry.record_progress(session, after, keyframes)
                    if stopped_by != "count":
                        return None if stopped_by == "diverged" else stopped_by
                    pending_steps -= session.experiment.run.step - before.run.step
            if session.experiment.run.step - before.run.step == step_count:
                until_next_step = min((1 - pending_steps) / rate, 1) - (time.monotonic() - now)
                until_slice = self._rate_policy.get_seconds_until_slice(phase, now, tick_count)
                await asyncio.sleep(max(until_next_step, until_slice))
        return "idle"

    async def _compute_slice(
        self,
        session: NetworkSession,
        max_step_count: int,
        until_loss: float | None,
        tick_count: int = 1,
    ) -> tuple[Experiment, StopReason, Array | None]:
        """Changes nothing. Returns the value without later steps, and the slice's keyframes."""
        experiment, cost_model = session.experiment, session.cost_model
        run, data = experiment.run, experiment.data
        if experiment.diverged:
            return experiment, "diverged", None
        has_met_target = until_loss is not None and experiment.metrics.train_loss <= until_loss
        if has_met_target and run.offset == 0:
            return experiment, "target", None
        slice_seconds = self._rate_policy.get_slice_seconds(session.has_subscribers, tick_count)
        step_count = cost_model.choose_step_count(run, data, slice_seconds)
        step_count = min(max_step_count, _round_to_epoch_end(experiment, step_count))
        keyframe_count = tick_count - 1 if session.has_subscribers else 0
        experiment = experiment.without_future()
        best = experiment.find_best_epoch() if run.training.early_stopping else None
        result = await self._executor.run(
            experiment.owner,
            partial(train_slice, run, data, step_count, until_loss, keyframe_count, best),
            cost_model.estimate_seconds(run, data, step_count),
        )
        if result.stopped_by == "count":
            cost_model.record_slice(run, data, step_count, result.seconds)
        return apply_slice(experiment, result), result.stopped_by, result.keyframes


def _round_to_epoch_end(experiment: Experiment, step_count: int) -> int:
    """Rounds down to an epoch's end if one is in range, to reuse the epoch's metrics."""
    run, sample_count = experiment.run, experiment.data.train_count
    first_end = run.count_steps_to_finish(1, sample_count)
    if step_count < first_end:
        return step_count
    return step_count - (step_count - first_end) % run.training.get_steps_per_epoch(sample_count)


def _get_steps_per_second(playback: Playback, steps_per_epoch: int) -> float:
    epochs_per_second = playback.epochs_per_second or UNLIMITED_EPOCHS_PER_SECOND
    return playback.steps_per_second or epochs_per_second * steps_per_epoch
