"""The stream of messages to one open page. Only the newest state is ever sent.

A frame is sent only after the page has acknowledged the previous one. Between frames, a playing
network's metrics, curve and parameters are sent as progress messages, which need no job.
"""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from app.domain import costs
from app.domain.curve import POINT_LENGTH
from app.domain.experiment import Experiment
from app.domain.ownership import GUEST
from app.domain.timeline import Timeline
from app.errors import NotFoundError, StorageError, TooManyRequestsError, UnavailableError
from app.jobs.diagnosis import DiagnosisResult
from app.jobs.editing import set_one_weight
from app.jobs.executor import JobExecutor
from app.jobs.frames import maps
from app.jobs.frames.encoding import encode_float32, encode_floats
from app.jobs.frames.forward_graph import build_forward_graph, can_page_compute_maps
from app.jobs.frames.payload import build_payload
from app.jobs.inspection import list_changes
from app.schemas.client_messages import View, Watch
from app.schemas.networks import WeightEdit
from app.schemas.server_messages import (
    Animation,
    DiagnosisPayload,
    FrameMessage,
    NotificationMessage,
    ProgressMessage,
    ServerMessage,
    TimelineUpdate,
)
from app.services.connections import ConnectionRegistry
from app.services.history import HistoryService
from app.services.inspection import InspectionService
from app.services.rate_policy import RatePolicy
from app.services.registry import SessionRegistry
from app.services.roster import Roster
from app.services.session import NetworkSession
from app.services.summaries import build_summary
from engine.arrays import Array
from engine.errors import InputError

MAX_DIAGNOSIS_AGE_SECONDS, HIGH_LOAD_MAX_DIAGNOSIS_AGE_SECONDS = 0.25, 4
MAX_PROGRESS_PARAMETERS = 64
MAX_PENDING_NOTIFICATIONS = 20
RETRY_SECONDS = 0.5


class Subscription:
    """One network that a page shows, and the timeline that the page has received."""

    def __init__(self, session: NetworkSession) -> None:
        self.session = session
        self._sent_timeline: Timeline | None = None

    def take_timeline_update(self, timeline: Timeline) -> TimelineUpdate:
        """The curve rows and the changes that differ from those of the previous call."""
        sent, self._sent_timeline = self._sent_timeline, timeline
        update: TimelineUpdate = {}
        if sent is None or sent.curve is not timeline.curve:
            kept_count = _count_common_rows(sent.curve, timeline.curve) if sent else 0
            update["curve"] = {
                "kept_row_count": kept_count,
                "rows": encode_floats(timeline.describe_points(kept_count)),
            }
        if sent is None or sent.edits is not timeline.edits:
            update["changes"] = list_changes(timeline.edits)
        return update


class _SentFrame(NamedTuple):
    watch: Watch
    revision: int
    next_frame_time: float


class FrameStream:
    def __init__(
        self,
        executor: JobExecutor,
        registry: SessionRegistry,
        history: HistoryService,
        inspection: InspectionService,
        rate_policy: RatePolicy,
        connections: ConnectionRegistry,
        roster: Roster,
        user_id: str,
    ) -> None:
        self._executor, self._registry, self._history = executor, registry, history
        self._inspection, self._rate_policy = inspection, rate_policy
        self._connections, self._roster, self._user_id = connections, roster, user_id
        # A guest's replays must not use the account of a share, which may have no job limit.
        self._job_owner = GUEST if user_id == GUEST else None
        self._watch: Watch | None = None
        self._primary: Subscription | None = None
        self._comparison: Subscription | None = None
        self._subscriptions = ExitStack()
        self._sent_frame: _SentFrame | None = None  # None while a frame is pending.
        self._sent_points_key: object = None
        self._sent_graph_key: object = None
        self._sent_diagnosis: DiagnosisResult | None = None
        self._hidden_space_basis: Array | None = None
        self._notifications: deque[NotificationMessage] = deque(maxlen=MAX_PENDING_NOTIFICATIONS)
        self._changed, self._is_acknowledged = asyncio.Event(), True

    def set_watch(self, watch: Watch) -> None:
        self._watch = watch
        self._changed.set()

    def acknowledge_frame(self) -> None:
        self._is_acknowledged = True
        if self._sent_frame is None:
            self._changed.set()

    def add_notification(self, notification: NotificationMessage) -> None:
        self._notifications.append(notification)
        self._changed.set()

    def unsubscribe(self) -> None:
        self._subscriptions.close()
        self._primary = self._comparison = self._sent_frame = None
        self._sent_points_key = self._sent_graph_key = None
        self._sent_diagnosis = self._hidden_space_basis = None

    async def generate_messages(self) -> AsyncIterator[ServerMessage]:
        while True:
            await self._changed.wait()
            self._changed.clear()
            while self._notifications:
                yield self._notifications.popleft()
            if self._primary and self._should_send_progress(self._primary.session):
                yield self._build_progress(self._primary)
            elif not self._is_acknowledged:
                self._sent_frame = None
            elif watch := self._watch:
                try:
                    async for message in self._generate_frame(watch):
                        yield message
                except NotFoundError, StorageError:
                    self.unsubscribe()
                    yield {"type": "not_found", "id": watch.network}
                except TooManyRequestsError, UnavailableError:
                    await asyncio.sleep(RETRY_SECONDS)
                    self._changed.set()

    def _should_send_progress(self, session: NetworkSession) -> bool:
        """Whether the network has only trained since the last frame, and the next is not due."""
        sent = self._sent_frame
        return (
            sent is not None
            and time.monotonic() < sent.next_frame_time
            and sent.watch is self._watch
            and sent.watch.view.step is None
            and sent.watch.view.weight_preview is None
            and sent.revision == session.revision
            and session.is_training
        )

    def _build_progress(self, subscription: Subscription) -> ProgressMessage:
        session = subscription.session
        return {
            "type": "progress",
            "animation": _build_animation(session, self._rate_policy),
            "timeline": subscription.take_timeline_update(session.experiment.timeline),
        }

    async def _generate_frame(self, watch: Watch) -> AsyncIterator[ServerMessage]:
        """Yields the progress of a replay, if the view needs one, and then the frame."""
        primary = await self._subscribe(watch)
        session = primary.session
        revision, start_time = session.revision, time.monotonic()
        async for result in self._history.replay_to_step(
            session, self._choose_step(session, watch.view), self._job_owner
        ):
            if isinstance(result, Experiment):
                experiment = await self._apply_preview(result, watch.view.weight_preview)
                frame, payload_bytes = await self._build_frame(primary, experiment, watch.view)
                is_animated_by_page = can_page_compute_maps(
                    result.run.network, result.data
                ) and not _needs_every_frame(watch)
                interval = self._rate_policy.get_frame_interval(
                    payload_bytes, result.run.nbytes, is_animated_by_page
                )
                self._sent_frame = _SentFrame(watch, revision, start_time + interval)
                self._is_acknowledged = False
                yield frame
            elif self._watch is watch:
                yield {"type": "replay", "id": watch.network, "fraction": result}
            else:
                break

    async def _subscribe(self, watch: Watch) -> Subscription:
        primary = await self._registry.get_or_raise(watch.network, self._user_id, "read")
        comparison = None
        if watch.compare and watch.compare != watch.network:
            with suppress(NotFoundError):
                comparison = await self._registry.get_or_raise(watch.compare, self._user_id, "read")
        if primary.experiment.owner == self._user_id:
            self._connections.set_last_network_id(self._user_id, watch.network)
        if (
            self._primary is None
            or self._primary.session is not primary
            or (self._comparison and self._comparison.session) is not comparison
        ):
            self.unsubscribe()
            for session in filter(None, (primary, comparison)):
                self._subscriptions.enter_context(session.subscribe(self._changed))
            self._primary = Subscription(primary)
            self._comparison = Subscription(comparison) if comparison else None
        return self._primary

    def _choose_step(self, session: NetworkSession, view: View) -> int:
        if view.step is None:
            return session.experiment.run.step
        step = session.experiment.find_reachable_step(view.step)
        return self._history.find_scrub_step(session, step) if view.dragging else step

    async def _apply_preview(self, experiment: Experiment, edit: WeightEdit | None) -> Experiment:
        """The session is unchanged. An edit that does not fit the network is ignored."""
        if edit is None:
            return experiment
        job = partial(set_one_weight, experiment.context, edit)
        seconds = costs.estimate_edit_seconds(experiment.run, experiment.data)
        try:
            result = await self._executor.run(self._user_id, job, seconds)
        except InputError:
            return experiment
        return replace(experiment, run=result.edit.apply_to(experiment.run), metrics=result.metrics)

    async def _build_frame(
        self, primary: Subscription, experiment: Experiment, view: View
    ) -> tuple[FrameMessage, int]:
        """Returns the frame of `experiment`, and the size in bytes of its payload."""
        session, run, data = primary.session, experiment.run, experiment.data
        is_animating = session.is_training or view.dragging or view.weight_preview is not None
        is_high_load = is_animating and self._rate_policy.is_high_load
        summary, animation = build_summary(session, experiment), None
        if (
            session.keyframes is not None
            and view.step is None
            and experiment.run is session.experiment.run
        ):
            animation = _build_animation(session, self._rate_policy)
        has_page_maps = can_page_compute_maps(run.network, data)
        size = maps.HIGH_LOAD_MAP_SIZE if is_high_load else maps.choose_map_size(run, is_animating)
        payload, self._hidden_space_basis = await self._executor.run(
            self._user_id,
            partial(build_payload, run, data, view, size, is_animating, self._hidden_space_basis),
            costs.estimate_frame_seconds(run, 1 if data.image_side or has_page_maps else size**2),
        )
        frame: FrameMessage = {
            "type": "frame",
            "network": summary,
            "timeline": {},
            "payload": payload,
        }

        if self._sent_points_key != (data.key, view.axes):
            job = partial(
                maps.build_points, data, view.axes, getattr(experiment.source, "dataset", None)
            )
            frame["points"] = await self._executor.run(self._user_id, job, costs.POINTS_SECONDS)
        if has_page_maps and self._sent_graph_key != (run.network, data.key):
            graph_job = partial(build_forward_graph, run.network, data)
            frame["forward_graph"] = await self._executor.run(
                self._user_id, graph_job, costs.TRACE_SECONDS
            )
        max_age = HIGH_LOAD_MAX_DIAGNOSIS_AGE_SECONDS if is_high_load else MAX_DIAGNOSIS_AGE_SECONDS
        diagnosis = await self._inspection.get_cached_diagnosis(
            session, experiment, max_age if is_animating else 0, self._job_owner
        )
        if diagnosis is not self._sent_diagnosis:
            self._sent_diagnosis, frame["diagnosis"] = diagnosis, _encode_diagnosis(diagnosis)
        # These follow the last job, so that a failed job leaves nothing marked as sent.
        self._sent_points_key = data.key, view.axes
        self._sent_graph_key = (run.network, data.key) if has_page_maps else None
        if animation:
            frame["animation"] = animation
        frame["timeline"] = primary.take_timeline_update(experiment.timeline)
        if experiment.owner != self._user_id:
            frame["student"] = self._roster.get_student_name(experiment.owner)
        if comparison := self._comparison:
            frame["comparison"] = {
                "network": build_summary(comparison.session),
                "timeline": comparison.take_timeline_update(comparison.session.experiment.timeline),
            }
        return frame, len(payload.data)


def _build_animation(session: NetworkSession, rate_policy: RatePolicy) -> Animation:
    """The keyframes of the last slice, and then the current state."""
    experiment, earlier = session.experiment, session.keyframes
    run = experiment.run
    is_small = len(run.parameters) <= MAX_PROGRESS_PARAMETERS or can_page_compute_maps(
        run.network, experiment.data
    )
    rows = np.empty(
        (1 if earlier is None else 1 + len(earlier), POINT_LENGTH + is_small * len(run.parameters))
    )
    rows[-1, :POINT_LENGTH] = np.array((run.step, run.epoch, *experiment.metrics), float)
    if earlier is not None:
        rows[:-1] = earlier
    animation: Animation = {
        "interval_seconds": rate_policy.get_keyframe_seconds(session.playback),
        "keyframes": encode_floats(rows[:, :POINT_LENGTH]),
    }
    if is_small:
        rows[-1, POINT_LENGTH:] = run.parameters
        animation["parameters"] = encode_float32(rows[:, POINT_LENGTH:])
    return animation


def _needs_every_frame(watch: Watch) -> bool:
    """Whether the page shows anything that it cannot compute from a keyframe."""
    view = watch.view
    details = view.sample_values, view.gradients, view.focus, view.stage, view.hidden_space
    return any((*details, view.panel, view.histograms, watch.compare))


def _encode_diagnosis(result: DiagnosisResult) -> DiagnosisPayload:
    return {
        "diagnostics": [
            {
                "fault": diagnostic.fault,
                "since_step": diagnostic.since_step,
                "layer": diagnostic.layer,
                "amount": diagnostic.amount,
                "remedy": {"name": diagnostic.remedy.name, "changes": diagnostic.remedy.changes},
            }
            for diagnostic in result.diagnostics
        ],
        "progress": result.progress,
        "steps": encode_floats(result.steps),
        "deltas": [encode_floats(sizes) for sizes in result.deltas.T],
    }


def _count_common_rows(old: Array, new: Array) -> int:
    """The length of the common prefix. Bits are compared, so that NaN equals NaN."""
    row_count = min(len(old), len(new))
    differing = np.flatnonzero(old[:row_count].view(np.uint64) != new[:row_count].view(np.uint64))
    return int(differing[0]) // old.shape[1] if len(differing) else row_count
