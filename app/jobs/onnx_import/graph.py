"""Reads an ONNX graph, and evaluates parts of it in float64. Nothing outside the file is read."""

import json
import math
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import onnx
from google.protobuf.message import DecodeError
from onnx import TensorProto, helper, numpy_helper

from app import limits
from app.jobs.onnx_import.operators import ELEMENTWISE, PASS_THROUGH, WITH_ATTRIBUTES
from engine.arrays import Array
from engine.errors import InputError

FILE = ("file",)
MAX_NODES = 20_000
MAX_EVALUATED_VALUES = 50_000_000
FLOAT_TYPES = (TensorProto.FLOAT, TensorProto.DOUBLE)


class Node(NamedTuple):
    operator: str
    inputs: list[str]
    output: str
    attributes: dict[str, Any]


class OnnxGraph:
    """`nodes` are those on which the last output depends, since a classifier's first is a label."""

    def __init__(self, content: bytes) -> None:
        try:
            model = onnx.load_model_from_string(content)
        except DecodeError:
            raise InputError(FILE, "not-onnx") from None
        graph = model.graph
        if not (graph.node and graph.output):
            raise InputError(FILE, "not-onnx")
        limits.require_at_most(MAX_NODES, len(graph.node), FILE, "onnx-nodes")
        self.constants = {tensor.name: _read_tensor(tensor) for tensor in graph.initializer}
        # The product of the dimensions after the batch's, by name.
        self.input_widths = {
            value.name: math.prod(
                dimension.dim_value for dimension in dimensions[-1 if len(dimensions) == 1 else 1 :]
            )
            for value in graph.input
            if value.name not in self.constants
            for dimensions in [value.type.tensor_type.shape.dim]
        }
        self.output = graph.output[-1].name
        is_own = model.producer_name == "glassnet"
        # For glassnet's own files, the names of the columns.
        self.metadata = {
            item.key: json.loads(item.value) for item in model.metadata_props if is_own
        }
        self.nodes = select_ancestors(_read_nodes(graph, is_own), self.output, set())
        for node in self.nodes:
            _require_supported(node)

    def evaluate(self, name: str, known_values: dict[str, Array]) -> Array | None:
        """None if the value also depends on an input that is not in `known_values`."""
        values, value_count = self.constants | known_values, 0
        for node in select_ancestors(self.nodes, name, set(values)):
            if not values.keys() >= set(node.inputs):
                return None
            arguments = [values[input_name] for input_name in node.inputs]
            value_count += _estimate_size(node, arguments)
            limits.require_at_most(MAX_EVALUATED_VALUES, value_count, FILE, "onnx-values")
            if node.operator in PASS_THROUGH:
                values[node.output] = arguments[0]
            elif node.operator in ELEMENTWISE:
                values[node.output] = np.asarray(ELEMENTWISE[node.operator](*arguments), float)
            else:
                values[node.output] = np.asarray(
                    WITH_ATTRIBUTES[node.operator](node.attributes, *arguments), float
                )
        return values.get(name)


def select_ancestors(nodes: list[Node], name: str, known_names: set[str]) -> list[Node]:
    """The nodes that compute `name` from `known_names`, in their original order."""
    needed_names, ancestors = {name} - known_names, []
    for node in reversed(nodes):
        if node.output in needed_names:
            ancestors.append(node)
            needed_names.update(set(node.inputs) - known_names)
    return ancestors[::-1]


def _read_nodes(graph: onnx.GraphProto, is_own: bool) -> list[Node]:
    nodes, match_counts = [], Counter[str]()
    for node in graph.node:
        attributes = {item.name: helper.get_attribute_value(item) for item in node.attribute}
        for name, value in attributes.items():
            if isinstance(value, TensorProto):
                attributes[name] = _read_tensor(value)
        operator, inputs = str(node.op_type), [name for name in node.input if name]
        if operator == "RegexFullMatch" and is_own:
            attributes["ordinal"] = match_counts[inputs[0]]
            match_counts[inputs[0]] += 1
        inputs = inputs[:1] if operator in PASS_THROUGH else inputs
        nodes.append(Node(operator, inputs, node.output[0], attributes))
    return nodes


def _require_supported(node: Node) -> None:
    is_known = any(node.operator in names for names in (ELEMENTWISE, PASS_THROUGH, WITH_ATTRIBUTES))
    is_rounding = node.operator == "Cast" and node.attributes["to"] not in FLOAT_TYPES
    is_foreign_pattern = node.operator == "RegexFullMatch" and "ordinal" not in node.attributes
    if not is_known or is_rounding or is_foreign_pattern:
        raise InputError(FILE, "onnx-operator", name=node.operator[:100])
    if node.operator == "Gelu" and node.attributes.get("approximate") != b"tanh":
        raise InputError(FILE, "onnx-operator", name='Gelu(approximate="none")')


def _read_tensor(tensor: TensorProto) -> Array:
    if tensor.data_location == TensorProto.EXTERNAL or tensor.external_data:
        raise InputError(FILE, "onnx-external")
    if tensor.data_type == TensorProto.STRING:  # A classifier's labels.
        return np.empty(0)
    return numpy_helper.to_array(tensor).astype(float)


def _estimate_size(node: Node, arguments: list[Array]) -> int:
    """An upper bound for the result, so that a small file cannot fill the memory."""
    if node.operator in ELEMENTWISE:
        return math.prod(np.broadcast_shapes(*(argument.shape for argument in arguments)))
    if node.operator in ("Gemm", "MatMul", "Gather"):
        return len(arguments[0]) * max(
            arguments[1].size if node.operator == "Gather" else 1, *arguments[1].shape
        )
    return sum(argument.size for argument in arguments)
