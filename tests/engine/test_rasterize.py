import numpy as np
import pytest

from app.jobs.building import build_initial_state
from app.schemas.networks import NetworkSpec
from engine.data.rasterize import rasterize_strokes
from engine.training.advance import replay
from engine.training.trace import predict


def build_arc(x, y, x_radius, y_radius, start, end):
    angles = np.linspace(start, end, 20) * 2 * np.pi
    return np.column_stack([x + x_radius * np.cos(angles), y - y_radius * np.sin(angles)]).tolist()


DIGIT_STROKES = [
    [build_arc(5, 5, 3, 5, 0, 1)],
    [[[5, 0], [5, 10]]],
    [[*build_arc(5, 2.5, 3, 2.5, 0.45, -0.1), [2, 10], [9, 10]]],
    [build_arc(5, 2.5, 3, 2.5, 0.4, -0.25) + build_arc(5, 7.5, 3.3, 2.5, 0.25, -0.4)],
    [[[3, 0], [1.5, 6], [9, 6]], [[7, 1], [6.5, 10]]],
    [[[8, 0], [3, 0], *build_arc(5, 7, 3.2, 3, 0.35, -0.4)]],
    [[[6.5, 0], [3.5, 3], *build_arc(5, 7.5, 2.7, 2.5, 0.5, 1.5)]],
    [[[1.5, 0], [8, 0], [4, 10]]],
    [build_arc(5, 2.3, 2.4, 2.3, 0, 1), build_arc(5, 7.3, 2.8, 2.7, 0, 1)],
    [[*build_arc(5, 2.5, 2.7, 2.5, 0, 1), [7, 10]]],
]


def rasterize_digit(digit, side, scale=1.0, shift=0.0):
    return rasterize_strokes(
        [np.array(stroke) * scale + shift for stroke in DIGIT_STROKES[digit]], side
    )


@pytest.mark.parametrize("side", [8, 28])
def test_image_is_invariant_to_scale_and_translation(side):
    np.testing.assert_allclose(
        rasterize_digit(2, side), rasterize_digit(2, side, 40, 300), atol=1e-9
    )
    assert 0 < rasterize_strokes([np.array([[5.0, 5.0]])], side).sum() < side


def test_mnist_digit_is_20_pixels_high_and_centered_on_its_mass():
    image = rasterize_digit(7, 28).reshape(28, 28)
    assert np.count_nonzero(image.max(axis=1) > 0.5) in (19, 20, 21)
    assert image.sum(axis=1) @ np.arange(28) / image.sum() == pytest.approx(14, abs=0.1)


@pytest.mark.parametrize("name", ["digits", "mnist"])
def test_trained_network_classifies_rasterized_digits(name):
    context = build_initial_state(NetworkSpec(data={"dataset": name})).context
    data = context.data
    images = np.array([rasterize_digit(digit, data.image_side) for digit in range(10)])
    assert images.mean() == pytest.approx(data.x.mean(), rel=0.2)
    predictions = predict(replay(context.run, data, 4000), images).argmax(axis=1)
    assert np.count_nonzero(predictions == np.arange(10)) >= 8, predictions
