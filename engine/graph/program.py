"""A compiled graph: lists of primitive operations on regions of one flat array, the memory."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

import numpy as np

from engine.arrays import Array, DType

# The primitives that are NumPy ufuncs of the same name. A comparison gives 0 or 1.
ELEMENTWISE = (
    *("add", "subtract", "multiply", "divide", "maximum", "greater", "equal"),
    *("negative", "absolute", "sign", "sqrt", "exp", "expm1", "log", "log1p", "tanh", "sin", "cos"),
)
# The other primitives:
#   matmul, large_matmul    a matrix product; the second is large enough to be worth a BLAS call
#   column_sum, column_max, column_argmax, row_sum
#   copy
#   take                    fills the output with the table rows at the next indices
#   read                    fills the output with the next items of the stream
#   emit                    appends its input, a scalar or a vector, to the results

# Every allocation is followed by this many unused items, so a vector store may overrun it.
PADDING = 16
CACHE_LINE_BYTES = 64


class Region(NamedTuple):
    """A matrix in the memory. Strides count items, and a stride of 0 broadcasts."""

    offset: int
    row_count: int
    column_count: int
    row_stride: int
    column_stride: int

    def get_view(self, memory: Array) -> Array:
        size = memory.itemsize
        strides = self.row_stride * size, self.column_stride * size
        shape = self.row_count, self.column_count
        return np.ndarray(shape, memory.dtype, memory, self.offset * size, strides)


class OperationDescription(TypedDict):
    """An operation for the TypeScript executor. `regions` are the output and then the inputs."""

    primitive: str
    regions: list[tuple[int, int, int, int, int]]


class Operation(NamedTuple):
    primitive: str
    output: Region
    inputs: tuple[Region, ...]


def describe_operations(operations: Iterable[Operation]) -> list[OperationDescription]:
    return [
        {"primitive": primitive, "regions": [output, *inputs]}
        for primitive, output, inputs in operations
    ]


@dataclass(frozen=True, eq=False)
class Program:
    """`functions` share the variables, which keep their values from one call to the next.

    `constants` are the first items of the memory. `table_width` is the length of a `take` row.
    """

    dtype: DType
    functions: tuple[tuple[Operation, ...], ...]
    constants: Array
    variables: tuple[slice, ...]
    memory_size: int
    table_width: int

    def create_memory(self, *variable_values: Array | float) -> Array:
        unaligned = np.zeros(self.memory_size + PADDING, self.dtype)
        start = -unaligned.ctypes.data % CACHE_LINE_BYTES // unaligned.itemsize
        memory = unaligned[start : start + self.memory_size]
        memory[: len(self.constants)] = self.constants
        for variable, value in zip(self.variables, variable_values, strict=True):
            memory[variable] = value
        return memory
