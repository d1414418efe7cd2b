"""A slice's layer statistics and keyframes, which it collects without interrupting training."""

import numpy as np
import pytest

from app.domain.curve import POINT_LENGTH
from app.jobs import slices
from engine.analysis.layer_statistics import compute_layer_statistics
from engine.data.generators import generate_dataset
from engine.training.advance import replay
from tests.support.runs import create_run

MOONS = generate_dataset("moons", samples=46, noise=0.1)
STEPS_PER_EPOCH = 5
RUN = create_run(MOONS, (4, "relu"), (3, "tanh"), (1, "linear"), batch_size=5)


def test_statistics_are_those_of_each_measurement_epoch():
    statistics = slices.train_slice(RUN, MOONS, 21 * STEPS_PER_EPOCH).statistics
    epochs = [*range(1, 9), 10, 12, 14, 16, 20]
    assert list(statistics) == [epoch * STEPS_PER_EPOCH for epoch in epochs]
    for step, actual in statistics.items():
        expected = compute_layer_statistics(replay(RUN, MOONS, step), MOONS)
        np.testing.assert_allclose(actual, expected, rtol=1e-10)


@pytest.mark.parametrize("max_series_bytes", [0, 3 * RUN.parameters.nbytes, 10**6])
@pytest.mark.parametrize("step_counts", [[100], [5, 35, 60], [3, 1, 48, 48]])
def test_statistics_are_bit_identical_for_any_slices(monkeypatch, max_series_bytes, step_counts):
    expected = slices.train_slice(RUN, MOONS, 100).statistics
    monkeypatch.setattr(slices, "MAX_SERIES_BYTES", max_series_bytes)
    run, actual = RUN, {}
    for step_count in step_counts:
        result = slices.train_slice(run, MOONS, step_count)
        run, actual = result.run, actual | result.statistics
    np.testing.assert_equal(actual, expected)


@pytest.mark.parametrize(
    ("learning_rate", "until_loss", "stopped_by"), [(0.03, 0.07, "target"), (2, None, "diverged")]
)
def test_stopped_slice_has_nothing_from_later_steps(learning_rate, until_loss, stopped_by):
    run = create_run(MOONS, (1, "linear"), batch_size=5, learning_rate=learning_rate)
    result = slices.train_slice(run, MOONS, 2000, until_loss, keyframe_count=399)
    assert result.stopped_by == stopped_by
    assert max(result.statistics) <= result.run.step
    assert result.keyframes[:, 1].tolist() == list(range(1, result.run.epoch))
    for row in result.keyframes:
        assert row[POINT_LENGTH:].tolist() == replay(run, MOONS, int(row[0])).parameters.tolist()
