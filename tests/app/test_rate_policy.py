"""`RatePolicy` bounds the rate of slices, and keeps enough keyframes, for any size of class."""

import pytest

from app.schemas.training import Playback
from app.services.rate_policy import RatePolicy
from app.workers.inline import InlineJobExecutor


def create_policy(playing_count):
    policy = RatePolicy(InlineJobExecutor(), is_classroom=True)
    policy.playing_count = playing_count
    return policy


@pytest.mark.parametrize("playing_count", [1, 10, 42, 75, 100, 200])
def test_class_at_30_epochs_per_second_needs_under_600_slices_per_second(playing_count):
    policy = create_policy(playing_count)
    slice_interval = policy.get_ticks_per_slice(30, has_page_maps=True) * policy.tick_seconds
    assert playing_count / slice_interval < 600
    assert 15 < 1 / policy.get_keyframe_seconds(Playback(epochs_per_second=30)) <= 30


def test_slow_or_large_network_has_a_slice_in_every_tick():
    policy = create_policy(100)
    assert policy.get_ticks_per_slice(3, has_page_maps=True) == 1
    assert policy.get_ticks_per_slice(30, has_page_maps=False) == 1
