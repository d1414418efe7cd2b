"""Matrix fields that hold either JSON's lists or, without conversion, a NumPy array."""

from typing import Annotated, Any

import numpy as np
from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import PydanticKnownError, core_schema

from app import limits
from app.schemas.common import Matrix, Row
from engine.arrays import Array

_RowList = Annotated[
    list[Row], Field(min_length=1, max_length=limits.GIVEN_SAMPLES, fail_fast=True)
]


def _create_matrix_schema(list_type: Any, is_input: bool) -> GetPydanticSchema:
    def validate(value: object, validate_list: core_schema.ValidatorFunctionWrapHandler) -> object:
        if not isinstance(value, np.ndarray):
            return validate_list(value)
        if not np.isfinite(value).all():
            raise PydanticKnownError("finite_number")
        if is_input:
            _require_sample_matrix(value)
        return value

    def build_schema(_type: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        list_schema = handler.generate_schema(list_type)
        return core_schema.json_or_python_schema(
            list_schema,
            core_schema.no_info_wrap_validator_function(validate, list_schema),
            serialization=core_schema.plain_serializer_function_ser_schema(
                _serialize_matrix, info_arg=True
            ),
        )

    return GetPydanticSchema(build_schema)


def _serialize_matrix(value: object, info: core_schema.SerializationInfo) -> object:
    return value.tolist() if isinstance(value, np.ndarray) and info.mode_is_json() else value


def _require_sample_matrix(array: Array) -> None:
    """The limits that `_RowList` applies to a list."""
    if array.ndim != 2 or len(array) > limits.GIVEN_SAMPLES or array.shape[1] > limits.INPUTS:
        maximum = limits.GIVEN_SAMPLES, limits.INPUTS
        raise ValueError(f"expected a matrix of at most {maximum}, but the shape is {array.shape}")
    if max(float(array.max()), -float(array.min())) > limits.MAGNITUDE:
        raise ValueError(f"a number's magnitude exceeds {limits.MAGNITUDE:g}")


Rows = Annotated[Matrix | Array, _create_matrix_schema(_RowList, is_input=True)]
ResultMatrix = Annotated[Matrix | Array, _create_matrix_schema(Matrix, is_input=False)]
