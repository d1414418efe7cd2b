"""Describes a network of the playground as the `network` of a lesson step."""

from typing import Any

import numpy as np
from pydantic_core import to_jsonable_python

from app import limits
from app.domain.experiment import RunContext
from app.jobs.inspection import split_by_layer
from app.schemas.data import TableData
from app.schemas.hyperparameters import TrainingSpec
from engine.errors import InputError
from engine.nn.initializers import initialize_parameters

_ALWAYS_WRITTEN = ("optimizer", "learning_rate", "batch_size")  # Their defaults depend on the data.


def describe_network(context: RunContext, includes_weights: bool) -> dict[str, Any]:
    """Default values are omitted, and so are weights that the seed reproduces."""
    run, defaults = context.run, TrainingSpec().model_dump()
    training = TrainingSpec.model_validate(to_jsonable_python(run.training)).model_dump()
    spec: dict[str, Any] = {
        "data": _describe_data(context),
        "layers": [
            {"units": layer.units, "activation": layer.activation}
            | ({"dropout": layer.dropout} if layer.dropout else {})
            for layer in run.network.layers
        ],
        "loss": run.network.loss,
        "training": {
            name: value
            for name, value in training.items()
            if name in _ALWAYS_WRITTEN or value != defaults[name]
        },
        "init": context.init.name,
        **({} if context.init.scale is None else {"init_scale": context.init.scale}),
        "seed": run.seed,
        "dtype": run.network.dtype,
    }
    initial_parameters = initialize_parameters(run.network, context.init, run.seed)
    if includes_weights and not np.array_equal(run.parameters, initial_parameters):
        limits.require_at_most(limits.STEP_VALUES, len(run.parameters), (), "step-weights")
        spec["weights"] = to_jsonable_python(split_by_layer(run, run.parameters))
    return spec


def _describe_data(context: RunContext) -> dict[str, Any]:
    source, data = context.source, context.data
    if isinstance(source, TableData) or (source is None and data.preprocessor):
        raise InputError((), "step-table")
    if source is not None:
        return source.model_dump(exclude_defaults=True) | source.model_dump(include={"dataset"})
    limits.require_at_most(limits.STEP_VALUES, data.x.size + data.y.size, (), "step-samples")
    test_start = data.train_count + data.validation_count
    fields: dict[str, Any] = {"x": data.x[:test_start].tolist(), "y": data.y[:test_start].tolist()}
    if test_start < len(data.x):
        fields |= {"x_test": data.x[test_start:].tolist(), "y_test": data.y[test_start:].tolist()}
    if data.validation_count:
        fields["validation_fraction"] = data.validation_count / test_start
    return fields
