"""Worked examples from well-known courses, as bodies for POST /networks."""

from typing import Any

from app.schemas.networks import NetworkSpec


def _build_sigmoid_spec(
    *weights: tuple[list[list[float]], list[float]], **fields: Any
) -> NetworkSpec:
    layers = [{"units": len(b), "activation": "sigmoid"} for _, b in weights]
    layer_weights = [{"W": W, "b": b} for W, b in weights]
    return NetworkSpec.model_validate({"layers": layers, "weights": layer_weights, **fields})


def _build_gate_spec(name: str, *weights: tuple[list[list[float]], list[float]]) -> NetworkSpec:
    return _build_sigmoid_spec(
        *weights, data={"dataset": f"{name}_gate"}, training={"batch_size": None}
    )


def _build_saturated_spec(loss: str) -> NetworkSpec:
    """The output starts at 0.98, and its target is 0."""
    training = {"learning_rate": 0.15, "batch_size": None}
    return _build_sigmoid_spec(
        ([[2]], [2]), loss=loss, data={"x": [[1]], "y": [[0]]}, training=training
    )


# Matt Mazur, "A Step by Step Backpropagation Example"; Andrew Ng, "Machine Learning", week 4;
# Michael Nielsen, "Neural Networks and Deep Learning", chapters 1 and 3.
EXAMPLES = {
    "mazur": _build_sigmoid_spec(
        ([[0.15, 0.2], [0.25, 0.3]], [0.35, 0.35]),
        ([[0.4, 0.45], [0.5, 0.55]], [0.6, 0.6]),
        loss="squared",
        data={"x": [[0.05, 0.1]], "y": [[0.01, 0.99]]},
        training={"learning_rate": 0.5, "batch_size": None},
    ),
    "ng_and": _build_gate_spec("and", ([[20, 20]], [-30])),
    "ng_or": _build_gate_spec("or", ([[20, 20]], [-10])),
    "ng_not": _build_gate_spec("not", ([[-20]], [10])),
    "ng_xnor": _build_gate_spec("xnor", ([[20, 20], [-20, -20]], [-30, 10]), ([[20, 20]], [-10])),
    "perceptron_nand": _build_sigmoid_spec(
        ([[-2, -2]], [3]),
        layers=[{"units": 1, "activation": "step"}],
        data={"dataset": "nand_gate"},
        training={"batch_size": None},
    ),
    "saturated_squared": _build_saturated_spec("squared"),
    "saturated_cross_entropy": _build_saturated_spec("cross_entropy"),
}
