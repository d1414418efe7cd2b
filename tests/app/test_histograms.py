import numpy as np
import pytest

LAYERS = [{"units": 7, "activation": "relu"}, {"units": 5}, {"units": 1, "activation": "sigmoid"}]


@pytest.mark.parametrize("has_shared_range", [False, True])
def test_histograms_are_those_of_the_traced_values(api, has_shared_range):
    network = api.create(layers=LAYERS, data={"samples": 80})
    network.step(steps=20)
    histograms = network.get("/histograms", shared_range=has_shared_range, step=6)
    trace = api.post(f"{network.path}/trace?step=6", json={"split": "train"}).json()["layers"]
    assert histograms["samples"] == 40
    for actual, layer, weights in zip(
        histograms["layers"], trace, network.get_weights(step=6), strict=True
    ):
        for name, histogram in actual.items():
            values = np.array((layer | weights)[name])
            assert histogram["counts"] == np.histogram(values, histogram["edges"])[0].tolist()
            assert sum(histogram["counts"]) == values.size
            assert histogram["mean"] == pytest.approx(values.mean())
            assert histogram["variance"] == pytest.approx(values.var())
    edges = {tuple(layer["z"]["edges"]) for layer in histograms["layers"]}
    assert len(edges) == (1 if has_shared_range else 3)


@pytest.mark.parametrize("scale", [0, 1e-30, 30])
def test_extreme_initializations_have_histograms(api, scale):
    layers = [{"units": 4, "activation": "relu"}] * 12 + LAYERS[-1:]
    network = api.create(layers=layers, init="normal", init_scale=scale)
    for layer in network.get("/histograms")["layers"][:-1]:
        assert sum(layer["delta"]["counts"]) == 4 * 250


def test_equal_values_have_no_variance(api):
    network = api.create(init="zeros")
    network.step(steps=37)
    assert network.get("/histograms")["layers"][-1]["z"]["variance"] == 0


def test_consecutive_scales_are_one_level_of_undo(api):
    network = api.create()
    network.step(steps=3)
    for scale in (0.1, 0.2, 0.4):
        network.patch(init="normal", init_scale=scale)
    assert network.get_weights() == api.create(init="normal", init_scale=0.4).get_weights()
    network.patch(seed=9)
    assert network.post("/undo")["init_scale"] == 0.4
    assert network.post("/undo")["step"] == 3


def test_large_network_is_measured_on_some_of_the_samples(api):
    histograms = api.create(data={"dataset": "mnist"}).get("/histograms")
    assert 100 < histograms["samples"] < 4_000
    assert sum(histograms["layers"][0]["z"]["counts"]) == 64 * histograms["samples"]
