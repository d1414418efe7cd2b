"""Python operators that emit LLVM instructions, so that kernels read as ordinary arithmetic.

Kernels use explicit vectors. At a playground network's sizes, the set-up and remainder of an
automatically vectorised loop would cost more than the arithmetic.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

VECTOR_BYTES = 32
INDEX_TYPE = ir.IntType(64)

type Operand = Value | float


def _create_operator(integer_name: str, float_name: str = "") -> Callable[[Value, Operand], Value]:
    def apply(left: Value, right: Operand) -> Value:
        emit = getattr(left.builder, float_name if left.is_float else integer_name)
        return left.wrap(emit(left.ir, left.convert(right).ir))

    return apply


def _create_comparison(symbol: str) -> Callable[[Value, Operand], Value]:
    def compare(left: Value, right: Operand) -> Value:
        emit = left.builder.fcmp_ordered if left.is_float else left.builder.icmp_signed
        return left.wrap(emit(symbol, left.ir, left.convert(right).ir))

    return compare


class Value:
    """An LLVM integer, float, or vector of either. A comparison with NaN is false."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.ir = builder, value
        self.item_type = getattr(value.type, "element", value.type)
        self.is_float = not isinstance(self.item_type, ir.IntType)

    __add__ = __radd__ = _create_operator("add", "fadd")
    __mul__ = __rmul__ = _create_operator("mul", "fmul")
    __sub__ = _create_operator("sub", "fsub")
    __truediv__ = _create_operator("", "fdiv")
    __floordiv__ = _create_operator("udiv")
    __mod__ = _create_operator("urem")
    __lshift__ = _create_operator("shl")
    __rshift__ = _create_operator("ashr")
    __and__ = _create_operator("and_")
    __or__ = _create_operator("or_")
    __xor__ = _create_operator("xor")
    __lt__ = _create_comparison("<")
    __gt__ = _create_comparison(">")
    __ge__ = _create_comparison(">=")
    equals = _create_comparison("==")

    def __neg__(self) -> Value:
        return self.wrap(self.builder.fneg(self.ir))

    def __abs__(self) -> Value:
        return self.call("fabs")

    def __invert__(self) -> Value:
        return self.wrap(self.builder.not_(self.ir))

    @property
    def float_info(self) -> np.finfo[Any]:
        return np.finfo(np.float64 if isinstance(self.item_type, ir.DoubleType) else np.float32)

    def wrap(self, value: Any) -> Value:
        return Value(self.builder, value)

    def convert(self, operand: Operand) -> Value:
        """A Python number becomes a constant of this value's type."""
        if isinstance(operand, Value):
            return operand
        item = ir.Constant(self.item_type, operand)
        is_vector = isinstance(self.ir.type, ir.VectorType)
        return self.wrap(
            ir.Constant(self.ir.type, [item] * self.ir.type.count) if is_vector else item
        )

    def call(self, intrinsic: str, *others: Operand) -> Value:
        """An LLVM intrinsic whose arguments and result all have this vector's type."""
        arguments = [self.ir, *(self.convert(other).ir for other in others)]
        signature = ir.FunctionType(self.ir.type, [self.ir.type] * len(arguments))
        name = f"llvm.{intrinsic}.v{self.ir.type.count}f{self.float_info.bits}"
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.wrap(self.builder.call(function, arguments))

    def multiply_add(self, factor: Operand, term: Operand) -> Value:
        return self.call("fmuladd", factor, term)

    def replace_where(self, condition: Value, replacement: Operand) -> Value:
        return self.wrap(self.builder.select(condition.ir, self.convert(replacement).ir, self.ir))

    def get_bits(self) -> Value:
        integers = ir.VectorType(ir.IntType(self.float_info.bits), self.ir.type.count)
        return self.wrap(self.builder.bitcast(self.ir, integers))

    def with_bits(self, bits: Value) -> Value:
        return self.wrap(self.builder.bitcast(bits.ir, self.ir.type))

    def get_lanes(self) -> list[Value]:
        indices = map(ir.IntType(32), range(self.ir.type.count))
        return [self.wrap(self.builder.extract_element(self.ir, index)) for index in indices]

    def begin_if(self) -> AbstractContextManager[None]:
        block: AbstractContextManager[None] = self.builder.if_then(self.ir)
        return block

    @contextmanager
    def iterate(self, start: Operand = 0, step: int = 1) -> Iterator[Value]:
        """Emits the block as the body of `for index in range(start, self, step)`."""
        start_ir = self.convert(start).ir
        with cgutils.for_range_slice(self.builder, start_ir, self.ir, INDEX_TYPE(step)) as (
            index,
            _,
        ):
            yield self.wrap(index)


class Variable:
    """A mutable value, which LLVM keeps in a register."""

    def __init__(self, initial: Value) -> None:
        self._initial = initial
        self._slot = cgutils.alloca_once_value(initial.builder, initial.ir)

    def get(self) -> Value:
        return self._initial.wrap(self._initial.builder.load(self._slot))

    def set(self, value: Value) -> None:
        value.builder.store(value.ir, self._slot)


class Pointer:
    """The address of an item. Indexing loads and stores single items."""

    def __init__(
        self, builder: Any, address: Any, item_type: Any, vector_bytes: int = VECTOR_BYTES
    ) -> None:
        self._builder, self._address, self._item_type = builder, address, item_type
        self._item_bytes = 4 if isinstance(item_type, ir.FloatType) else 8
        self._vector_bytes = vector_bytes
        self.lane_count = vector_bytes // self._item_bytes
        self._vector_type = ir.VectorType(item_type, self.lane_count)

    def __add__(self, offset: Value | int) -> Pointer:
        index = offset.ir if isinstance(offset, Value) else INDEX_TYPE(offset)
        address = self._builder.gep(self._address, [index])
        return Pointer(self._builder, address, self._item_type, self._vector_bytes)

    def widen(self) -> Pointer:
        """With vectors of two registers, whose instructions the processor can overlap."""
        return Pointer(self._builder, self._address, self._item_type, 2 * VECTOR_BYTES)

    def __getitem__(self, offset: Value | int) -> Value:
        return Value(self._builder, self._builder.load((self + offset)._address))

    def __setitem__(self, offset: Value | int, value: Value) -> None:
        self._builder.store(value.ir, (self + offset)._address)

    def create_vector(self, *lanes: float) -> Value:
        """A constant. A single number fills every lane."""
        items = [ir.Constant(self._item_type, lane) for lane in lanes]
        items *= self.lane_count // len(lanes)
        return Value(self._builder, ir.Constant(self._vector_type, items))

    def load_vector(self) -> Value:
        address = self._builder.bitcast(self._address, self._vector_type.as_pointer())
        return Value(self._builder, self._builder.load(address, align=self._item_bytes))

    def load_broadcast(self) -> Value:
        vector = self._builder.insert_element(self.create_vector(0).ir, self[0].ir, INDEX_TYPE(0))
        first_lane = ir.Constant(ir.VectorType(ir.IntType(32), self.lane_count), None)
        return Value(self._builder, self._builder.shuffle_vector(vector, vector, first_lane))

    def store_vector(self, vector: Value) -> None:
        address = self._builder.bitcast(self._address, self._vector_type.as_pointer())
        self._builder.store(vector.ir, address, align=self._item_bytes)
