"""scikit-learn's MLPClassifier and MLPRegressor, alone or after StandardScalers in a Pipeline."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from glassnet.arrays import Array, Weights, copy_weights, is_single_label, to_array
from glassnet.encoding import encode_data
from glassnet.errors import ModelError
from glassnet.models.base import describe_layers

ACTIVATIONS = {"identity": "linear", "logistic": "sigmoid", "tanh": "tanh", "relu": "relu"}


class ScikitLearnModel:
    """A scaler is folded into the first layer, so the network takes the pipeline's own inputs."""

    def __init__(self, model: Any, data: dict[str, Any], loss: str | None) -> None:
        steps = [step for _, step in model.steps] if isinstance(model, Pipeline) else [model]
        *self._scalers, mlp = (step for step in steps if step not in (None, "passthrough"))
        for step, types in [
            *((scaler, StandardScaler) for scaler in self._scalers),
            (mlp, MLPClassifier | MLPRegressor),
        ]:
            if not isinstance(step, types):
                raise ModelError(
                    f"{type(step).__name__} is not supported. "
                    "Expected an MLP, after any StandardScaler."
                )
        if getattr(mlp, "loss", None) == "poisson":
            raise ModelError('loss="poisson" is not supported, since its output activation is exp.')
        self._model, self._mlp, self._x = model, mlp, data["x"]
        self._is_classifier, is_fitted = isinstance(mlp, MLPClassifier), hasattr(mlp, "coefs_")

        y, labels, output_count = to_array(data["y"]), None, mlp.n_outputs_ if is_fitted else None
        if self._is_classifier and y.size == len(y):
            labels = mlp.classes_ if is_fitted else np.unique(y)
        encoded_data, self.encoder = encode_data(data, output_count, labels)
        output_count = output_count or encoded_data["y"].shape[1]
        output_activation = "linear"
        if self._is_classifier:
            is_softmax = (
                labels is not None and output_count > 1 and is_single_label(encoded_data["y"])
            )
            output_activation = "softmax" if is_softmax else "sigmoid"
        hidden_counts = np.ravel(mlp.hidden_layer_sizes).astype(int).tolist()
        activations = [ACTIVATIONS[mlp.activation]] * len(hidden_counts)
        self.fields: dict[str, Any] = {
            "layers": describe_layers(
                [*hidden_counts, output_count], [*activations, output_activation]
            ),
            "data": encoded_data,
            "loss": loss or ("cross_entropy" if self._is_classifier else "squared"),
            "training": _describe_training(mlp),
            "dtype": "float64",
        }

    def read_weights(self) -> Weights | None:
        if not hasattr(self._mlp, "coefs_"):
            return None
        layers = zip(self._mlp.coefs_, self._mlp.intercepts_, strict=True)
        weights = [(W.T.astype(float), b.astype(float)) for W, b in layers]
        for scaler in reversed(self._scalers):
            W, b = weights[0]
            W = W / scaler.scale_ if scaler.with_std else W
            weights[0] = W, b - W @ scaler.mean_ if scaler.with_mean else b
        return weights

    def copy_gradients(self, gradients: Sequence[Any]) -> Weights:
        return copy_weights(gradients, "inputs_by_units")

    def read_fingerprint(self) -> object:
        return getattr(self._mlp, "t_", None)

    def predict(self, sample_count: int) -> Array:
        x = self._x[:sample_count]
        if not self._is_classifier:
            return np.reshape(self._model.predict(x), (-1, self._mlp.n_outputs_))
        return np.asarray(self._model.predict_proba(x))[:, -self._mlp.n_outputs_ :]


def _describe_training(mlp: Any) -> dict[str, Any]:
    """The nearest settings, for training on in glassnet."""
    batch_size = 200 if mlp.batch_size == "auto" else mlp.batch_size
    return _describe_optimizer(mlp) | {
        "learning_rate": mlp.learning_rate_init,
        "batch_size": batch_size,
    }


def _describe_optimizer(mlp: Any) -> dict[str, Any]:
    if mlp.solver == "lbfgs":  # glassnet has no second-order method.
        return {"optimizer": "adam"}
    if mlp.solver == "adam":
        return {"optimizer": "adam", "beta1": mlp.beta_1, "beta2": mlp.beta_2}
    if not mlp.momentum:
        return {"optimizer": "sgd"}
    return {
        "optimizer": "nesterov" if mlp.nesterovs_momentum else "momentum",
        "momentum": min(mlp.momentum, math.nextafter(1, 0)),  # The server's limit excludes 1.
    }
