"""Each diagnostic is reported for a network with its fault. test_networks.py has the converse."""

import numpy as np
import pytest

from tests.support.api import Network

OUTPUT_LAYER = {"units": 1, "activation": "sigmoid"}


def build_layers(depth, units, activation):
    return [{"units": units, "activation": activation}] * depth + [OUTPUT_LAYER]


def get_diagnostics(network):
    return {diagnostic["fault"]: diagnostic for diagnostic in network.get("/diagnosis")["notices"]}


def apply_remedy(network, diagnostic, epochs):
    network.post("/rewind", step=diagnostic["since_step"])
    network.patch(**diagnostic["changes"])
    return network.step(epochs=epochs)


FAULTY_NETWORKS = {
    "dead_relus": (50, {"layers": build_layers(2, 8, "relu"), "training": {"learning_rate": 3}}),
    "saturation": (50, {"training": {"learning_rate": 10}}),
    "vanishing_delta": (20, {"layers": build_layers(6, 4, "sigmoid")}),
    "exploding_delta": (
        1,
        {
            "layers": build_layers(9, 200, "sine"),
            "init": "uniform",
            "training": {"learning_rate": 1e-9},
        },
    ),
    "identical_neurons": (20, {"layers": build_layers(1, 4, "sigmoid"), "init": "zeros"}),
    "high_rate": (50, {"training": {"learning_rate": 10}}),
    "overfitting": (
        1000,
        {
            "data": {"samples": 100, "noise": 0.5},
            "layers": build_layers(3, 8, "tanh"),
            "training": {"optimizer": "adam", "learning_rate": 0.01},
        },
    ),
}


@pytest.mark.parametrize("fault", FAULTY_NETWORKS)
def test_fault_is_diagnosed(api, fault):
    epochs, body = FAULTY_NETWORKS[fault]
    network = api.create(**body)
    summary = network.step(epochs=epochs)
    diagnostic = get_diagnostics(network)[fault]
    assert 0 <= diagnostic["since_step"] < summary["step"]
    assert "{" not in diagnostic["message"]
    assert diagnostic["remedy"].endswith(".")


XOR = {"data": {"dataset": "xor_gate"}, "training": {"learning_rate": 1, "batch_size": None}}
STALLED_NETWORKS = {
    **{
        fault: FAULTY_NETWORKS[fault][1]
        for fault in ("dead_relus", "saturation", "vanishing_delta")
    },
    "exploding δ": FAULTY_NETWORKS["exploding_delta"][1]
    | {"layers": build_layers(9, 64, "sine"), "init": "he"},
    "zeros": {"init": "zeros"},
    "one zero neuron": {"init": "zeros", "layers": build_layers(1, 1, "tanh")},
    "four sigmoid layers": {"layers": build_layers(4, 4, "sigmoid")},
    "linear": {"layers": build_layers(1, 4, "linear")},
    "xor by one neuron": XOR | {"layers": [OUTPUT_LAYER]},
    "rate 0": {"training": {"learning_rate": 0}},
    "tiny rate": {"training": {"learning_rate": 1e-5}},
    "adam at 1": {"training": {"optimizer": "adam", "learning_rate": 1}},
    "momentum at 1": {"training": {"optimizer": "momentum", "learning_rate": 1}},
    "sigmoid output for regression": {
        "data": {"dataset": "slope"},
        "layers": build_layers(1, 4, "tanh"),
    },
    "l2": {"training": {"l2": 1}},
    "l1": {"training": {"l1": 0.1}},
    "diverged": {"data": {"dataset": "slope"}, "training": {"learning_rate": 3}},
}


@pytest.mark.parametrize("body", STALLED_NETWORKS.values(), ids=STALLED_NETWORKS)
def test_remedy_makes_a_stalled_run_converge(api, body):
    network, epochs = api.create(**body), 300 if "xor_gate" in str(body) else 60
    before = network.step(epochs=epochs)
    diagnostics = get_diagnostics(network).values()
    assert diagnostics
    for diagnostic in {
        str(diagnostic["changes"]): diagnostic for diagnostic in diagnostics
    }.values():
        fork = Network(api, network.post("/fork")["id"])
        after = apply_remedy(fork, diagnostic, epochs)
        assert after["train_loss"] < min(0.1, before["train_loss"] / 4), diagnostic
        diagnosis = fork.get("/diagnosis")
        assert (diagnosis["notices"], diagnosis["progress"]) == ([], "fitted")


def test_dead_output_remedy_changes_the_activation(api):
    network = api.create(layers=[{"units": 4}, {"units": 1, "activation": "relu"}], loss="squared")
    network.patch("/weights", layer=2, unit=0, value=-4)
    assert network.step(epochs=20)["train_accuracy"] == 0.5
    assert (
        apply_remedy(network, get_diagnostics(network)["dead_relus"], 100)["train_accuracy"] > 0.95
    )


def test_vanishing_delta_remedy_works_on_mnist(api):
    layers = [*build_layers(4, 30, "sigmoid")[:-1], {"units": 10, "activation": "softmax"}]
    network = api.create(data={"dataset": "mnist"}, layers=layers, training={"learning_rate": 0.1})
    assert network.step(epochs=3)["test_accuracy"] < 0.15
    assert (
        apply_remedy(network, get_diagnostics(network)["vanishing_delta"], 3)["test_accuracy"]
        > 0.85
    )


@pytest.mark.parametrize(("optimizer", "rate"), [("sgd", 0.03), ("adam", 0.01)])
def test_dead_relu_remedy_rewinds_to_the_last_healthy_step(api, optimizer, rate):
    training = {"optimizer": optimizer, "learning_rate": rate}
    network = api.create(
        data={"dataset": "spiral"}, layers=build_layers(3, 8, "relu"), training=training
    )
    trained = network.step(epochs=600)
    reference = Network(api, network.post("/fork")["id"])
    reference.step(epochs=100)
    network.patch(training={"learning_rate": 1})
    assert network.step(epochs=100)["test_accuracy"] < 0.6
    diagnostic = get_diagnostics(network)["dead_relus"]
    assert diagnostic["since_step"] == trained["step"]
    assert f"to {rate}." in diagnostic["remedy"]
    apply_remedy(network, diagnostic, 100)
    assert network.get_weights() == reference.get_weights()
    assert network.get()["test_accuracy"] > 0.85


def test_overfitting_remedy_lowers_the_test_loss(api):
    epochs, body = FAULTY_NETWORKS["overfitting"]
    network = api.create(**body)
    before = network.step(epochs=epochs)
    after = apply_remedy(network, get_diagnostics(network)["overfitting"], epochs)
    assert (after["test_loss"] < before["test_loss"] / 2, get_diagnostics(network)) == (True, {})


def test_generalization_gap_closes_with_more_samples(api):
    network = api.create(data={"dataset": "mnist", "test_fraction": 0.85})
    summary = network.step(epochs=30)
    accuracy_difference = summary["train_accuracy"] - summary["test_accuracy"]
    assert get_diagnostics(network)["generalization_gap"]["amount"] == pytest.approx(
        accuracy_difference
    )
    network.patch(data={"test_fraction": 0.2})
    assert network.step(epochs=15)["test_accuracy"] > summary["test_accuracy"]
    assert get_diagnostics(network) == {}


def test_unscaled_inputs_are_diagnosed(api):
    x, y = np.linspace(100, 900, 20)[:, None], [[n // 10] for n in range(20)]
    scaled = api.create(data={"x": ((x - x.mean()) / x.std()).tolist(), "y": y})
    network = api.create(data={"x": x.tolist(), "y": y})
    network.step(epochs=200), scaled.step(epochs=200)
    assert {diagnostic["remedy"][:20] for diagnostic in get_diagnostics(network).values()} == {
        "The inputs are large"
    }
    assert scaled.get("/diagnosis")["progress"] == "fitted"


def test_untrained_network_has_progress_early(api):
    assert api.create().get("/diagnosis")["progress"] == "early"


def test_high_rate_is_dated_to_the_rate_change(api):
    network = api.create()
    network.step(epochs=15)
    network.patch(training={"learning_rate": 30})
    network.step(epochs=40)
    assert 350 <= get_diagnostics(network)["high_rate"]["since_step"] <= 450


def test_dead_relus_are_dated_to_their_onset(api):
    network = api.create(layers=build_layers(1, 3, "relu"))
    network.step(epochs=8)
    for unit in range(2):
        network.patch("/weights", layer=1, unit=unit, value=-100)
    network.step(epochs=6)
    diagnostic = get_diagnostics(network)["dead_relus"]
    assert (diagnostic["layer"], diagnostic["amount"]) == (1, pytest.approx(2 / 3))
    assert diagnostic["since_step"] <= 8 * 25
    assert network.get("/diagnosis", step=diagnostic["since_step"] - 1)["notices"] == []
    apply_remedy(network, diagnostic, epochs=50)
    assert get_diagnostics(network) == {}


def test_overfitting_is_dated_to_the_best_test_loss(api):
    epochs, body = FAULTY_NETWORKS["overfitting"]
    network = api.create(**body)
    network.step(epochs=epochs)
    best = min(network.get("/history")["points"], key=lambda point: point["test_loss"])
    assert get_diagnostics(network)["overfitting"]["since_step"] == best["step"]


def test_delta_sizes_match_a_trace(api):
    network = api.create()
    network.step(epochs=40)
    diagnosis = network.get("/diagnosis")
    trace = network.post("/trace?step=250", samples=list(range(250)))
    expected = [np.sqrt(np.mean(np.square(layer["delta"]))) for layer in trace["layers"]]
    step_index = diagnosis["steps"].index(250)
    assert [sizes[step_index] for sizes in diagnosis["delta_sizes"]] == pytest.approx(expected)
    assert diagnosis["steps"][-1] == 1000
