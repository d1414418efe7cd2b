"""The maps that the page computes from the forward graph, compared with /predict."""

import numpy as np
import pytest
from playwright.sync_api import expect

from app.services.frames import FrameStream
from app.services.rate_policy import MAX_TICK_SECONDS, RatePolicy
from engine.data.features import FEATURES, compute_features
from engine.data.plane import EXTENT
from engine.nn.activations import ACTIVATIONS
from tests.support.api import Network
from tests.support.in_process import InProcessServer
from tests.support.page import get_button, parse_number, read_canvas, read_number
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess

# The plane is the opaque square of the canvas. Its colours are read at fractions of its side.
READ_COLORS_SCRIPT = """(canvas, fractions) => {
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
    const isOpaque = (_, index) => index % 4 === 3 && data[index] === 255;
    const [first, last] = [data.findIndex(isOpaque) >> 2, data.findLastIndex(isOpaque) >> 2];
    const interpolate = (low, high, fraction) => Math.round(low + fraction * (high - low));
    return fractions.map(([x, y]) => {
        const column = interpolate(first % width, last % width, x);
        const row = interpolate(Math.floor(first / width), Math.floor(last / width), y);
        return [0, 1, 2].map((channel) => data[4 * (row * width + column) + channel] ?? 0);
    });
}"""
# Resolves with the first `count` steps that the page shows, each with its decision map.
RECORD_MAPS_SCRIPT = """(count) => new Promise((resolve) => {
    const [step, canvas] = ["step", "decision-map"].map((id) => document.getElementById(id));
    const maps = new Map();
    const record = () => {
        maps.set(step.textContent, canvas.toDataURL());
        if (maps.size > count) resolve([...maps].slice(0, count));
        else requestAnimationFrame(record);
    };
    record();
})"""
FRACTIONS = np.mgrid[2:31:2, 2:31:2].reshape(2, -1).T / 32


def create_network(api, dataset, output, activation="tanh", features=("x1", "x2")):
    layers = [{"units": 5, "activation": activation}, output]
    return api.create(data={"dataset": dataset, "features": features}, layers=layers)


def predict_outputs(network):
    points = (2 * FRACTIONS - 1) * (EXTENT, -EXTENT)
    x = compute_features(points, network.get()["data"]["features"])
    return np.array(network.post("/predict", x=x.tolist())["outputs"])


def read_colors(canvas):
    return np.array(canvas.evaluate(READ_COLORS_SCRIPT, FRACTIONS.tolist()), float)


def assert_colors_follow(canvas, values, groups):
    """Within a group, which is one colour ramp, red minus blue is linear in `values`."""

    def is_linear():
        tint = read_colors(canvas) @ (1, 0, -1)
        columns = [(groups == group) * term for group in set(groups) for term in (1, values)]
        design = np.column_stack(columns).astype(float)
        errors = np.abs(design @ np.linalg.lstsq(design, tint)[0] - tint)
        # The boundary's line covers some points, and each is read up to a pixel off.
        return np.ptp(tint) > 20 and np.median(errors) < 2 and np.quantile(errors, 0.9) < 10

    wait_until(is_linear)


def assert_map_matches(page, network):
    outputs, canvas = predict_outputs(network), page.locator("#decision-map")
    if outputs.shape[1] == 1:
        outputs = np.column_stack([1 - outputs, outputs])
    second, first = np.sort(outputs)[:, -2:].T
    assert_colors_follow(canvas, first - second, outputs.argmax(axis=1))


SIGMOID_OUTPUT = {"units": 1, "activation": "sigmoid"}


@pytest.mark.parametrize("output", [SIGMOID_OUTPUT, {"units": 3, "activation": "softmax"}])
def test_map_has_the_colors_of_the_servers_map_of_the_same_function(open_page, api, output):
    """Units whose weights are all 0 make a copy too large for the page to compute."""
    small = create_network(api, "moons" if output["units"] == 1 else "spirals3", output)
    summary, (hidden, last) = small.step(steps=300), small.get_weights()
    large = api.create(
        data=summary["data"]["generated"],
        layers=[{"units": 65}, output],
        weights=[
            {"W": hidden["W"] + [[0, 0]] * 60, "b": hidden["b"] + [0] * 60},
            {"W": [row + [0] * 60 for row in last["W"]], "b": last["b"]},
        ],
    )
    first, second = (
        open_page(f"?network={network.id}").locator("#decision-map") for network in (small, large)
    )
    wait_until(lambda: np.ptp(read_colors(first)) > 50)
    wait_until(lambda: np.abs(read_colors(first) - read_colors(second)).max() <= 1)


@pytest.mark.parametrize(
    "activation",
    [
        pytest.param(name, marks=[] if name == "relu" else pytest.mark.slow)
        for name in ACTIVATIONS
        if name != "softmax"
    ],
)
def test_binary_map_matches_predictions(open_page, api, activation):
    network = create_network(api, "moons", SIGMOID_OUTPUT, activation)
    network.step(steps=100)
    assert_map_matches(open_page(f"?network={network.id}"), network)


def test_three_class_map_with_every_feature_matches_predictions(open_page, api):
    output = {"units": 3, "activation": "softmax"}
    network = create_network(api, "blobs3", output, features=list(FEATURES))
    network.step(steps=30)
    assert_map_matches(open_page(f"?network={network.id}"), network)


def test_regression_map_matches_predictions(open_page, api):
    network = create_network(api, "slope", {"units": 1, "activation": "linear"})
    network.step(steps=100)
    canvas = open_page(f"?network={network.id}").locator("#decision-map")
    values = predict_outputs(network)[:, 0]
    assert_colors_follow(canvas, values, values > 0)


def test_map_matches_predictions_after_pause_and_reload(open_page, api):
    network = create_network(api, "moons", SIGMOID_OUTPUT)
    page = open_page(f"?network={network.id}")
    get_button(page, "Play").click()
    wait_until(lambda: read_number(page, "#step") > 200)
    get_button(page, "Pause").click()
    expect(get_button(page, "Play")).to_be_visible()
    assert_map_matches(page, network)
    assert read_number(page, "#step") == network.get()["step"]
    paused_image = read_canvas(page, ".tile canvas >> nth=-1")
    page.reload()
    assert_map_matches(page, network)
    assert read_canvas(page, ".tile canvas >> nth=-1") == paused_image


def test_keyframes_within_a_slice_are_drawn_in_order(open_page, tmp_path, monkeypatch):
    """As under a class's load, a slice covers several ticks and no frame follows the first."""
    slice_end_steps, build_progress = set(), FrameStream._build_progress

    def record_slice_end(stream, subscription):
        slice_end_steps.add(subscription.session.experiment.run.step)
        return build_progress(stream, subscription)

    monkeypatch.setattr(FrameStream, "_build_progress", record_slice_end)
    monkeypatch.setattr(RatePolicy, "get_frame_interval", lambda *_: 3600)
    monkeypatch.setattr(RatePolicy, "get_ticks_per_slice", lambda *_: 6)
    monkeypatch.setattr(RatePolicy, "tick_seconds", MAX_TICK_SECONDS)
    with InProcessServer(tmp_path) as server:
        network = create_network(server.api, "spiral", SIGMOID_OUTPUT)
        page = open_page(f"?network={network.id}", site=server)
        network.post("/play", epochs_per_second=30)
        wait_until(lambda: len(slice_end_steps) > 1)
        labels, images = zip(*page.evaluate(RECORD_MAPS_SCRIPT, 18), strict=True)
        steps = list(map(parse_number, labels))
        assert steps == sorted(steps)
        # More maps than slices, so some were drawn from the parameters of a keyframe.
        assert len(set(images)) > len(slice_end_steps.intersection(steps)) + 2
        paused_step = network.post("/pause")["step"]
        wait_until(lambda: read_number(page, "#step") == paused_step)
        assert_map_matches(page, network)
        page.close()


@pytest.mark.server_only
def test_map_matches_predictions_after_reconnection(open_page, tmp_path):
    with ServerProcess(tmp_path) as first:
        network = create_network(first.api, "moons", SIGMOID_OUTPUT)
        page = open_page(f"?network={network.id}", site=first, expected_errors=["WebSocket"])
    with ServerProcess(tmp_path, port=first.port) as second:
        network = Network(second.api, network.id)
        network.patch(layers=[{"units": 3, "activation": "relu"}, SIGMOID_OUTPUT])
        network.step(steps=100)
        expect(page.locator("#step")).to_have_text("100", timeout=15_000)
        assert_map_matches(page, network)
        page.close()
