"""Cross-field validation: consistency between the parts of a request, and size limits."""

import numpy as np

from app import limits
from app.schemas.networks import LayerWeights
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.errors import FieldPath, InputError
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Network
from engine.training.advance import compute_metrics
from engine.training.metrics import Metrics
from engine.training.run import Run


def parse_matrix(rows: list[list[float]] | Array, width: int, field: FieldPath) -> Array:
    for index, row in enumerate(rows[:1] if isinstance(rows, np.ndarray) else rows):
        require_length(len(row), width, (*field, index))
    return np.ascontiguousarray(rows, dtype=float)


def require_length(length: int, expected: int, field: FieldPath) -> None:
    if length != expected:
        raise InputError(field, "length", expected=expected, length=length)


def require_index(index: int, count: int, field: FieldPath) -> None:
    if index >= count:
        raise InputError(field, "index", last=count - 1)


@ignore_float_errors  # `compute_finite_metrics` rejects values that overflow float32.
def parse_parameters(
    weights: list[LayerWeights], network: Network, field_name: str = "weights"
) -> Array:
    require_length(len(weights), len(network.layers), (field_name,))
    parameters = np.empty(network.parameter_count, network.dtype)
    for index, (layer_weights, theta) in enumerate(
        zip(weights, network.get_thetas(parameters), strict=True)
    ):
        unit_count, input_count = theta[:, 1:].shape
        require_length(len(layer_weights.W), unit_count, (field_name, index, "W"))
        require_length(len(layer_weights.b), unit_count, (field_name, index, "b"))
        theta[:, 0], theta[:, 1:] = (
            layer_weights.b,
            parse_matrix(layer_weights.W, input_count, (field_name, index, "W")),
        )
    return parameters


def require_targets(network: Network, y: Array, field: FieldPath) -> None:
    """Cross-entropy requires targets that are probabilities."""
    if network.loss != "cross_entropy":
        return
    is_out_of_range = ((y < 0) | (y > 1)).any(axis=1)
    if is_out_of_range.any():
        raise InputError(field, "target-range", sample=int(is_out_of_range.argmax()))
    is_unnormalized = np.abs(y.sum(axis=1) - 1) > 1e-6
    if network.layers[-1].activation == "softmax" and is_unnormalized.any():
        raise InputError(field, "target-sum", sample=int(is_unnormalized.argmax()))


def require_pass_within_limits(network: Network, sample_count: int, field: FieldPath) -> None:
    limits.require_at_most(
        limits.PASS_COST, sample_count * network.parameter_count, field, "pass-cost"
    )
    limits.require_at_most(
        limits.PASS_VALUES, sample_count * sum(network.widths), field, "pass-values"
    )


def require_compatible(network: Network, training: TrainingConfig, data: Dataset) -> None:
    output_count = data.y.shape[1]
    if network.layers[-1].units != output_count:
        raise InputError(
            ("layers", len(network.layers) - 1, "units"), "outputs", expected=output_count
        )
    limits.require_at_most(limits.PARAMETERS, network.parameter_count, ("layers",), "parameters")
    require_pass_within_limits(network, len(data), ("data",))
    batch_values = training.get_batch_size(data.train_count) * sum(network.widths)
    limits.require_at_most(limits.BATCH_VALUES, batch_values, ("training", "batch_size"), "batch")
    require_targets(network, data.y, ("loss",))
    if training.early_stopping and not data.validation_count:
        raise InputError(("training", "early_stopping"), "early-stopping-validation")


def compute_finite_metrics(run: Run, data: Dataset, field: FieldPath) -> Metrics:
    metrics = compute_metrics(run, data)
    if metrics is None:
        raise InputError(field, "overflow")
    return metrics
