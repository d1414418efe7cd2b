import pytest

from engine.data.generators import GENERATORS
from tests.support.api import Network, parse_success


def get_architecture(summary):
    return [(layer["units"], layer["activation"]) for layer in summary["layers"]]


def test_empty_body_creates_the_default_network(api):
    response = api.post("/networks", json={})
    summary = response.json()
    assert response.status_code == 201
    assert get_architecture(summary) == [(4, "tanh"), (2, "tanh"), (1, "sigmoid")]
    assert (summary["status"], summary["step"], summary["epoch"]) == ("paused", 0, 0)
    assert (summary["training"]["batch_size"], summary["steps_per_epoch"]) == (10, 25)


@pytest.mark.parametrize("dataset", GENERATORS)
def test_each_preset_fits_its_data_without_diagnostics(api, dataset):
    entry = next(
        item for item in api.get("/catalogue").json()["datasets"] if item["dataset"] == dataset
    )
    network = api.create(data={"dataset": dataset}, **entry["preset"])
    summary = network.step(epochs=entry["epochs"])
    for step in range(0, summary["step"] + 1, summary["step"] // 10):
        assert network.get("/diagnosis", step=step)["notices"] == []
    if entry["classes"]:
        assert summary["train_accuracy" if entry["gate"] else "test_accuracy"] > 0.95
    else:
        # A jump can only be located to within the gap between two training samples.
        assert summary["test_loss"] < (0.03 if dataset == "steps_1d" else 0.005)
        assert summary["test_accuracy"] is None


def test_metrics_match_predictions(api):
    network = api.create(data={"dataset": "spirals3", "test_fraction": 0.2})
    summary, test = network.step(epochs=5), network.get("/data")["test"]
    labels = network.post("/predict", x=test["x"])["labels"]
    is_correct = [y[label] for label, y in zip(labels, test["y"], strict=True)]
    assert summary["test_accuracy"] == sum(is_correct) / 100
    assert summary["test_loss"] == pytest.approx(network.post("/trace", **test)["loss"])


def test_hyperparameter_edit_keeps_the_weights_and_is_recorded(api):
    network = api.create(training={"learning_rate": 0.05})
    network.step(epochs=50)
    weights = network.get_weights()
    summary = network.patch(training={"l2": 0.01})
    squares = sum(w * w for layer in weights for row in layer["W"] for w in row)
    assert network.get_weights() == weights
    assert (summary["epoch"], summary["training"]["learning_rate"]) == (50, 0.05)
    assert summary["penalty"] == pytest.approx(0.005 * squares)
    assert network.get("/history")["changes"] == [{"step": 1250, "changed": {"l2": 0.01}}]


def test_changing_the_optimizer_resets_its_state(api):
    network = api.create(training={"optimizer": "momentum", "batch_size": None})
    network.step(steps=5)
    network.patch(training={"optimizer": "adam"})
    reference = api.create(weights=network.get_weights(), training=network.get()["training"])
    network.step(steps=3), reference.step(steps=3)
    assert network.get_weights() == reference.get_weights()


def test_new_data_adapts_the_output_layer_and_merges_settings(api):
    network = api.create(data={"noise": 0.2})
    summary = network.patch(data={"dataset": "blobs3"})
    assert get_architecture(summary) == [(4, "tanh"), (2, "tanh"), (3, "softmax")]
    assert summary["data"]["generated"]["noise"] == 0.2
    summary = network.patch(data={"dataset": "hills"})
    assert (get_architecture(summary)[-1], summary["loss"]) == ((1, "linear"), "squared")


def test_restarts_are_undone_in_reverse_order(api):
    network = api.create(name="kept")
    network.step(epochs=3)
    weights, history = network.get_weights(), network.get("/history")
    assert network.patch(layers=[{"units": 1, "activation": "sigmoid"}])["step"] == 0
    network.patch(data={"dataset": "xor"})
    assert network.post("/undo")["data"]["generated"]["dataset"] == "circle"
    assert network.post("/undo")["epoch"] == 3
    assert (network.get_weights(), network.get("/history")) == (weights, history)
    assert api.post(f"{network.path}/undo").status_code == 409


def test_reset_reproduces_the_curve_and_a_new_seed_changes_the_weights(api):
    network = api.create(training={"optimizer": "adam"})
    first = network.get_weights()
    network.step(epochs=5)
    history = network.get("/history")
    assert network.post("/reset")["step"] == 0
    assert network.get_weights() == first
    network.step(epochs=5)
    assert network.get("/history") == history
    network.patch(seed=1)
    assert network.get_weights() != first


def test_weights_can_be_patched_and_replaced(api):
    network = api.create()
    weights = network.get_weights()
    weights[1]["W"][1][3], weights[0]["b"][2] = 0.1 + 0.2, -7
    network.patch("/weights", layer=2, unit=1, input=3, value=0.1 + 0.2)
    network.patch("/weights", layer=1, unit=2, value=-7)
    assert network.get_weights() == weights
    other = api.create(seed=5)
    assert api.put(f"{other.path}/weights", json={"weights": weights}).json()["weights"] == weights
    assert other.get()["train_loss"] == network.get()["train_loss"]


def test_adding_points_can_keep_the_weights(api):
    network = api.create(data={"points": [[0, 1], [2, 0]], "labels": [0, 1]})
    network.step(epochs=20)
    weights = network.get_weights()
    data = {"points": [[0, 1], [2, 0], [1, 1]], "labels": [0, 1, 1]}
    assert network.patch(data=data, keep_weights=True)["data"]["train_samples"] == 3
    assert network.get_weights() == weights
    assert network.patch(data={"features": ["x1*x2"]})["data"]["inputs"] == 1


def test_class_absent_from_a_batch_keeps_its_output(api):
    data = {"points": [[0, 1], [2, 0], [1, 1], [-1, 0]], "labels": [0, 1, 2, 3]}
    network = api.create(data=data, training={"batch_size": 1})
    network.step(steps=1)
    assert len(network.get("/deltas")["layers"][-1]["delta"]) == 4


def test_reads_do_not_affect_training(api):
    inspected, reference = api.create(), api.create()
    first = inspected.post("/trace", samples=[0, 3])
    inspected.get("/deltas"), inspected.get("/activations"), inspected.post("/predict", x=[[1, 2]])
    assert inspected.post("/trace", samples=[0, 3]) == first
    inspected.step(steps=7), reference.step(steps=7)
    assert inspected.get_weights() == reference.get_weights()


def test_network_can_be_renamed_listed_and_deleted(api):
    network = api.create()
    network.patch(name="西瓜 <b>'; --")
    assert api.get("/networks").json()[0]["name"] == "西瓜 <b>'; --"
    assert api.delete(network.path).status_code == 204
    assert api.get(network.path).status_code == 404
    assert network.id not in [item["id"] for item in api.get("/networks").json()]


def test_draft_is_stored_on_its_first_change(api):
    draft = Network(api, parse_success(api.post("/networks?draft=true", json={}))["id"])
    draft.get("/deltas")
    assert draft.id not in api.get("/networks").text
    draft.step()
    assert draft.id in api.get("/networks").text


def test_wide_and_deep_networks_are_accepted(api):
    output = [{"units": 1, "activation": "sigmoid"}]
    assert api.create(layers=[{"units": 1024}] * 3 + output).step()["parameters"] > 2_000_000
    assert len(api.create(layers=[{"units": 8}] * 31 + output).get("/deltas")["layers"]) == 32
