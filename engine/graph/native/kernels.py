"""The loop of each primitive. A function here emits code, and runs only during compilation.

To avoid remainder loops, most kernels store whole vectors. The excess lands in the next row, which
is written later, or in the padding after the output.
"""

from collections.abc import Callable
from functools import partial, reduce
from operator import add
from typing import NamedTuple

import numpy as np

from engine.graph.native.codegen import Pointer, Value, Variable
from engine.graph.native.functions import VECTOR_FUNCTIONS, maximum

# A matmul tile of 4 rows by 3 vectors uses all 16 vector registers of AVX2.
TILE_HEIGHTS = (4, 2, 1)
TILE_WIDTH = 3


class Matrix(NamedTuple):
    """A `Region`, at run time."""

    start: Pointer
    row_count: Value
    column_count: Value
    row_stride: Value
    column_stride: Value

    def get_row(self, row: Value) -> Pointer:
        return self.start + row * self.row_stride


def _emit_elementwise(function: Callable[..., Value], output: Matrix, *inputs: Matrix) -> None:
    """Emits one loop for each pattern of inputs that are broadcast along their rows."""
    output, *matrices = (
        matrix._replace(start=matrix.start.widen()) for matrix in (output, *inputs)
    )
    for pattern in np.ndindex(*[2] * len(inputs)):
        pairs = list(zip(matrices, pattern, strict=True))
        matches = [matrix.column_stride.equals(0) for matrix in inputs]
        matches = [match if flag else ~match for match, flag in zip(matches, pattern, strict=True)]
        with (
            (matches[0] & matches[-1]).begin_if(),
            output.row_count.iterate() as row,
            output.column_count.iterate(step=output.start.lane_count) as column,
        ):
            vectors = [
                matrix.get_row(row).load_broadcast()
                if is_broadcast
                else (matrix.get_row(row) + column).load_vector()
                for matrix, is_broadcast in pairs
            ]
            (output.get_row(row) + column).store_vector(function(*vectors))


def _emit_matmul(output: Matrix, left: Matrix, right: Matrix) -> None:
    lane_count = output.start.lane_count
    last_vector = (output.column_count - 1) // lane_count
    tile_columns = TILE_WIDTH * lane_count
    last_tile_column = last_vector // TILE_WIDTH * tile_columns
    first_row = output.row_count.convert(0)
    for height in TILE_HEIGHTS:
        end_row = output.row_count // height * height
        with end_row.iterate(first_row, height) as row:
            # The last tile goes first, so that the others overwrite its excess.
            for width in range(1, TILE_WIDTH + 1):
                with (last_vector % TILE_WIDTH).equals(width - 1).begin_if():
                    _emit_tile(output, left, right, row, last_tile_column, height, width)
            with last_tile_column.iterate(step=tile_columns) as column:
                _emit_tile(output, left, right, row, column, height, TILE_WIDTH)
        first_row = end_row


def _emit_tile(
    output: Matrix, left: Matrix, right: Matrix, row: Value, column: Value, height: int, width: int
) -> None:
    """Computes `height` rows by `width` vectors of the product, in registers."""
    offsets = [column + index * output.start.lane_count for index in range(width)]
    sums = [[Variable(output.start.create_vector(0)) for _ in offsets] for _ in range(height)]
    with left.column_count.iterate() as k:
        vectors = [(right.get_row(k) + offset).load_vector() for offset in offsets]
        for index, row_sums in enumerate(sums):
            factor = (left.get_row(row + index) + k * left.column_stride).load_broadcast()
            for total, vector in zip(row_sums, vectors, strict=True):
                total.set(factor.multiply_add(vector, total.get()))
    for index, row_sums in enumerate(sums):
        for total, offset in zip(row_sums, offsets, strict=True):
            (output.get_row(row + index) + offset).store_vector(total.get())


def _emit_column_reduction(
    combine: Callable[[Value, Value], Value], output: Matrix, source: Matrix
) -> None:
    with source.column_count.iterate(step=output.start.lane_count) as column:
        result = Variable((source.start + column).load_vector())
        with source.row_count.iterate(1) as row:
            result.set(combine(result.get(), (source.get_row(row) + column).load_vector()))
        (output.start + column).store_vector(result.get())


def _emit_column_argmax(output: Matrix, source: Matrix) -> None:
    """As in NumPy, the first of equal values wins, and NaN is the largest."""
    with source.column_count.iterate(step=output.start.lane_count) as column:
        best = Variable((source.start + column).load_vector())
        index, best_index = (Variable(output.start.create_vector(0)) for _ in range(2))
        with source.row_count.iterate(1) as row:
            value = (source.get_row(row) + column).load_vector()
            is_better = ~(best.get() >= value) & best.get().equals(best.get())
            index.set(index.get() + 1)
            best.set(best.get().replace_where(is_better, value))
            best_index.set(best_index.get().replace_where(is_better, index.get()))
        (output.start + column).store_vector(best_index.get())


def _emit_row_sum(output: Matrix, source: Matrix) -> None:
    lane_count = output.start.lane_count
    vector_columns = source.column_count // lane_count * lane_count
    with source.row_count.iterate() as row:
        sums = Variable(output.start.create_vector(0))
        with vector_columns.iterate(step=lane_count) as column:
            sums.set(sums.get() + (source.get_row(row) + column).load_vector())
        total = Variable(reduce(add, sums.get().get_lanes()))
        with source.column_count.iterate(vector_columns) as column:
            total.set(total.get() + source.get_row(row)[column])
        output.get_row(row)[0] = total.get()


def emit_row_copy(target: Pointer, source: Pointer, count: Value) -> None:
    """Copies `count` adjacent items, and touches no others."""
    lane_count = target.lane_count
    with (count >= lane_count).begin_if():
        last_offset = count - lane_count
        with last_offset.iterate(step=lane_count) as offset:
            (target + offset).store_vector((source + offset).load_vector())
        (target + last_offset).store_vector((source + last_offset).load_vector())
    with (count < lane_count).begin_if():
        for offset_index in range(lane_count - 1):
            with (count > offset_index).begin_if():
                target[offset_index] = source[offset_index]


def _emit_copy(output: Matrix, source: Matrix) -> None:
    is_contiguous = output.column_stride.equals(1) & source.column_stride.equals(1)
    with is_contiguous.begin_if(), output.row_count.iterate() as row:
        emit_row_copy(output.get_row(row), source.get_row(row), output.column_count)
    with (
        (~is_contiguous).begin_if(),
        output.row_count.iterate() as row,
        output.column_count.iterate() as column,
    ):
        item = source.get_row(row)[column * source.column_stride]
        output.get_row(row)[column * output.column_stride] = item


class Kernel(NamedTuple):
    emit: Callable[..., None]
    input_count: int


KERNELS = {
    **{
        name: Kernel(partial(_emit_elementwise, function), getattr(np, name).nin)
        for name, function in VECTOR_FUNCTIONS.items()
    },
    "matmul": Kernel(_emit_matmul, 2),
    "column_sum": Kernel(partial(_emit_column_reduction, add), 1),
    "column_max": Kernel(partial(_emit_column_reduction, maximum), 1),
    "column_argmax": Kernel(_emit_column_argmax, 1),
    "row_sum": Kernel(_emit_row_sum, 1),
    "copy": Kernel(_emit_copy, 1),
}
