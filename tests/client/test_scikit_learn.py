"""Imports match scikit-learn, directly and through skl2onnx and ONNX Runtime."""

import numpy as np
import pytest

import glassnet

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]

X = np.random.default_rng(0).normal(50, [1, 10, 100], (60, 3))
TARGETS = {
    "binary": np.where(X[:, 0] > 50, "yes", "no"),
    "classes": 1 + np.arange(60) % 3,
    "labels": (X > 50).astype(int),
    "value": X[:, 0] / 10,
    "values": X[:, :2] / 10,
}


def create_model(task, **options):
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    return (MLPRegressor if "value" in task else MLPClassifier)(random_state=0, **options)


def fit_pipeline(task, activation, **scaler_options):
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = create_model(task, hidden_layer_sizes=(5, 4), activation=activation, max_iter=20)
    return make_pipeline(StandardScaler(**scaler_options), model).fit(X, TARGETS[task])


def compute_outputs(model, task, x):
    outputs = model.predict(x).reshape(len(x), -1) if "value" in task else model.predict_proba(x)
    return outputs[:, 1:] if task == "binary" else outputs


@pytest.mark.parametrize("activation", ["identity", "logistic", "tanh", "relu"])
@pytest.mark.parametrize("task", TARGETS)
def test_pipeline_matches(client, task, activation):
    model = fit_pipeline(task, activation, with_mean=activation != "tanh")
    network = client.import_model(model, X, TARGETS[task])
    np.testing.assert_allclose(
        network.predict(X + 3), compute_outputs(model, task, X + 3), atol=1e-10
    )
    if task in ("binary", "classes"):
        assert network.get_summary()["train_accuracy"] == pytest.approx(
            model.score(X, TARGETS[task])
        )


@pytest.mark.parametrize("activation", ["identity", "logistic", "tanh", "relu"])
@pytest.mark.parametrize("task", ["binary", "classes", "value", "values"])
def test_onnx_file_matches(client, task, activation):
    import onnxruntime
    from skl2onnx import to_onnx

    x = X.astype(np.float32)
    content = to_onnx(fit_pipeline(task, activation), x[:1]).SerializeToString()
    outputs = onnxruntime.InferenceSession(content).run(None, {"X": x})[-1]
    if "value" not in task:
        outputs = np.array([list(row.values()) for row in outputs])[:, int(task == "binary") :]
    network = client.import_model(content, x, TARGETS[task])
    np.testing.assert_allclose(network.predict(x), outputs.reshape(len(x), -1), atol=1e-5)


def test_unsupported_step_is_named(client):
    from sklearn.decomposition import PCA
    from sklearn.pipeline import make_pipeline

    with pytest.raises(glassnet.ModelError, match="PCA is not supported"):
        client.import_model(make_pipeline(PCA(), create_model("value")), X, TARGETS["value"])
    with pytest.raises(glassnet.ModelError, match="not been fitted"):
        client.import_model(create_model("value"), X, TARGETS["value"])


def test_partial_fit_is_watched_from_its_first_call(client):
    model, y = create_model("classes", hidden_layer_sizes=4), TARGETS["classes"]
    with client.watch(model, X, y) as recorder:
        for step in range(1, 42):
            model.partial_fit(X, y, classes=[1, 2, 3])
            recorder.log(step, epoch=step)
    summary = recorder.network.get_summary()
    assert (summary["first_step"], summary["step"], summary["epoch"]) == (1, 41, 41)
    np.testing.assert_allclose(recorder.network.predict(X), model.predict_proba(X), atol=1e-10)


@pytest.mark.parametrize(
    "options",
    [
        {"solver": "sgd", "momentum": 0},
        {"solver": "sgd", "momentum": 0.6},
        {"solver": "sgd", "momentum": 0.7, "nesterovs_momentum": False},
        {"solver": "sgd", "momentum": 1},
        {"solver": "adam", "beta_1": 0.5, "beta_2": 0.8},
    ],
    ids=str,
)
def test_imported_solver_trains_as_the_model_does(client, options):
    """At a learning rate of almost 0, `fit` leaves the initial weights of a second fit."""
    x, y = (X - 50) / [1, 10, 100], TARGETS["classes"]
    shared = {"hidden_layer_sizes": 4, "activation": "tanh", "alpha": 0, "max_iter": 5, **options}
    initial = create_model("classes", learning_rate_init=1e-300, **shared).fit(x, y)
    network = client.import_model(initial.set_params(learning_rate_init=0.05), x, y)
    network.step(epochs=5)
    trained = create_model("classes", learning_rate_init=0.05, **shared).fit(x, y)
    # scikit-learn's Adam adds ε before the bias correction, and PyTorch's after it.
    tolerance = 1e-5 if options["solver"] == "adam" else 1e-12
    np.testing.assert_allclose(network.predict(x), trained.predict_proba(x), 0, tolerance)


def test_another_optimizer_does_not_inherit_the_coefficients(client):
    model = fit_pipeline("value", "tanh")
    network = client.import_model(
        model, X, TARGETS["value"], training={"optimizer": "rmsprop"}, validation_fraction=0.25
    )
    summary = network.get_summary()
    assert (summary["training"]["beta2"], summary["data"]["validation_samples"]) == (None, 15)
