"""The ONNX export. It computes in float64; its inputs and outputs have the network's dtype."""

import json
from collections import Counter
from itertools import count, zip_longest
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper, parser

from app.domain.experiment import Experiment
from app.jobs.export.operator_templates import ACTIVATIONS, FEATURES
from app.jobs.tables.rows import list_input_columns
from engine.arrays import DType
from engine.data.cells import MISSING_VALUES, fold_label
from engine.data.dataset import Dataset
from engine.data.preprocessing import Input, Preprocessor
from engine.nn.activations import GELU_CUBIC, GELU_SCALE, LEAK

_CONSTANTS = {
    **{"zero": 0.0, "one": 1.0, "tiny": 1e-8},
    **{"leak": LEAK, "gelu_scale": GELU_SCALE, "gelu_cubic": GELU_CUBIC},
}
_SPACE = r"[\t-\r\x1c-\x1f\x85\p{Z}]"  # The whitespace of str.split().


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: dict[str, TensorProto] = {}
        self._name_counter = count(1)

    def add_constant(self, value: Any, name: str | None = None, dtype: type = np.float64) -> str:
        name = name or f"constant{next(self._name_counter)}"
        self.constants[name] = numpy_helper.from_array(np.array(value, dtype), name)
        return name

    def add_node(
        self, operator: str, *inputs: str, output_name: str | None = None, **options: Any
    ) -> str:
        output = output_name or f"{operator.lower()}{next(self._name_counter)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **options))
        return output

    def add_column(self, matrix: str, index: int) -> str:
        return self.add_node("Gather", matrix, self.add_constant([index], dtype=np.int64), axis=1)

    def add_activation(self, activation: str, z: str) -> str:
        names = {"z": z}
        for node in parser.parse_graph(f"f () => () {{ {ACTIVATIONS[activation].onnx} }}").node:
            for name in _CONSTANTS.keys() & set(node.input):
                names[name] = self.add_constant(_CONSTANTS[name], name)
            names[node.output[0]] = self.add_node(
                node.op_type, *(names[input_name] for input_name in node.input)
            )
        return names["a"]


def export_onnx(experiment: Experiment) -> bytes:
    run, data, graph = experiment.run, experiment.data, _Graph()
    network, preprocessor = run.network, data.preprocessor
    tensor_type = helper.np_dtype_to_tensor_dtype(np.dtype(network.dtype))
    numeric_columns = [column for column in list_input_columns(data) if not column.categories]
    categorical_columns = [column for column in list_input_columns(data) if column.categories]

    a = _add_input_nodes(graph, data, numeric_columns, categorical_columns, network.dtype)
    thetas = network.get_thetas(run.parameters)
    for index, (layer, theta) in enumerate(zip(network.layers, thetas, strict=True), 1):
        W, b = (
            graph.add_constant(theta[:, 1:], f"W{index}"),
            graph.add_constant(theta[:, 0], f"b{index}"),
        )
        a = graph.add_activation(layer.activation, graph.add_node("Gemm", a, W, b, transB=1))
    if preprocessor and not data.classes:
        a = graph.add_node("Mul", a, graph.add_constant(preprocessor.target.scale))
        a = graph.add_node("Add", a, graph.add_constant(preprocessor.target.centre))
    graph.add_node("Cast", a, output_name="outputs", to=tensor_type)

    input_specs = [
        ("x", tensor_type, len(numeric_columns)),
        ("categories", TensorProto.STRING, len(categorical_columns)),
    ]
    model = helper.make_model_gen_version(
        helper.make_graph(
            graph.nodes,
            "glassnet",
            [
                helper.make_tensor_value_info(*spec[:2], ["N", spec[2]])
                for spec in input_specs
                if spec[2]
            ],
            [
                helper.make_tensor_value_info(
                    "outputs", tensor_type, ["N", network.layers[-1].units]
                )
            ],
            list(graph.constants.values()),
        ),
        producer_name="glassnet",
        opset_imports=[helper.make_opsetid("", 20 if categorical_columns else 19)],
    )
    metadata = {
        "x": [column.name for column in numeric_columns],
        "categories": {column.name: column.categories for column in categorical_columns},
        "labels": preprocessor.target.labels if preprocessor else list(range(data.classes)),
    }
    helper.set_model_props(model, {key: json.dumps(value) for key, value in metadata.items()})
    content: bytes = model.SerializeToString()
    return content


def _add_input_nodes(
    graph: _Graph,
    data: Dataset,
    numeric_columns: list[Input],
    categorical_columns: list[Input],
    dtype: DType,
) -> str:
    x = graph.add_node("Cast", "x", to=TensorProto.DOUBLE) if numeric_columns else ""
    if data.preprocessor:
        return _add_preprocessing_nodes(
            graph, x, data.preprocessor, numeric_columns, categorical_columns, dtype
        )
    if data.features in ((), ("x1", "x2")):
        return x
    point = {"x1": graph.add_column(x, 0), "x2": graph.add_column(x, 1)}
    templates = (FEATURES[name][1:] for name in data.features)
    features = [
        graph.add_node(operator, *map(point.__getitem__, operands))
        for operator, *operands in templates
    ]
    return graph.add_node("Concat", *features, axis=1)


def _add_preprocessing_nodes(
    graph: _Graph,
    x: str,
    preprocessor: Preprocessor,
    numeric_columns: list[Input],
    categorical_columns: list[Input],
    dtype: DType,
) -> str:
    if numeric_columns:
        x = _mask_missing_codes(graph, x, numeric_columns, dtype)
        x = graph.add_node(
            "Sub", x, graph.add_constant([column.centre for column in numeric_columns], "centres")
        )
        x = graph.add_node(
            "Div", x, graph.add_constant([column.scale for column in numeric_columns], "scales")
        )
        x = graph.add_node("Where", graph.add_node("Equal", x, x), x, graph.add_constant(0, "zero"))
    if not categorical_columns:
        return x

    def encode_column(column: Input) -> str:
        if not column.categories:
            return graph.add_column(x, numeric_columns.index(column))
        cells = graph.add_column("categories", categorical_columns.index(column))
        matches = [
            graph.add_node("RegexFullMatch", cells, pattern=pattern)
            for pattern in _build_patterns(column)
        ]
        return graph.add_node(
            "Cast", graph.add_node("Concat", *matches, axis=1), to=TensorProto.DOUBLE
        )

    return graph.add_node("Concat", *map(encode_column, preprocessor.inputs), axis=1)


def _mask_missing_codes(graph: _Graph, x: str, numeric_columns: list[Input], dtype: DType) -> str:
    """Replaces each column's missing-value codes, such as -999, with NaN."""
    codes = (sorted(column.cell_format.missing_numbers) for column in numeric_columns)
    for row in zip_longest(*codes, fillvalue=np.nan):
        is_code = graph.add_node("Equal", x, graph.add_constant(np.array(row, dtype)))
        x = graph.add_node("Where", is_code, graph.add_constant(np.nan, "missing"), x)
    return x


def _build_patterns(column: Input) -> list[str]:
    """For each category, an RE2 pattern of the label variants that the server maps to it."""
    label_variants = {label: [label] for label in column.categories}
    find_label = column.cell_format.create_label_finder(column.categories)
    for alias in column.cell_format.aliases:
        if (index := find_label(alias)) is not None:
            label_variants[column.categories[index]].append(alias)
    missing_values = column.cell_format.missing_values
    known_texts = [
        *column.categories,
        *(MISSING_VALUES if missing_values is None else missing_values),
    ]
    fold_counts = Counter(map(fold_label, known_texts))
    patterns = []
    for label, texts in label_variants.items():
        pattern = "|".join(f"{_SPACE}+".join(map(_escape, text.split())) for text in texts)
        if not column.cell_format.keep_case and fold_counts[fold_label(label)] == 1:
            pattern = f"(?i:{pattern})"
        patterns.append(f"{_SPACE}*(?:{pattern}){_SPACE}*")
    return patterns


def _escape(text: str) -> str:
    return "".join(
        character if character.isalnum() else rf"\x{{{ord(character):x}}}" for character in text
    )
