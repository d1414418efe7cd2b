"""The reference networks give the same numbers on both hosts."""

import numpy as np
import pytest

from tests.app.test_reference import (  # noqa: F401 - collected here for each host
    test_every_quantity_matches_the_reference_values,
    test_published_figures_are_reproduced,
)
from tests.app.test_training_options import EVERY_OPTION
from tests.support.api import parse_success

HIDDEN_ACTIVATIONS = (
    "sigmoid",
    "tanh",
    "relu",
    "linear",
    "gaussian",
    "leaky_relu",
    "softplus",
    "sine",
    "elu",
    "gelu",
    "silu",
)


def create_body(dataset, output_layer, optimizer, dtype="float64", **training):
    hidden_layers = [
        {"units": 3 + index, "activation": name} for index, name in enumerate(HIDDEN_ACTIVATIONS)
    ]
    training = {"optimizer": optimizer, "learning_rate": 0.01, **training}
    return {
        "data": {"dataset": dataset},
        "layers": [*hidden_layers, output_layer],
        "training": training,
        "dtype": dtype,
    }


@pytest.mark.parametrize(
    ("body", "tolerance"),
    [
        ({}, 1e-11),
        (create_body("moons", {"units": 1, "activation": "sigmoid"}, "momentum", l2=0.01), 1e-9),
        (
            create_body(
                "iris", {"units": 3, "activation": "softmax"}, "adam", batch_size=7, l1=1e-3
            ),
            1e-7,
        ),
        (EVERY_OPTION, 1e-9),
        ({"data": {"dataset": "digits"}}, 1e-3),
        ({"data": {"dataset": "mnist"}, "training": {"learning_rate": 0.05}}, 1e-3),
    ],
    ids=["default", "momentum", "adam", "every-option", "digits", "mnist"],
)
def test_training_gives_the_same_run_on_both_hosts(server_process, shared_profile, body, tolerance):
    """The server trains on the Numba executor, and the site on the TypeScript one."""
    expected, actual = (host.api.create(**body) for host in (server_process, shared_profile))
    expected_summary, actual_summary = (network.step(epochs=3) for network in (expected, actual))
    for name in ("step", "train_loss", "test_loss", "train_accuracy", "test_accuracy", "penalty"):
        assert actual_summary[name] == pytest.approx(expected_summary[name], rel=tolerance)
    for layers in zip(actual.get_weights(), expected.get_weights(), strict=True):
        np.testing.assert_allclose(*(layer["W"] for layer in layers), atol=tolerance)


def test_site_gives_the_same_bits_when_sliced_or_rewound(shared_profile):
    whole, sliced = shared_profile.api.create(), shared_profile.api.create()
    whole.step(steps=5_000)
    for step_count in (1, 32, 1_200):
        sliced.step(steps=step_count)
    assert sliced.get_weights() == whole.get_weights(step=1_233)


def test_export_moves_between_the_hosts(server_process, shared_profile):
    network = shared_profile.api.create(training={"optimizer": "adam"})
    network.step(epochs=20)
    original = export = network.get("/export")
    for host in (server_process, shared_profile):
        network_id = parse_success(host.api.post("/imports", json=export))["id"]
        export = parse_success(host.api.get(f"/networks/{network_id}/export"))
        assert export == original


@pytest.mark.parametrize("export_format", ["onnx", "numpy", "pytorch", "csv"])
def test_both_hosts_export_the_same_file(server_process, shared_profile, export_format):
    export = server_process.api.create(data={"dataset": "penguins"}).get("/export")
    files = []
    for api in (server_process.api, shared_profile.api):
        network_id = parse_success(api.post("/imports", json=export))["id"]
        response = api.get(f"/networks/{network_id}/export", params={"format": export_format})
        files.append(response.raise_for_status().content)
    assert files[0] == files[1]
