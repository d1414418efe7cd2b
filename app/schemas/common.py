"""The base model and the field types shared by the schemas."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, GetPydanticSchema
from pydantic_core import core_schema

from app import limits
from engine.data.bundled import BUNDLED
from engine.data.features import FEATURES
from engine.data.generators import GENERATORS
from engine.nn.activations import ACTIVATIONS
from engine.nn.initializers import INITIALIZERS
from engine.nn.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        allow_inf_nan=False,
        use_attribute_docstrings=True,
        json_schema_serialization_defaults_required=True,
    )


def build_example_config(*bodies: dict[str, Any]) -> ConfigDict:
    return ConfigDict(json_schema_extra={"examples": list(bodies)})


def _create_literal_schema(names: Iterable[str]) -> GetPydanticSchema:
    """A literal type of the keys of an engine registry, so a new entry needs no change here."""
    return GetPydanticSchema(lambda _type, _handler: core_schema.literal_schema(list(names)))


ActivationName = Annotated[str, _create_literal_schema(ACTIVATIONS)]
LossName = Annotated[str, _create_literal_schema(LOSSES)]
OptimizerName = Annotated[str, _create_literal_schema(OPTIMIZERS)]
InitializerName = Annotated[str, _create_literal_schema(INITIALIZERS)]
DatasetName = Annotated[str, _create_literal_schema(GENERATORS)]
BundledName = Annotated[str, _create_literal_schema(BUNDLED)]
FeatureName = Annotated[str, _create_literal_schema(FEATURES)]

Seed = Annotated[int, Field(ge=0, lt=2**53)]
Count = Annotated[int, Field(ge=1, le=10**12)]
Index = Annotated[int, Field(ge=0, le=10**15)]
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
ColumnName = Annotated[str, Field(max_length=2 * limits.NAME_LENGTH)]
Number = Annotated[float, Field(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]
Row = Annotated[list[Number], Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)]

RawRow = Annotated[
    list[Number | None], Field(min_length=1, max_length=limits.INPUTS, fail_fast=True)
]

Vector = list[float]
Matrix = list[list[float]]
