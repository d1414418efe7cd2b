"""Runs a program in one compiled loop over its table of operations.

The loop is compiled once for each dtype, never for a shape, and Numba caches it on disk. It returns
to Python only for a `large_matmul`, which NumPy passes to BLAS.
"""

import zlib
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import event
from numba.extending import intrinsic

from engine.arrays import Array, Indices, ignore_float_errors
from engine.graph.native.codegen import INDEX_TYPE, Pointer, Value
from engine.graph.native.kernels import KERNELS, Matrix, emit_row_copy
from engine.graph.numpy_executor import bind_operation
from engine.graph.program import Operation, Program, Region

PRIMITIVES = (*KERNELS, "take", "read", "emit", "large_matmul")
TAKE, READ, EMIT, LARGE_MATMUL = range(len(KERNELS), len(PRIMITIVES))
# A row of the table is the primitive's index, then the regions of the output and of two inputs.
REGION_LENGTH = len(Region._fields)
ROW_LENGTH = 1 + 3 * REGION_LENGTH
OUTPUT, INPUT = 1, 1 + REGION_LENGTH
OFFSET, ROW_COUNT, COLUMN_COUNT = range(3)
# The items of the interpreter's position.
CALL_INDEX, OPERATION_INDEX, ROW_CURSOR, RESULT_COUNT, STREAM_CURSOR = range(5)


class _EncodedProgram(NamedTuple):
    """Function i is the rows from starts[i] to starts[i + 1]. The counts are for one call of it."""

    operations: list[Operation]
    rows: Indices
    starts: Indices
    counts: Indices  # Taken rows, read items, and emitted values.


_encoded_programs: WeakKeyDictionary[Program, _EncodedProgram] = WeakKeyDictionary()


def run_program(
    program: Program,
    memory: Array,
    schedule: Indices,
    table: Array,
    row_indices: Indices,
    stream: Array | None = None,
) -> Array:
    """The contract is that of `numpy_executor.run_program`."""
    if program not in _encoded_programs:
        _encoded_programs[program] = _encode_program(program)
    operations, rows, starts, counts = _encoded_programs[program]
    call_counts = np.bincount(schedule, minlength=len(counts))
    taken_count, read_count, emitted_count = (call_counts @ counts).tolist()
    stream = memory[:0] if stream is None else stream
    # The kernels do not check bounds.
    assert memory.shape == (program.memory_size,)
    assert table.shape[1] == program.table_width
    assert table.dtype == stream.dtype == memory.dtype == program.dtype
    assert table.flags.c_contiguous
    assert taken_count <= len(row_indices)
    assert stream.flags.c_contiguous
    assert read_count <= len(stream)

    results, position = np.empty(emitted_count), np.zeros(5, np.intp)
    arguments = rows, starts, schedule, memory, table, row_indices, stream, results, position
    interpret, products = _get_interpreter(), {}
    while (index := interpret(*arguments)) >= 0:
        if index not in products:
            products[index] = ignore_float_errors(bind_operation(operations[index], memory))
        products[index]()
    return results


class CacheMissError(Exception):
    """The loop is not in Numba's cache, and compilation is rejected."""


class _CompilationRejector(event.Listener):  # type: ignore[misc]
    def on_start(self, _: object) -> None:
        raise CacheMissError

    def on_end(self, _: object) -> None:
        pass


def reject_compilation() -> AbstractContextManager[None]:
    """Within the block, `run_program` raises CacheMissError instead of compiling the loop."""
    block: AbstractContextManager[None] = event.install_listener(
        "numba:compile", _CompilationRejector()
    )
    return block


def get_cache_directory() -> Path | None:
    """None if no cache directory is writable."""
    path = _get_interpreter().stats.cache_path
    return Path(path) if path else None


def _encode_program(program: Program) -> _EncodedProgram:
    operations = [operation for function in program.functions for operation in function]
    rows = np.zeros((len(operations), ROW_LENGTH), np.intp)
    for row, (primitive, output, inputs) in zip(rows, operations, strict=True):
        items = sum(inputs, (PRIMITIVES.index(primitive), *output))
        row[: len(items)] = items
    counts = [
        (
            sum(output.row_count for primitive, output, _ in function if primitive == "take"),
            sum(output.column_count for primitive, output, _ in function if primitive == "read"),
            sum(inputs[0].column_count for primitive, _, inputs in function if primitive == "emit"),
        )
        for function in program.functions
    ]
    starts = np.cumsum([0, *map(len, program.functions)])
    return _EncodedProgram(operations, rows, starts, np.array(counts))


def _get_pointer(context: Any, builder: Any, array_type: Any, array: Any) -> Pointer:
    address = context.make_array(array_type)(context, builder, array).data
    return Pointer(builder, address, context.get_data_type(array_type.dtype))


def _load_matrix(memory: Pointer, region: Pointer) -> Matrix:
    return Matrix(memory + region[0], region[1], region[2], region[3], region[4])


@intrinsic  # type: ignore[untyped-decorator]
def _run_kernel(_: Any, rows: Any, index: Any, memory: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        row = _get_pointer(context, builder, rows, arguments[0])
        row += Value(builder, arguments[1]) * ROW_LENGTH
        start = _get_pointer(context, builder, memory, arguments[2])
        end_block = builder.append_basic_block()
        switch = builder.switch(row[0].ir, end_block)
        for code, kernel in enumerate(KERNELS.values()):
            switch.add_case(ir.Constant(INDEX_TYPE, code), block := builder.append_basic_block())
            builder.position_at_end(block)
            regions = (
                row + (OUTPUT + REGION_LENGTH * index) for index in range(1 + kernel.input_count)
            )
            kernel.emit(*(_load_matrix(start, region) for region in regions))
            builder.branch(end_block)
        builder.position_at_end(end_block)

    return types.void(rows, index, memory), emit


@intrinsic  # type: ignore[untyped-decorator]
def _copy_items(
    _: Any, target: Any, to_index: Any, source: Any, from_index: Any, count: Any
) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        emit_row_copy(
            _get_pointer(context, builder, target, arguments[0]) + Value(builder, arguments[1]),
            _get_pointer(context, builder, source, arguments[2]) + Value(builder, arguments[3]),
            Value(builder, arguments[4]),
        )

    return types.void(target, to_index, source, from_index, count), emit


@cache
def _get_interpreter() -> Any:
    # Numba's cache key covers this file and the closure's values, but not the kernels' files.
    sources = sorted(Path(__file__).parent.glob("*.py"))
    finished = -1 - zlib.crc32(b"".join(path.read_bytes() for path in sources))

    def interpret(
        rows: Indices,
        starts: Indices,
        schedule: Indices,
        memory: Array,
        table: Array,
        row_indices: Indices,
        stream: Array,
        results: Array,
        position: Indices,
    ) -> int:
        """Resumes at `position`. Returns a large_matmul's index, or at the end a negative one."""
        first_offset, cursor = position[OPERATION_INDEX], position[ROW_CURSOR]
        width = table.shape[1]
        for call_index in range(position[CALL_INDEX], len(schedule)):
            start, end = starts[schedule[call_index]], starts[schedule[call_index] + 1]
            index = start + first_offset
            while True:
                # In a loop of their own, the kernels do not share registers with the rare cases.
                # An unsigned index needs no check for a negative one.
                while index < end and rows[np.uintp(index), 0] < TAKE:
                    _run_kernel(rows, index, memory)
                    index += 1
                if index == end:
                    break
                primitive = rows[index, 0]
                if primitive == TAKE:
                    target, count = rows[index, OUTPUT + OFFSET], rows[index, OUTPUT + ROW_COUNT]
                    for row in range(count):
                        row_index = row_indices[np.uintp(cursor + row)]
                        source = min(max(row_index, 0), len(table) - 1) * width
                        _copy_items(memory, target + row * width, table, source, width)
                    cursor += count
                elif primitive == READ:
                    target, count = rows[index, OUTPUT + OFFSET], rows[index, OUTPUT + COLUMN_COUNT]
                    _copy_items(memory, target, stream, position[STREAM_CURSOR], count)
                    position[STREAM_CURSOR] += count
                elif primitive == EMIT:
                    for item in range(rows[index, INPUT + COLUMN_COUNT]):
                        results[position[RESULT_COUNT]] = memory[rows[index, INPUT + OFFSET] + item]
                        position[RESULT_COUNT] += 1
                else:
                    position[CALL_INDEX], position[ROW_CURSOR] = call_index, cursor
                    position[OPERATION_INDEX] = index + 1 - start
                    return index
                index += 1
            first_offset = 0
        return finished

    try:
        return njit(cache=True, nogil=True)(interpret)
    except RuntimeError:  # No cache directory is writable, so each process compiles for itself.
        return njit(nogil=True)(interpret)
