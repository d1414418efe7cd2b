"""A compact encoding for the large arrays of a JSON export."""

import base64
import math
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from app.schemas.common import Model
from engine.arrays import Array
from engine.errors import FieldPath, InputError


class PackedArray(Model):
    """An array's little-endian bytes, row by row, in Base64."""

    dtype: Literal["float64", "float32", "int32", "uint8"]
    shape: Annotated[list[Annotated[int, Field(ge=0, le=10**8)]], Field(max_length=3)]
    base64: str

    @classmethod
    def pack(cls, array: np.ndarray) -> Self:
        content = array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
        fields = {"dtype": array.dtype.name, "shape": array.shape}
        return cls.model_validate(fields | {"base64": base64.b64encode(content).decode()})

    def unpack(self, dtype: str, shape: tuple[int | None, ...], field: FieldPath) -> Array:
        """None in `shape` allows any length."""
        try:
            content = base64.b64decode(self.base64, validate=True)
        except ValueError:
            raise InputError(field, "inconsistent") from None
        stored_dtype = np.dtype(self.dtype).newbyteorder("<")
        has_expected_shape = len(shape) == len(self.shape) and all(
            expected in (None, actual) for expected, actual in zip(shape, self.shape, strict=True)
        )
        if (
            not has_expected_shape
            or len(content) != stored_dtype.itemsize * math.prod(self.shape)
            or not np.can_cast(stored_dtype, dtype)
        ):
            raise InputError(field, "inconsistent")
        return np.frombuffer(content, stored_dtype).reshape(self.shape).astype(dtype)
