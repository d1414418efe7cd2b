"""Records what a NumPy function does, by calling it on tracers instead of arrays."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from engine.arrays import DType
from engine.graph.program import ELEMENTWISE

Shape = tuple[int, ...]

# From this many multiply-adds, the gain from BLAS outweighs the cost of leaving compiled code.
LARGE_MATMUL_SIZE = 400_000


@dataclass(eq=False)
class Buffer:
    """Storage with no address yet. With a `parent`, it is the part of that one from `offset`."""

    size: int
    parent: Buffer | None = None
    offset: int = 0
    is_concatenation: bool = False

    @property
    def root(self) -> Buffer:
        return self.parent.root if self.parent else self


class Node(NamedTuple):
    primitive: str
    output: Tracer
    inputs: tuple[Tracer, ...]


@dataclass
class Graph:
    """Nodes are added to the last of `functions`."""

    dtype: DType
    table_width: int = 0
    functions: list[list[Node]] = field(default_factory=list)
    variables: list[Buffer] = field(default_factory=list)
    constants: dict[float, Buffer] = field(default_factory=dict)
    _elementwise_results: dict[object, Tracer] = field(default_factory=dict)

    def start_function(self) -> int:
        self._elementwise_results.clear()
        self.functions.append([])
        return len(self.functions) - 1

    def create_variable(self, *shape: int) -> Any:
        """The result is typed as Any, so that it can be passed to a function of arrays."""
        tracer = self.allocate(shape)
        self.variables.append(tracer.buffer)
        return tracer

    def take_rows(self, row_count: int) -> Any:
        """The next `row_count` rows of the table that the executor is given."""
        return self.record("take", (row_count, self.table_width))

    def read_stream(self, *shape: int) -> Any:
        """The next items of the stream that the executor is given."""
        return self.record("read", (math.prod(shape),)).reshape(*shape)

    def assign(self, variable: Any, value: Any) -> None:
        if not variable.buffer.is_concatenation:  # Results from its old value are now stale.
            self._elementwise_results.clear()
        self.functions[-1].append(Node("copy", variable, (value,)))

    def emit(self, value: Any) -> None:
        self.record("emit", (), self.convert(value).ravel())

    def convert(self, value: Tracer | float) -> Tracer:
        if isinstance(value, Tracer):
            return value
        return Tracer(self, self.constants.setdefault(float(value), Buffer(1)), 0, (), ())

    def allocate(self, shape: Shape) -> Tracer:
        return Tracer(self, Buffer(math.prod(shape)), 0, shape, _get_dense_strides(shape))

    def record(self, primitive: str, shape: Shape, *inputs: Tracer) -> Tracer:
        output = self.allocate(shape)
        self.functions[-1].append(Node(primitive, output, inputs))
        return output

    def record_elementwise(self, primitive: str, shape: Shape, *inputs: Tracer) -> Tracer:
        """Reuses an equal operation's result, as when f′(z) repeats a part of f(z)."""
        key = primitive, shape, *((view.buffer, view.offset, view.strides) for view in inputs)
        if key not in self._elementwise_results:
            self._elementwise_results[key] = self.record(primitive, shape, *inputs)
        return self._elementwise_results[key]


class Tracer(NDArrayOperatorsMixin):
    """A strided view of a buffer, of at most two dimensions, with the part of ndarray's interface
    that the engine uses. Any other use raises TypeError.
    """

    def __init__(
        self, graph: Graph, buffer: Buffer, offset: int, shape: Shape, strides: Shape
    ) -> None:
        self.graph, self.buffer, self.offset = graph, buffer, offset
        self.shape, self.strides, self.dtype = shape, strides, graph.dtype

    def __len__(self) -> int:
        return self.shape[0]

    def __bool__(self) -> bool:
        raise TypeError("A static graph cannot branch on the value of a tracer.")

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_dense(self) -> bool:
        axes = zip(self.shape, self.strides, _get_dense_strides(self.shape), strict=True)
        return all(length == 1 or stride == dense for length, stride, dense in axes)

    @property
    def is_whole_buffer(self) -> bool:
        return self.is_dense and self.size == self.buffer.size

    @property
    def T(self) -> Tracer:
        return self._create_view(0, self.shape[::-1], self.strides[::-1])

    def __getitem__(self, key: int | slice | tuple[int | slice, ...]) -> Tracer:
        keys = [*(key if isinstance(key, tuple) else [key]), slice(None), slice(None)]
        offset, shape, strides = 0, [], []
        for index, length, stride in zip(keys, self.shape, self.strides, strict=False):
            selected = range(length)[index]
            if isinstance(selected, int):
                offset += selected * stride
            else:
                offset += selected.start * stride
                shape.append(len(selected))
                strides.append(selected.step * stride)
        return self._create_view(offset, tuple(shape), tuple(strides))

    def reshape(self, *shape: int) -> Tracer:
        if math.prod(shape) != self.size:
            raise ValueError(f"Cannot reshape {self.shape} to {shape}.")
        source = self if self.is_dense else self.copy()
        return source._create_view(0, shape, _get_dense_strides(shape))

    def ravel(self) -> Tracer:
        return self.reshape(self.size)

    def astype(self, _: object) -> Self:
        """Every value, even a comparison's, already has the graph's dtype."""
        return self

    def copy(self) -> Tracer:
        return self.graph.record("copy", self.shape, self)

    def sum(self, axis: int | None = None, keepdims: bool = False) -> Tracer:
        if axis == 0:
            return self._reduce_columns("column_sum")
        if axis is None and self.is_dense:
            return self.graph.record("row_sum", (), self.ravel())
        sums = self.graph.record("row_sum", (len(self), 1), self._align_rows())
        return sums.sum() if axis is None else sums if keepdims else sums.ravel()

    def max(self, axis: int) -> Tracer:
        return self._reduce_columns("column_max", axis)

    def argmax(self, axis: int) -> Tracer:
        return self._reduce_columns("column_argmax", axis)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Any:
        name = ufunc.__name__
        if method != "__call__" or options:
            return NotImplemented
        inputs = [self.graph.convert(operand) for operand in operands]
        if name == "power" and isinstance(operands[1], int) and operands[1] == 2:
            return self * self
        if name == "matmul":
            return _record_matmul(*inputs)
        if name not in ELEMENTWISE:
            return NotImplemented
        shape = np.broadcast_shapes(*(tracer.shape for tracer in inputs))
        inputs = [tracer._align_rows()._broadcast(shape) for tracer in inputs]
        return self.graph.record_elementwise(name, shape, *inputs)

    def __array_function__(
        self, function: Callable[..., Any], _: object, arguments: Any, options: Any
    ) -> Any:
        if function is np.concatenate:
            return _record_concatenation(*arguments, **options)
        if function in (np.zeros_like, np.ones_like):
            return self.graph.convert(float(function is np.ones_like))._broadcast(self.shape)
        return NotImplemented

    def _create_view(self, offset: int, shape: Shape, strides: Shape) -> Tracer:
        return Tracer(self.graph, self.buffer, self.offset + offset, shape, strides)

    def _broadcast(self, shape: Shape) -> Tracer:
        axes = zip(self.shape, self.strides, strict=True)
        strides = tuple(stride * (length > 1) for length, stride in axes)
        return self._create_view(0, shape, (0,) * (len(shape) - len(strides)) + strides)

    def _align_rows(self) -> Tracer:
        """A copy if the items of a row are not adjacent, since kernels load rows as vectors."""
        return self if self.shape[-1:] in ((), (1,)) or self.strides[-1] == 1 else self.copy()

    def _reduce_columns(self, primitive: str, axis: int = 0) -> Tracer:
        if axis != 0 or len(self.shape) != 2:
            raise TypeError(f"{primitive} needs axis 0 of a matrix, not {axis} of {self.shape}.")
        if len(self) == 1 and primitive != "column_argmax":
            return self[0]
        return self.graph.record(primitive, self.shape[1:], self._align_rows())


def _get_dense_strides(shape: Shape) -> Shape:
    return (shape[1], 1) if len(shape) == 2 else (1,) * len(shape)


def _record_matmul(left: Tracer, right: Tracer) -> Tracer:
    (row_count, depth), (right_depth, column_count) = left.shape, right.shape
    if depth != right_depth:
        raise ValueError(f"Cannot multiply matrices of shapes {left.shape} and {right.shape}.")
    if row_count * depth * column_count >= LARGE_MATMUL_SIZE:
        return left.graph.record("large_matmul", (row_count, column_count), left, right)
    return left.graph.record("matmul", (row_count, column_count), left, right._align_rows())


def _record_concatenation(parts: Sequence[Tracer], axis: int = 0) -> Tracer:
    graph, shape = parts[0].graph, list(parts[0].shape)
    shape[axis] = sum(part.shape[axis] for part in parts)
    result, start = graph.allocate(tuple(shape)), 0
    result.buffer.is_concatenation = True
    for part in parts:
        target = result[(*[slice(None)] * axis, slice(start, start + part.shape[axis]))]
        if target.shape != part.shape:
            raise ValueError(f"Cannot concatenate shapes {parts[0].shape} and {part.shape}.")
        start += part.shape[axis]
        buffer = part.buffer
        is_movable = buffer.is_concatenation and buffer.parent is None and part.is_whole_buffer
        if is_movable and target.is_dense:  # A nested concatenation is built in its final location.
            buffer.parent, buffer.offset = result.buffer, target.offset
        else:
            graph.assign(target, part)
    return result
