import numpy as np
import pytest

from engine.training.optimizers import OPTIMIZERS


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize("dtype", ["float64", "float32"])
def test_next_update_equals_the_next_step(api, optimizer, dtype):
    training = {"optimizer": optimizer, "batch_size": 7, "l2": 0.01, "l1": 0.001}
    network = api.create(data={"dataset": "spirals3"}, training=training, dtype=dtype)
    network.step(steps=34)
    for batch_size in (7, 5, 7):  # The epoch's last batch is short.
        result = network.post("/microscope", samples=[0])
        batch, update = result["next_batch"], result["next_update"]
        assert len(batch) == batch_size
        assert update["loss_before"] == network.post("/trace", samples=batch)["loss"]
        network.step()
        assert network.get_weights() == update["weights_after"]
        assert update["loss_after"] == network.post("/trace", samples=batch)["loss"]


def test_single_sample_update_equals_a_step_on_that_sample(api):
    sample, training = {"x": [[0.3, -1]], "y": [[1]]}, {"l2": 0.1}
    network = api.create(training=training)
    reference = api.create(
        data=sample,
        layers=network.get()["layers"],
        weights=network.get_weights(),
        training=training,
    )
    reference.step()
    update = network.post("/microscope", **sample)["update"]
    for layer, expected in zip(update["weights_after"], reference.get_weights(), strict=True):
        for name in ("W", "b"):  # Training's executor may round the last bit differently.
            np.testing.assert_allclose(layer[name], expected[name], rtol=1e-14)


def test_intermediate_values_are_consistent(api):
    network = api.create(training={"l2": 0.1})
    result, weights = network.post("/microscope", samples=[3]), network.get_weights()
    first, second, output = result["layers"]
    np.testing.assert_allclose(first["slope"], 1 / np.cosh(first["z"]) ** 2)
    np.testing.assert_allclose(first["dL_da"], np.array(second["delta"]) @ weights[1]["W"])
    assert output["dL_da"] is None
    np.testing.assert_allclose(
        result["update"]["penalty_gradient"][0]["W"], 0.1 * np.array(weights[0]["W"])
    )


@pytest.mark.parametrize(
    ("name", "truth_table"),
    [
        ("ng_and", [0, 0, 0, 1]),
        ("ng_or", [0, 1, 1, 1]),
        ("ng_not", [1, 0]),
        ("ng_xnor", [1, 0, 0, 1]),
    ],
)
def test_logic_gate_examples_match_their_truth_tables(api, name, truth_table):
    network = api.create(**api.get("/catalogue").json()["examples"][name])
    outputs = network.post("/predict", x=network.get("/data")["train"]["x"])["outputs"]
    assert np.ravel(outputs) == pytest.approx(truth_table, abs=1e-4)
    assert network.get("/diagnosis")["notices"] == []
