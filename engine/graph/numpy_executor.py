"""Runs a program with one NumPy call for each operation."""

from collections.abc import Callable
from functools import partial

import numpy as np

from engine.arrays import Array, Indices, ignore_float_errors
from engine.graph.program import ELEMENTWISE, Operation, Program


@ignore_float_errors
def run_program(
    program: Program,
    memory: Array,
    schedule: Indices,
    table: Array,
    row_indices: Indices,
    stream: Array | None = None,
) -> Array:
    """Call the functions whose indices are in `schedule`, and return the values that they emit.

    Each `take` consumes the next of `row_indices`, and each `read` the next items of `stream`.
    """
    results: list[float] = []
    cursor = stream_cursor = 0

    def take_rows(output: Array) -> None:
        nonlocal cursor
        cursor += len(output)
        table.take(row_indices[cursor - len(output) : cursor], 0, output, "clip")

    def read_stream(output: Array) -> None:
        nonlocal stream_cursor
        assert stream is not None
        stream_cursor += output.size
        output[0] = stream[stream_cursor - output.size : stream_cursor]

    def bind(operation: Operation) -> Callable[[], object]:
        if operation.primitive == "take":
            return partial(take_rows, operation.output.get_view(memory))
        if operation.primitive == "read":
            return partial(read_stream, operation.output.get_view(memory))
        if operation.primitive == "emit":
            (values,) = operation.inputs[0].get_view(memory)
            return lambda: results.extend(values.tolist())
        return bind_operation(operation, memory)

    function_indices = schedule.tolist()
    functions = {
        index: list(map(bind, program.functions[index])) for index in set(function_indices)
    }
    for index in function_indices:
        for call in functions[index]:
            call()
    return np.array(results, float)


def bind_operation(operation: Operation, memory: Array) -> Callable[[], object]:
    output, *inputs = (region.get_view(memory) for region in (operation.output, *operation.inputs))
    match operation.primitive:
        case name if name in ELEMENTWISE:
            return partial(getattr(np, name), *inputs, out=output)
        case "matmul" | "large_matmul":
            return partial(np.matmul, inputs[0], inputs[1], output)
        case "column_sum":
            return partial(np.add.reduce, inputs[0], 0, None, output, True)
        case "row_sum":
            return partial(np.add.reduce, inputs[0], 1, None, output, True)
        case "column_max":
            return partial(np.maximum.reduce, inputs[0], 0, None, output, True)
        case "column_argmax":
            return lambda: np.copyto(output, inputs[0].argmax(axis=0))
        case "copy":
            return partial(np.copyto, output, inputs[0])
    raise ValueError(f"Unknown primitive {operation.primitive!r}.")
