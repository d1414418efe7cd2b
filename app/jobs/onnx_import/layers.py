"""Finds a graph's dense layers. An activation is recognised by its values, not by its operators."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app import limits
from app.jobs.onnx_import.graph import FILE, Node, OnnxGraph, select_ancestors
from app.jobs.onnx_import.operators import DENSE, PASS_THROUGH
from engine.arrays import Array
from engine.errors import InputError
from engine.nn.activations import ACTIVATIONS, apply_activation_to_rows

PROBE_COUNT = 32
# A file's constants, such as a leak of 0.01, are often float32.
TOLERANCE = 1e-6


class DenseLayer(NamedTuple):
    W: Array
    b: Array
    activation: str


class DenseStack(NamedTuple):
    """`input_name` is the first layer's input. The graph's output is a · `scale` + `centre`.

    If `is_logarithm`, it is the logarithm of a.
    """

    layers: list[DenseLayer]
    input_name: str
    scale: float
    centre: float
    is_logarithm: bool


class _Affine(NamedTuple):
    input_name: str
    z_name: str
    W: Array
    b: Array


def find_dense_stack(graph: OnnxGraph) -> DenseStack:
    nodes = [node for node in graph.nodes if node.operator in DENSE]
    if not nodes:
        raise InputError(FILE, "onnx-no-layer")
    limits.require_at_most(limits.LAYERS, len(nodes), FILE, "onnx-layers")
    affines, layers = [_read_affine(graph, node) for node in nodes], []
    for number, (affine, following) in enumerate(pairwise(affines), 1):
        z, a = _probe_activation(graph, affine, following.input_name, number)
        activation = next(
            (name for name in ACTIVATIONS if is_close(a, apply_activation_to_rows(name, z))), None
        )
        if activation is None:
            raise _describe_unknown_activation(graph, affine, following.input_name, number)
        layers.append(DenseLayer(affine.W, affine.b, activation))
    activation, scale, centre, is_logarithm = _identify_output(graph, affines[-1], len(affines))
    layers.append(DenseLayer(affines[-1].W, affines[-1].b, activation))
    return DenseStack(layers, affines[0].input_name, scale, centre, is_logarithm)


def is_close(actual: Array, expected: Array) -> bool:
    return actual.shape == expected.shape and np.allclose(actual, expected, TOLERANCE, TOLERANCE)


def _read_affine(graph: OnnxGraph, node: Node) -> _Affine:
    """Includes an Add of a constant that follows the product."""
    B, *C = (graph.evaluate(name, {}) for name in node.inputs[1:])
    if B is None or B.ndim != 2 or any(term is None for term in C) or node.attributes.get("transA"):
        raise InputError(FILE, "onnx-operator", name=node.operator)
    W = node.attributes.get("alpha", 1) * (B if node.attributes.get("transB") else B.T)
    limits.require_at_most(limits.INPUTS, max(W.shape), FILE, "inputs")
    z_name = node.output
    consumers = [other for other in graph.nodes if z_name in other.inputs]
    if len(consumers) == 1 and consumers[0].operator == "Add" and not C:
        z_name = consumers[0].output
    b = graph.evaluate(z_name, {node.inputs[0]: np.zeros((1, W.shape[1]))})
    if b is None or b.shape != (1, len(W)):
        raise InputError(FILE, "onnx-not-a-stack")
    return _Affine(node.inputs[0], z_name, W, b[0])


def _probe_activation(
    graph: OnnxGraph, affine: _Affine, a_name: str, number: int
) -> tuple[Array, Array]:
    """Returns z of both signs and many magnitudes, and the graph's a for it."""
    rng, shape = np.random.default_rng(number), (PROBE_COUNT, len(affine.W))
    z = rng.normal(size=shape) * np.geomspace(0.1, 30, PROBE_COUNT)[:, None]
    z[0] = 0  # Step functions differ only there.
    a = graph.evaluate(a_name, {affine.z_name: z})
    if a is None:
        raise InputError(FILE, "onnx-not-a-stack")
    return z, a


def _identify_output(
    graph: OnnxGraph, affine: _Affine, number: int
) -> tuple[str, float, float, bool]:
    z, outputs = _probe_activation(graph, affine, graph.output, number)
    outputs = select_positive_class(outputs, len(affine.W))
    for name in ACTIVATIONS if outputs.shape == z.shape and np.isfinite(outputs).all() else ():
        a = apply_activation_to_rows(name, z)
        if np.ptp(a) == 0:  # The softmax of one unit.
            continue
        if is_close(outputs, a):
            return name, 1, 0, False
        if name in ("sigmoid", "softmax") and is_close(np.exp(outputs), a):
            return name, 1, 0, True
        scale, centre = np.linalg.lstsq(np.stack([a.ravel(), np.ones(a.size)], 1), outputs.ravel())[
            0
        ]
        if scale and is_close((outputs - centre) / scale, a):
            return name, float(scale), float(centre), False
    raise _describe_unknown_activation(graph, affine, graph.output, number)


def select_positive_class(outputs: Array, unit_count: int) -> Array:
    """For one sigmoid unit, scikit-learn gives the probabilities of both classes."""
    return outputs[:, 1:] if (unit_count, *outputs.shape[1:]) == (1, 2) else outputs


def _describe_unknown_activation(
    graph: OnnxGraph, affine: _Affine, a_name: str, number: int
) -> InputError:
    operators = [node.operator for node in select_ancestors(graph.nodes, a_name, {affine.z_name})]
    names = dict.fromkeys(name for name in operators if name not in (*PASS_THROUGH, "Constant"))
    return InputError(FILE, "onnx-activation", layer=number, operators=", ".join(names))
