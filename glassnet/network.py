"""A network on a server. Each method is one call of the REST API, except `step`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self, cast, get_args
from urllib.parse import urlencode

import numpy as np

from glassnet import display
from glassnet.arrays import (
    Array,
    Weights,
    copy_weights,
    describe_weights,
    to_array,
)
from glassnet.connection import MIN_BINARY_SIZE, Connection
from glassnet.encoding import Encoder, encode_data
from glassnet.progress import run_with_progress
from glassnet.results import CheckResult, Histogram, History, Trace
from glassnet.sweeps import Sweep

Summary = dict[str, Any]
Split = Literal["train", "validation", "test"]
ExportFormat = Literal["json", "onnx", "numpy", "pytorch", "csv"]

FORMATS_BY_SUFFIX: dict[str, ExportFormat] = {".onnx": "onnx", ".py": "numpy", ".csv": "csv"}
DEFAULT_PANELS = ("network", "output", "loss", "microscope")
DEFAULT_CONTROLS = ("play", "steps", "microscope", "paint", "space", "curve", "diagnosis")


class Network:
    """Every method that reads takes `step`, for an earlier step."""

    def __init__(
        self, connection: Connection, summary: Summary, encoder: Encoder | None = None
    ) -> None:
        self._connection, self._summary = connection, summary
        self._encoder = encoder or Encoder()
        self.id: str = summary["id"]
        self._path = f"/networks/{self.id}"

    @property
    def url(self) -> str:
        """The address of its live page."""
        return f"{self._connection.url}?network={self.id}"

    def get_summary(self, step: int | None = None) -> Summary:
        """The settings, the step and the metrics."""
        return self._store_summary(self._connection.request("GET", self._path, step=step))

    def update(self, **fields: Any) -> Summary:
        """Changes any of the fields of `Client.create_network` but `weights`."""
        encoder = self._encoder
        if "data" in fields:
            fields["data"], encoder = encode_data(fields["data"], count_outputs(fields))
        summary = self._connection.request("PATCH", self._path, fields)
        self._encoder = encoder
        return self._store_summary(summary)

    def step(
        self,
        steps: int | None = None,
        *,
        epochs: int | None = None,
        until_loss: float | None = None,
        progress: bool = True,
    ) -> Summary:
        """Trains, by default for one step. The result's `stopped_by` says why it ended."""
        body = {"steps": steps, "epochs": epochs, "until_loss": until_loss}
        body = {name: value for name, value in body.items() if value is not None}
        if body in ({}, {"steps": 1}):
            return self._post("/step", body)
        counter, count = ("epoch", epochs) if epochs else ("step", steps)
        start = self.get_summary()[counter]

        def train() -> Summary:
            while (summary := self._post("/step", body))["stopped_by"] == "time":
                if count:
                    body[f"{counter}s"] = start + count - summary[counter]
            return summary

        def describe_progress() -> tuple[float | None, str]:
            summary = self.get_summary()
            fraction = (summary[counter] - start) / count if count else None
            return (
                fraction,
                "epoch {epoch:,}, step {step:,}, loss {train_loss:.4g}".format_map(summary),
            )

        return run_with_progress(train, describe_progress if progress else None, self.pause)

    def play(self, **playback: float | None) -> Summary:
        """Trains in the background, at `epochs_per_second` or `steps_per_second`."""
        return self._post("/play", playback)

    def pause(self) -> Summary:
        return self._post("/pause")

    def reset(self) -> Summary:
        return self._post("/reset")

    def undo(self) -> Summary:
        return self._post("/undo")

    def rewind(self, step: int) -> Summary:
        return self._post("/rewind", {"step": step})

    def fork(self, step: int | None = None) -> Self:
        """A new network with this one's history up to `step`."""
        return self._open_other(
            self._connection.request("POST", f"{self._path}/fork", {"step": step})
        )

    def share(self, step: int | None = None) -> str:
        """Stores a copy that never changes, and returns its link."""
        share = self._connection.request("POST", f"{self._path}/share", {"step": step})
        return f"{self._connection.url}?share={share['id']}"

    def delete(self) -> None:
        self._connection.request("DELETE", self._path)

    def get_weights(self, step: int | None = None) -> Weights:
        """(W, b) of each layer. W has a row for each unit."""
        return copy_weights(
            self._connection.request("GET", f"{self._path}/weights", step=step)["weights"]
        )

    def set_weights(self, weights: Sequence[Any]) -> None:
        self._connection.request(
            "PUT", f"{self._path}/weights", {"weights": describe_weights(copy_weights(weights))}
        )

    def get_data(self, split: Split = "train") -> tuple[Array, Array]:
        """x and y, after any preprocessing."""
        samples = self._connection.request("GET", f"{self._path}/data")[split]
        return np.array(samples["x"]), np.array(samples["y"])

    def predict(self, x: Any, step: int | None = None, *, dropout: bool = False) -> Array:
        """samples × outputs, for inputs as `get_data` gives them. `dropout` is as in `trace`."""
        samples = self._to_inputs(x)
        is_large = len(samples) * self._summary["data"]["outputs"] >= MIN_BINARY_SIZE
        response = self._connection.post_arrays(
            f"{self._path}/predict", {"x": samples, "dropout": dropout}, is_large, step=step
        )
        return np.asarray(response["outputs"])

    def predict_rows(
        self, rows: Sequence[dict[str, Any]], step: int | None = None, *, dropout: bool = False
    ) -> dict[str, Any]:
        """For a table's raw values by column. Returns `outputs` in its units, and `labels`."""
        response = self._connection.request(
            "POST", f"{self._path}/predict", {"rows": list(rows), "dropout": dropout}, step=step
        )
        return {**response, "outputs": np.array(response["outputs"])}

    def trace(
        self,
        x: Any = None,
        y: Any = None,
        *,
        samples: Any = None,
        split: Split = "train",
        step: int | None = None,
        dropout: bool = False,
    ) -> Trace:
        """Both passes over x and y, or by default a whole split. Without y, the forward pass.

        `dropout` applies the masks of the next step.
        """
        body = self._select_samples(x, y, samples, split)
        body["dropout"] = dropout
        count = len(body.get("x", body.get("samples", range(MIN_BINARY_SIZE))))
        is_large = count * self._summary["parameters"] >= MIN_BINARY_SIZE
        return Trace.from_response(
            self._connection.post_arrays(f"{self._path}/trace", body, is_large, step=step)
        )

    def check(
        self,
        layers: Sequence[dict[str, Any]],
        x: Any = None,
        y: Any = None,
        *,
        samples: Any = None,
        step: int | None = None,
        **options: Any,
    ) -> CheckResult:
        """Checks your own z, a, delta, dW or db of each layer. `options` are fields of `/check`."""
        body = {"layers": list(layers), **self._select_samples(x, y, samples, "train"), **options}
        response = self._connection.request("POST", f"{self._path}/check", body, step=step)
        return CheckResult(**{name: response[name] for name in CheckResult.__dataclass_fields__})

    def get_history(self, step: int | None = None) -> History:
        return History(self._connection.request("GET", f"{self._path}/history", step=step))

    def get_histograms(
        self, step: int | None = None, *, shared_range: bool = False
    ) -> list[dict[str, Histogram]]:
        """z, a, delta and W of each layer. `shared_range` gives every layer the same bins."""
        path = f"{self._path}/histograms"
        response = self._connection.request("GET", path, step=step, shared_range=shared_range)
        return [
            {name: Histogram.from_response(histogram) for name, histogram in layer.items()}
            for layer in response["layers"]
        ]

    def compute_landscape(
        self,
        axes: Sequence[dict[str, int | None]] | Literal["pca"],
        ranges: Any = None,
        size: int | None = None,
        *,
        step: int | None = None,
    ) -> dict[str, Any]:
        """The response of `/landscape`, with `risk` and `path` as arrays.

        Each of the two `axes` has a parameter's `layer`, `unit` and `input`.
        """
        body = {"axes": axes, "ranges": ranges, "size": size}
        body = {name: value for name, value in body.items() if value is not None}
        response = self._connection.request("POST", f"{self._path}/landscape", body, step=step)
        return response | {name: np.array(response[name], float) for name in ("risk", "path")}

    def diagnose(self, step: int | None = None) -> list[dict[str, Any]]:
        """Each training fault, with its `message`, `since_step` and `remedy`."""
        return list(
            self._connection.request("GET", f"{self._path}/diagnosis", step=step)["notices"]
        )

    def sweep(self, vary: dict[str, Any], *, wait: bool = True, **options: float) -> Sweep[Self]:
        """Trains new networks with each of `vary`'s values. `options` are `seeds` and `epochs`."""
        report = self._connection.request("POST", f"{self._path}/sweeps", {"vary": vary, **options})
        sweep = Sweep(self._connection, report, self._open_other)
        if wait:
            sweep.wait()
        return sweep

    def export(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        format: ExportFormat | None = None,
        step: int | None = None,
    ) -> bytes:
        """Returns the file, and writes it to any `path`, whose suffix is the default `format`."""
        if path in get_args(ExportFormat):  # A format's name is never meant as a file's.
            return self.export(format=cast(ExportFormat, path), step=step)
        query = {
            "format": format or FORMATS_BY_SUFFIX.get(Path(path or "").suffix.lower(), "json"),
            "step": step,
        }
        content = self._connection.send("GET", f"{self._path}/export", query).content
        if path:
            Path(path).write_bytes(content)
        return content

    def show(
        self,
        panels: Sequence[str] = DEFAULT_PANELS,
        controls: Sequence[str] = DEFAULT_CONTROLS,
        height: int = 680,
    ) -> display.Html:
        """The live page, for a notebook. It holds no token: the browser must be signed in."""
        query = urlencode(
            {"embed": 1, "panels": ",".join(panels), "controls": ",".join(controls)}, safe=","
        )
        return display.Html(
            display.render_frame(f"{self.url}&{query}", self._summary["name"] or "glassnet", height)
        )

    def __repr__(self) -> str:
        widths = (
            self._summary["data"]["inputs"],
            *(layer["units"] for layer in self._summary["layers"]),
        )
        return f"<Network {'-'.join(map(str, widths))} at {self.url}>"

    def _repr_html_(self) -> str:
        return self.show().html

    def _post(self, action: str, body: dict[str, Any] | None = None) -> Summary:
        return self._store_summary(self._connection.request("POST", self._path + action, body))

    def _store_summary(self, summary: Summary) -> Summary:
        self._summary = summary
        return summary

    def _open_other(self, summary: Summary) -> Self:
        return type(self)(self._connection, summary, self._encoder)

    def _to_inputs(self, x: Any) -> Array:
        return self._encoder.encode_inputs(x, self._summary["data"]["inputs"])

    def _select_samples(self, x: Any, y: Any, samples: Any, split: Split) -> dict[str, Any]:
        if x is None:
            return {"split": split} | (
                {} if samples is None else {"samples": to_array(samples).ravel().tolist()}
            )
        inputs, output_count = self._to_inputs(x), self._summary["data"]["outputs"]
        if y is None:
            return {"x": inputs}
        return {"x": inputs, "y": self._encoder.encode_targets(y, output_count, len(inputs))}


def count_outputs(fields: dict[str, Any]) -> int | None:
    """None if `fields` have no valid `layers`, which the server then chooses or reports."""
    match fields.get("layers"):
        case [*_, {"units": int(units)}]:
            return units
    return None
