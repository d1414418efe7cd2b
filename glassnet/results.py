"""What reading a network returns."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from glassnet import display
from glassnet.arrays import Array

SHOWN_HISTORY_ROWS = 5
METRIC_NAMES = (
    *("train_loss", "validation_loss", "test_loss"),
    *("train_accuracy", "validation_accuracy", "test_accuracy"),
)
_ABSENCE_REASONS = {
    **dict.fromkeys(("delta", "dW", "db"), "it needs a trace with y"),
    "mask": "it needs a layer with dropout, and a trace with dropout=True",
}


class LayerTrace:
    """z, a and `delta` are samples × units. `dW` and `db` are gradients of the risk.

    `mask` is the m / (1 − p) that `a` includes, if dropout was applied.
    """

    z: Array
    a: Array
    delta: Array
    dW: Array
    db: Array
    mask: Array

    def __init__(self, values: dict[str, Any]) -> None:
        vars(self).update(
            (name, np.asarray(value)) for name, value in values.items() if value is not None
        )

    def __getattr__(self, name: str) -> Array:
        raise AttributeError(f"{name}: {_ABSENCE_REASONS.get(name, 'no such quantity')}")

    def __repr__(self) -> str:
        shapes = (f"{name}: {array.shape}" for name, array in vars(self).items())
        return f"LayerTrace({', '.join(shapes)})"


@dataclass(frozen=True)
class Trace:
    """`layers[0]` is layer 1. Without y, `loss` and `risk` are None."""

    layers: list[LayerTrace]
    loss: float | None
    risk: float | None

    @classmethod
    def from_response(cls, response: dict[str, Any]) -> Self:
        return cls(list(map(LayerTrace, response["layers"])), response["loss"], response["risk"])

    def _repr_html_(self) -> str:
        names = [name for name in ("z", "a", "delta") if name in vars(self.layers[0])]
        rows = (
            [number, layer.z.shape[1], *(vars(layer)[name][0] for name in names)]
            for number, layer in enumerate(self.layers, 1)
        )
        count = len(self.layers[0].z)
        caption = "One sample." if count == 1 else f"The first of {count:,} samples."
        if self.loss is not None:
            caption += f" Mean loss {self.loss:.6g}."
        return display.render_table(["layer", "units", *names], rows, caption)


class History(dict[str, Array]):
    """The curve's columns by name. NaN is a metric that does not apply."""

    def __init__(self, response: dict[str, Any]) -> None:
        points = response["points"]
        self.changes: list[dict[str, Any]] = response["changes"]
        for name in points[0]:
            dtype = int if name in ("step", "epoch") else float
            self[name] = np.array([point[name] for point in points], dtype)

    def __repr__(self) -> str:
        steps, losses = self["step"], self["train_loss"]
        return f"<History to step {steps[-1]}: train_loss from {losses[0]:.4g} to {losses[-1]:.4g}>"

    def _repr_html_(self) -> str:
        names = ["step", *(name for name in METRIC_NAMES if not np.isnan(self[name]).all())]
        if len(np.unique(self["learning_rate"][~np.isnan(self["learning_rate"])])) > 1:
            names.append("learning_rate")
        count = len(self["step"])
        indices = np.unique(np.linspace(0, count - 1, SHOWN_HISTORY_ROWS).astype(int))
        rows = ([self[name][index] for name in names] for index in indices)
        return display.render_loss_plot(self) + display.render_table(
            names, rows, f"{len(indices)} of {count:,} points"
        )


@dataclass(frozen=True)
class Histogram:
    """`edges` has one item more than `counts`."""

    counts: Array
    edges: Array
    mean: float
    variance: float

    @classmethod
    def from_response(cls, response: dict[str, Any]) -> Self:
        counts, edges = np.array(response["counts"]), np.array(response["edges"])
        return cls(counts, edges, response["mean"], response["variance"])


@dataclass(frozen=True)
class CheckResult:
    """The fields of the response of `/check`. It is true if `correct`."""

    correct: bool
    message: str
    layer: int | None
    quantity: str | None
    index: list[int] | None
    expected: float | None
    actual: float | None
    mistake: str | None
    mistakes: list[dict[str, Any]]
    verdicts: list[dict[str, Any]]
    convention: dict[str, Any] | None

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return "Correct." if self.correct else f"Not correct. {self.message}"
