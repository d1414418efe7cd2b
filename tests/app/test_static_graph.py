import numpy as np
import pytest

from app.jobs.labs import static_graph
from app.jobs.labs.step_graph import list_step_values
from engine.hyperparameters import TrainingConfig
from engine.nn.activations import ACTIVATIONS
from engine.nn.network import Layer, Network
from engine.training.loop import compile_training
from engine.training.optimizers import OPTIMIZERS
from engine.training.run import Run


def create_network(api, *hidden_widths):
    layers = [{"units": units, "activation": "tanh"} for units in hidden_widths]
    return api.create(layers=[*layers, {"units": 1, "activation": "sigmoid"}])


@pytest.mark.parametrize("layer_count", [1, 3, 5, 32])
def test_each_layer_has_three_matrix_products_except_the_first(api, layer_count):
    values = create_network(api, *[3] * (layer_count - 1)).get("/static-graph")["values"]
    phases = [value["phase"] for value in values if value["primitive"] == "matmul"]
    assert phases == ["forward"] * layer_count + ["backward"] * (2 * layer_count - 1)
    assert all(source < index for index, value in enumerate(values) for source in value["inputs"])


def test_symbols_shapes_and_edges_match_the_equations(api):
    graph = create_network(api, 4, 3).get("/static-graph")
    values, batch_size = graph["values"], graph["batch_size"]
    names = [f"{value['symbol']}{value['layer'] or ''}" for value in values]
    shapes = {name: value["shape"] for name, value in zip(names, values, strict=True)}
    for layer, (inputs, units) in enumerate([(2, 4), (4, 3), (3, 1)], 1):
        assert shapes[f"W{layer}"] == shapes[f"dW{layer}"] == [units, inputs]
        assert shapes[f"b{layer}"] == shapes[f"db{layer}"] == [units, 1]
        assert shapes[f"z{layer}"] == shapes[f"δ{layer}"] == [units, batch_size]
    assert shapes["θ′"] == [12 + 15 + 4]
    products = [
        " ".join(
            names[source] + "ᵀ" * is_transposed
            for source, is_transposed in zip(value["inputs"], value["transposed"], strict=True)
        )
        for value in values
        if value["primitive"] == "matmul"
    ]
    assert products[:3] == ["W1 x", "W2 a1", "W3 a2"]
    assert products[3:] == ["δ3 a2ᵀ", "W3ᵀ δ3", "δ2 a1ᵀ", "W2ᵀ δ2", "δ1 xᵀ"]


@pytest.mark.parametrize("batch_size", [1, 7])
@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_operations_are_those_of_the_training_program(activation, optimizer, batch_size):
    hidden = Layer(1, "tanh" if activation == "softmax" else activation)
    network = Network(2, (hidden, Layer(3, activation)), "squared")
    config = TrainingConfig(optimizer, l2=0.1, l1=0.1)
    run = Run.create(network, config, 0, np.zeros(network.parameter_count))
    program = compile_training(network, config, frozenset({batch_size}), (0, 0)).program
    expected = [operation.primitive for operation in program.functions[0]]
    actual = [value.primitive for value in list_step_values(run, batch_size) if value.phase]
    assert sorted(name for name in actual if name != "concatenate") == sorted(
        name for name in expected if name not in ("copy", "take")
    )


def test_measurement_does_not_change_the_network(api):
    network = api.create()
    network.post("/step", steps=3)
    before = network.get(), network.get("/weights")
    network.get("/static-graph")
    assert (network.get(), network.get("/weights")) == before


def test_diverged_network_has_a_graph(api):
    network = api.create(
        data={"x": [[1e6]], "y": [[0]]},
        layers=[{"units": 1, "activation": "linear"}],
        loss="squared",
    )
    api.post(f"/networks/{network.get()['id']}/step", json={"steps": 200})
    assert network.get()["status"] == "diverged"
    assert network.get("/static-graph")["values"][-1]["symbol"] == "θ′"


def test_batch_is_reduced_to_bound_the_time(api, monkeypatch):
    monkeypatch.setattr(static_graph, "MAX_PASS_SECONDS", 0)
    graph = api.create().get("/static-graph")
    assert graph["batch_size"] == 1 < graph["training_batch_size"]
