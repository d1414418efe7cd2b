import _thread
import threading

import numpy as np
import pytest

import glassnet
from app import limits
from glassnet import progress
from tests.support.numpy_training import (
    compute_activations,
    compute_gradients,
    create_samples,
    create_weights,
)
from tests.support.polling import wait_until
from tests.support.sample_table import build_sample_csv


def create_sigmoid_network(client, weights, **data):
    layers = [{"units": len(b), "activation": "sigmoid"} for _, b in weights]
    return client.create_network(layers=layers, weights=weights, loss="squared", data=data)


@pytest.mark.parametrize("sample_count", [1, 3, 2_000], ids=["one", "json", "npz"])
def test_arrays_go_in_and_come_out(client, sample_count):
    weights, (x, y) = create_weights([2, 3, 1]), create_samples(sample_count)
    network = create_sigmoid_network(client, weights, x=x, y=y.ravel())
    trace, activations = network.trace(x, y), compute_activations(weights, x)
    for layer, a, (dW, db) in zip(
        trace.layers, activations[1:], compute_gradients(weights, x, y), strict=True
    ):
        for actual, expected in [(layer.a, a), (layer.dW, dW), (layer.db, db)]:
            np.testing.assert_allclose(actual, expected, rtol=1e-10, strict=True)
    np.testing.assert_allclose(network.predict(np.asfortranarray(x)), activations[-1], strict=True)
    np.testing.assert_array_equal(network.get_data()[0], x)
    with pytest.raises(AttributeError, match="needs a trace with y"):
        _ = network.trace(x).layers[0].delta


def test_landscape_is_the_risk_of_each_line(client):
    x, y = np.array([[0.0], [1], [3]]), np.array([[1.0], [0], [2]])
    network = client.create_network(
        layers=[{"units": 1, "activation": "linear"}], data={"x": x, "y": y}
    )
    axes = [{"layer": 1, "unit": 0, "input": column} for column in (0, None)]
    risk = network.compute_landscape(axes, [[-1, 1], [0, 4]], size=3)["risk"]
    expected = [[0.5 * np.mean((w * x + b - y) ** 2) for b in (0, 2, 4)] for w in (-1, 0, 1)]
    np.testing.assert_allclose(risk, expected, strict=True)


def test_history_and_earlier_steps(client):
    network = client.create_network(data={"dataset": "moons"})
    network.step(100)
    weights = network.get_weights()
    assert network.step(epochs=np.int64(6))["epoch"] == 10
    np.testing.assert_array_equal(network.get_weights(step=100)[0][0], weights[0][0])
    history = network.get_history()
    assert history["step"].tolist() == list(range(0, 251, 25))
    assert history["train_loss"][-1] == network.get_summary()["train_loss"]
    assert network.fork(step=100).get_summary()["step"] == 100


def test_validation_metrics_and_the_scheduled_rate(client):
    weights, (x, y) = create_weights([2, 3, 1]), create_samples(40)
    network = create_sigmoid_network(client, weights, x=x, y=y, validation_fraction=0.25)
    network.update(training={"learning_rate": 8, "schedule": {"kind": "exponential", "gamma": 0.5}})
    summary, history = network.step(epochs=3), network.get_history()
    x, y = network.get_data("validation")
    outputs = compute_activations(network.get_weights(), x)[-1]
    assert len(x) == 10
    assert summary["validation_loss"] == pytest.approx(np.mean((outputs - y) ** 2) / 2)
    assert summary["validation_loss"] == pytest.approx(network.trace(split="validation").loss)
    assert summary["best_step"] == history["step"][history["validation_loss"].argmin()]
    assert [*history["learning_rate"][1:], summary["current_learning_rate"]] == [8, 4, 2, 1]
    html = history._repr_html_()
    assert (html.count("<polyline"), "<th>learning_rate</th>" in html) == (2, True)
    with pytest.raises(glassnet.InputError, match="x_test and y_test"):
        client.watch(weights, x, y, activations="sigmoid", validation_fraction=0.2)


@pytest.mark.parametrize("sample_count", [5, 2_000], ids=["json", "npz"])
def test_dropout_is_applied_only_on_request(client, sample_count):
    weights, (x, y) = create_weights([2, 3, 1]), create_samples(sample_count)
    layers = [{"units": 3, "activation": "sigmoid", "dropout": 0.5}]
    layers.append({"units": 1, "activation": "sigmoid"})
    network = client.create_network(layers=layers, weights=weights, data={"x": x, "y": y})
    _, hidden, outputs = compute_activations(weights, x)
    mask = network.trace(x, y, dropout=True).layers[0].mask
    assert set(mask.ravel()) == {0, 2}
    expected = compute_activations(weights[1:], hidden * mask)[-1]
    np.testing.assert_allclose(network.predict(x, dropout=True), expected)
    np.testing.assert_allclose(network.predict(x), outputs)
    with pytest.raises(AttributeError, match="dropout=True"):
        _ = network.trace(x, y).layers[0].mask


def test_histograms_match_numpy(client):
    weights, (x, y) = create_weights([2, 3, 1]), create_samples(50)
    network = create_sigmoid_network(client, weights, x=x, y=y)
    network.step(3)
    layers = network.get_histograms(step=0)
    for layer, a, (W, _) in zip(layers, compute_activations(weights, x)[1:], weights, strict=True):
        assert list(layer) == ["z", "a", "delta", "W"]
        assert (layer["a"].mean, layer["a"].variance) == pytest.approx((a.mean(), a.var()))
        np.testing.assert_array_equal(layer["W"].counts, np.histogram(W, layer["W"].edges)[0])
    first, last = network.get_histograms(shared_range=True)
    np.testing.assert_array_equal(first["z"].edges, last["z"].edges)


def test_training_continues_past_the_limit_of_one_call(client, monkeypatch, capsys):
    monkeypatch.setattr(limits, "STEP_SECONDS", 0)
    monkeypatch.setattr(progress, "POLL_SECONDS", 0.001)
    network = client.create_network()
    summary = network.step(epochs=3_000)
    assert (summary["epoch"], summary["stopped_by"]) == (3_000, "count")
    assert "100%  epoch 3,000" in capsys.readouterr().err
    assert network.step(50_001, progress=False)["step"] == 125_001


def test_keyboard_interrupt_stops_training(client):
    network = client.create_network()

    def interrupt_when_training():
        wait_until(lambda: network.get_summary()["step"] > 0)
        _thread.interrupt_main()

    threading.Thread(target=interrupt_when_training).start()
    with pytest.raises(KeyboardInterrupt):
        network.step(epochs=10**8, progress=False)
    assert network.get_summary()["status"] == "paused"


def test_errors_carry_the_servers_message(client):
    with pytest.raises(glassnet.InputError, match=r"training\.learning_rate: .*greater") as error:
        client.create_network(training={"learning_rate": -1})
    assert error.value.field == "training.learning_rate"
    with pytest.raises(glassnet.NotFoundError, match="no such network"):
        client.get_network("missing")
    for sample_count in (2, 2_000):
        with pytest.raises(glassnet.InputError, match="finite"):
            client.create_network().predict(np.full((sample_count, 2), np.nan))


def test_images_and_a_test_split(client):
    images, labels = (
        np.random.default_rng(0).integers(0, 256, (90, 6, 4)),
        np.array(list("abc") * 30),
    )
    data = {"x": images[:60], "y": labels[:60], "x_test": images[60:], "y_test": labels[60:]}
    network = client.create_network(data=data)
    summary = network.get_summary()["data"]
    assert (summary["test_samples"], summary["classes"], summary["prepared"]["image_shape"]) == (
        30,
        3,
        [6, 4],
    )
    np.testing.assert_allclose(
        network.trace(split="test").layers[-1].a, network.predict(images[60:]), rtol=1e-5
    )
    assert client.import_network(network.export()).get_summary()["data"] == summary


@pytest.mark.parametrize("labels", [[1, 2, 3], [1, 2], ["b", "a", "c"], [0, 1, 2]])
def test_later_calls_use_the_same_classes(client, labels):
    x, y = create_samples(12)[0], np.resize(labels, 12)
    network = client.create_network(data={"x": x, "y": y}).fork()
    assert network.get_summary()["data"]["classes"] == len(labels)
    expected = network.trace(samples=[0]).layers[-1].delta
    for target in (y[0], y[:1], network.get_data()[1][:1]):
        np.testing.assert_array_equal(network.trace(x[:1], target).layers[-1].delta, expected)
    with pytest.raises(glassnet.InputError, match="the classes are"):
        network.trace(x[:1], [9])


def test_tables_sweeps_and_exports(client, tmp_path):
    table = client.upload_table(build_sample_csv().encode())
    network = client.create_network(data={"table": table["id"]})
    sweep = network.sweep({"learning_rate": np.array([0.01, 0.02])}, seeds=2, epochs=3)
    assert [run["learning_rate"] for run in sweep.runs] == [0.01, 0.01, 0.02, 0.02]
    assert sweep.open_run(3).get_summary()["train_loss"] == sweep.runs[3]["train_loss"]
    network.export(tmp_path / "history.csv")
    assert (tmp_path / "history.csv").read_bytes() == network.export("csv")


def test_sweep_exposes_the_best_run_and_the_bias_and_variance(client):
    network = client.create_network(data={"dataset": "sine_1d", "samples": 60, "noise": 0.2})
    assert network.sweep({"width": [1]}, epochs=1).best_run is None
    sweep = network.sweep({"width": [1, 6]}, epochs=50, resample=True, validation_fraction=0.2)
    assert sweep.best_run == min(sweep.runs, key=lambda run: run["validation_loss"])
    assert sweep.best_cell == min(sweep.cells, key=lambda cell: cell["validation_loss"])
    x, y, true_y = sweep.get_fits(1)
    assert true_y == pytest.approx(np.sin(np.pi * x / 2))
    assert sweep.cells[1]["variance"] == pytest.approx(y.var(axis=0).mean(), rel=1e-2)


def test_displayed_html_keeps_names_as_text_and_has_no_token(classroom_server):
    with glassnet.connect(f"{classroom_server.url}class#token={classroom_server.token}") as client:
        html = client.create_network(name='"><script>')._repr_html_()
    assert "embed=1" in html
    assert "<script" not in html
    assert classroom_server.token not in html
    with pytest.raises(glassnet.GlassnetError, match="needs a token"):
        glassnet.connect(classroom_server.url)
