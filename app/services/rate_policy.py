"""How long slices are, and how often networks train and send frames, under the current load."""

import math
import time

from app.domain.costs import LONG_SLICE_SECONDS, SLICE_SECONDS
from app.jobs.executor import JobExecutor
from app.schemas.training import Playback

MIN_TICK_SECONDS, MAX_TICK_SECONDS = 1 / 60, 1 / 17
MAX_TOTAL_TICKS_PER_SECOND = 2_400
MAX_TOTAL_SLICES_PER_SECOND = 500
MAX_TICKS_PER_SLICE = 6
ANIMATED_FRAME_INTERVAL_SECONDS = 4
PHASES_PER_TICK = 4
MIN_SLICE_SECONDS = 0.001
SINGLE_USER_SWEEP_SLICE_SECONDS = 0.1
TRAINING_WORKER_SHARE = 0.5
HIGH_LOAD_PLAYING_COUNT = 3
MAX_TOTAL_FRAMES_PER_SECOND = 240
MAX_TOTAL_FRAME_BYTES_PER_SECOND = 1_200_000  # A class shares one wireless network.
FRAME_INTERVAL_PER_RUN_BYTE = 4e-8


class RatePolicy:
    """`TrainingService` keeps `playing_count` up to date."""

    def __init__(self, executor: JobExecutor, is_classroom: bool) -> None:
        self._executor, self._is_classroom = executor, is_classroom
        self.playing_count = 0

    @property
    def tick_seconds(self) -> float:
        """The minimum interval between two keyframes of a playing network."""
        seconds = self.playing_count / MAX_TOTAL_TICKS_PER_SECOND
        return min(max(MIN_TICK_SECONDS, seconds), MAX_TICK_SECONDS)

    @property
    def is_high_load(self) -> bool:
        return self._is_classroom and self.playing_count >= HIGH_LOAD_PLAYING_COUNT

    def get_keyframe_seconds(self, playback: Playback | None) -> float:
        """Keyframes within a slice are epoch ends, so they are at least an epoch apart."""
        epochs_per_second = (playback and playback.epochs_per_second) or math.inf
        return max(self.tick_seconds, min(1 / epochs_per_second, MAX_TICK_SECONDS))

    def get_ticks_per_slice(self, epochs_per_second: float, has_page_maps: bool) -> int:
        """Under load a slice covers several ticks, since its overhead exceeds its arithmetic.

        If the page computes the maps, it plays back the slice's keyframes, which are epoch ends.
        """
        slices_per_second = self.playing_count / self.tick_seconds
        tick_count = math.ceil(slices_per_second / MAX_TOTAL_SLICES_PER_SECOND)
        if has_page_maps and epochs_per_second * MAX_TICK_SECONDS >= 1:
            return min(max(1, tick_count), MAX_TICKS_PER_SLICE)
        return 1

    def get_seconds_until_slice(self, phase: int, last_slice_time: float, tick_count: int) -> float:
        """Networks with the same `phase` wake together, so that their slices share a task.

        A network whose last slice overran its interval joins the next phase that is due.
        """
        phase_seconds, now = self.tick_seconds / PHASES_PER_TICK, time.monotonic()
        last_index = math.floor(last_slice_time / phase_seconds + 0.1)
        next_index = last_index + 1 + (phase - last_index - 1) % (tick_count * PHASES_PER_TICK)
        return max(next_index, math.ceil(now / phase_seconds)) * phase_seconds - now

    def get_slice_seconds(self, has_subscribers: bool, tick_count: int) -> float:
        """Short enough that every playing network can have one slice in each tick."""
        executor = self._executor
        if executor.has_spare_worker and not (self._is_classroom or has_subscribers):
            seconds = LONG_SLICE_SECONDS
        else:
            tick_budget = TRAINING_WORKER_SHARE * executor.worker_count * MAX_TICK_SECONDS
            share = max(tick_budget / max(self.playing_count, 1), MIN_SLICE_SECONDS)
            seconds = min(SLICE_SECONDS, tick_count * share)
        return max(seconds, executor.min_slice_seconds)

    def get_sweep_slice_seconds(self) -> float:
        seconds = SLICE_SECONDS if self._is_classroom else SINGLE_USER_SWEEP_SLICE_SECONDS
        return max(seconds, self._executor.min_slice_seconds)

    def get_frame_interval(
        self, payload_bytes: int, run_bytes: int, is_animated_by_page: bool
    ) -> float:
        """The minimum seconds between two frames of a playing network."""
        if not self._is_classroom:
            return 0
        if is_animated_by_page and self.is_high_load:
            return ANIMATED_FRAME_INTERVAL_SECONDS
        frame_seconds = max(
            1 / MAX_TOTAL_FRAMES_PER_SECOND, payload_bytes / MAX_TOTAL_FRAME_BYTES_PER_SECOND
        )
        return max(self.playing_count * frame_seconds, FRAME_INTERVAL_PER_RUN_BYTE * run_bytes)
