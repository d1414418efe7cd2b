"""The ONNX operators that a stack of dense layers can have, in NumPy.

Every value that depends on the input is kept as a matrix, with a row for each sample.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from engine.arrays import Array
from engine.nn.activations import ACTIVATIONS, sigmoid, softmax, softplus

ELEMENTWISE: dict[str, Callable[..., Any]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Div": np.divide,
    "Pow": np.power,
    "Max": lambda *values: reduce(np.maximum, values),
    "Min": lambda *values: reduce(np.minimum, values),
    "Less": np.less,
    "Greater": np.greater,
    "Equal": np.equal,
    "Where": np.where,
    "Neg": np.negative,
    "Abs": np.abs,
    "Sign": np.sign,
    "Exp": np.exp,
    "Log": np.log,
    "Sin": np.sin,
    "Tanh": np.tanh,
    "Sigmoid": sigmoid,
    "Softplus": softplus,
    "Relu": lambda z: np.maximum(z, 0),
}
# These pass on their first input, and their other inputs need not be evaluated.
PASS_THROUGH = (
    "Identity",
    "Cast",
    "CastLike",
    "Dropout",
    "ZipMap",
    "Flatten",
    "Reshape",
    "Squeeze",
    "Unsqueeze",
)
DENSE = ("Gemm", "MatMul")


def _gather_columns(attributes: dict[str, Any], matrix: Array, indices: Array) -> Array:
    _require_unit_axis(attributes.get("axis", 0))
    return matrix[:, indices.astype(np.intp).ravel()]


def _concatenate_columns(attributes: dict[str, Any], *matrices: Array) -> Array:
    _require_unit_axis(attributes["axis"])
    return np.hstack(matrices)


def _apply_softmax(attributes: dict[str, Any], z: Array) -> Array:
    _require_unit_axis(attributes.get("axis", -1))
    return softmax(z.T).T


def _apply_log_softmax(attributes: dict[str, Any], z: Array) -> Array:
    _require_unit_axis(attributes.get("axis", -1))
    return z - np.logaddexp.reduce(z, axis=1, keepdims=True)


def _apply_gemm(attributes: dict[str, Any], a: Array, B: Array, C: Array | float = 0) -> Array:
    if attributes.get("transA"):
        raise ValueError("Gemm has transA")
    product = a @ (B.T if attributes.get("transB") else B)
    return attributes.get("alpha", 1) * product + attributes.get("beta", 1) * C


def _require_unit_axis(axis: int) -> None:
    if axis not in (1, -1):
        raise ValueError(f"axis is {axis}, and not that of the units")


WITH_ATTRIBUTES: dict[str, Callable[..., Any]] = {
    "Gemm": _apply_gemm,
    "MatMul": _apply_gemm,
    "Gather": _gather_columns,
    "Concat": _concatenate_columns,
    "Softmax": _apply_softmax,
    "LogSoftmax": _apply_log_softmax,
    "LeakyRelu": lambda attributes, z: np.where(z > 0, z, attributes.get("alpha", 0.01) * z),
    "Elu": lambda attributes, z: np.where(z > 0, z, attributes.get("alpha", 1) * np.expm1(z)),
    # Only the tanh form. `OnnxGraph` refuses the exact one, which is the default.
    "Gelu": lambda attributes, z: ACTIVATIONS["gelu"].function(z),
    "Swish": lambda attributes, z: z * sigmoid(attributes.get("alpha", 1) * z),
    "Scaler": lambda attributes, x: (x - attributes.get("offset", 0)) * attributes.get("scale", 1),
    "Transpose": lambda attributes, matrix: np.transpose(matrix, attributes.get("perm")),
    "Constant": lambda attributes: next(iter(attributes.values())),
    # Only glassnet's own files have it. Their categories are passed as indices.
    "RegexFullMatch": lambda attributes, cells: cells == attributes["ordinal"],
}
