"""The entry point: a connection to a server, and what can be made there."""

import base64
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import parse_qs, quote, urlsplit

import numpy as np

from glassnet.arrays import WeightLayout, copy_weights, describe_weights
from glassnet.connection import Connection
from glassnet.encoding import Encoder, encode_data
from glassnet.errors import GlassnetError, InputError, ModelError, ServerConnectionError
from glassnet.grading import Backpropagation, GradeReport, GradingOptions, grade_function
from glassnet.local_server import LocalServer
from glassnet.models import read_model
from glassnet.models.base import Model
from glassnet.models.plain import PlainModel
from glassnet.network import Network, count_outputs
from glassnet.recorder import Recorder, RecorderOptions
from glassnet.sender import SnapshotSender

FilePath = str | os.PathLike[str]
Reduction = Literal["mean", "sum"]

VERIFIED_SAMPLE_COUNT = 256
MAX_OUTPUT_ERROR = 1e-4  # Relative to the largest output. A model may compute in float32.
DATA_FIELDS = ("x_test", "y_test", "image_shape", "validation_fraction")
COEFFICIENT_FIELDS = ("momentum", "beta1", "beta2")


def connect(
    url: str | None = None,
    token: str | None = None,
    *,
    data_directory: FilePath | None = None,
    language: Literal["en", "zh"] = "en",
) -> Client:
    """Without `url`, finds the server that is using the local data directory, or starts one.

    `url` may be any link to the server, including one that ends in `#token=...`.
    """
    if url is None:
        server = LocalServer(data_directory)
        client = Client(Connection(server.find_url, token, language), server)
    else:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        path = parts.path.rstrip("/").removesuffix("/api/v1").removesuffix("/class")
        base_url = f"{parts.scheme}://{parts.netloc}{path}/"
        token = token or next(iter(parse_qs(parts.fragment).get("token", [])), None)
        client = Client(Connection(lambda: base_url, token, language), None)
    try:
        client.request("GET", "/me")
    except (GlassnetError, ValueError) as error:
        client.close()
        if isinstance(error, GlassnetError) and error.status not in (404, 301, 302):
            raise
        raise ServerConnectionError(f"{client.url} is not a glassnet server.") from None
    return client


class Client:
    """A context manager. Closing it stops the local server only if this client started it."""

    def __init__(self, connection: Connection, local_server: LocalServer | None) -> None:
        self._connection, self._local_server = connection, local_server

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Client of {self.url}>"

    @property
    def url(self) -> str:
        return self._connection.url

    def close(self) -> None:
        self._connection.close()
        if self._local_server:
            self._local_server.stop()

    def request(self, method: str, path: str, body: Any = None, **query: Any) -> Any:
        """Any other call of the REST API. `path` is under /api/v1."""
        return self._connection.request(method, path, body, **query)

    def create_network(self, **fields: Any) -> Network:
        """Takes the fields of `POST /networks`, with arrays for lists and (W, b) for `weights`."""
        encoder = None
        if isinstance(fields.get("data"), dict):
            fields["data"], encoder = encode_data(fields["data"], count_outputs(fields))
        if fields.get("weights") is not None:
            fields["weights"] = describe_weights(copy_weights(fields["weights"]))
        return self._post_network("/networks", fields, encoder)

    def get_network(self, id: str) -> Network:
        return Network(self._connection, self.request("GET", f"/networks/{quote(id, safe='')}"))

    def list_networks(self) -> list[dict[str, Any]]:
        return list(self.request("GET", "/networks"))

    def upload_table(self, table: Any, name: str = "table.csv") -> dict[str, Any]:
        """From a file's path or bytes, or a data frame. Its `id` is a `data` field's `table`."""
        if isinstance(table, str | os.PathLike):
            name, table = Path(table).name, Path(table).read_bytes()
        elif hasattr(table, "to_csv"):
            table = table.to_csv(index=False).encode()
        return dict(
            self._connection.send("POST", "/tables", {}, files={"file": (name, table)}).json()
        )

    def import_network(self, file: FilePath | bytes) -> Network:
        """Restores a JSON export."""
        options = {"content": _read_file(file), "headers": {"Content-Type": "application/json"}}
        return Network(
            self._connection, self._connection.send("POST", "/imports", {}, **options).json()
        )

    def import_model(
        self,
        model: Any,
        x: Any = None,
        y: Any = None,
        *,
        activations: str | Sequence[str] | None = None,
        layout: WeightLayout = "units_by_inputs",
        **fields: Any,
    ) -> Network:
        """A scikit-learn MLP, a torch.nn.Module, an ONNX file's path or bytes, or a list of (W, b).

        `fields` are `x_test`, `y_test`, `image_shape`, `validation_fraction`, and those of
        `create_network`. An ONNX file may have `data` in place of x and y. The network's outputs
        are verified against the model's.
        """
        if isinstance(model, str | bytes | os.PathLike) or hasattr(model, "SerializeToString"):
            return self._import_onnx(model, x, y, fields)
        source = _read_source(model, x, y, activations, layout, fields)
        if source.read_weights() is None:
            raise ModelError("The model has not been fitted yet.")
        return self._create_from_model(source, {"dtype": "float64"} | fields)

    def watch(
        self,
        model: Any,
        x: Any,
        y: Any,
        *,
        activations: str | Sequence[str] | None = None,
        layout: WeightLayout = "units_by_inputs",
        every: int | None = None,
        reduction: Reduction = "mean",
        loss_scale: float = 1,
        **fields: Any,
    ) -> Recorder:
        """Imports `model`, and returns the recorder to which your training loop logs its steps.

        `every` logs at a fixed interval. `reduction` and `loss_scale` describe logged gradients.
        """
        if every is not None and every < 1:
            raise InputError(f"every is {every}; expected at least 1.", "every")
        if fields.get("validation_fraction"):
            raise InputError(
                "validation_fraction would hold out samples that the loop trains on. "
                "Pass the loop's own held-out samples as x_test and y_test.",
                "validation_fraction",
            )
        source = _read_source(model, x, y, activations, layout, fields)
        network = self._create_from_model(source, fields)
        options = RecorderOptions(every, {"reduction": reduction, "loss_scale": loss_scale})
        return Recorder(network, source, SnapshotSender(self._connection, network.id), options)

    def grade_backprop(
        self,
        function: Backpropagation,
        *,
        activation: str = "sigmoid",
        output_activation: str | None = None,
        loss: Literal["squared", "cross_entropy"] = "squared",
        reduction: Reduction = "mean",
        loss_scale: float = 1,
        samples: Literal["rows", "columns"] = "rows",
        layout: WeightLayout = "units_by_inputs",
        hidden_layers: int | None = None,
        seed: int = 0,
    ) -> GradeReport:
        """Tries `function(weights, x, y)`, which returns each layer's (dW, db), on random networks.

        `hidden_layers` fixes their depth, for a function that is written for only one.
        """
        if samples not in ("rows", "columns"):
            raise InputError(f'samples is {samples!r}; expected "rows" or "columns".', "samples")
        if output_activation is None:
            output_activation = (
                "softmax" if loss == "cross_entropy" and activation != "sigmoid" else activation
            )
        scale = {"reduction": reduction, "loss_scale": loss_scale}
        options = GradingOptions(
            activation, output_activation, loss, samples, layout, scale, hidden_layers, seed
        )
        return grade_function(
            function, options, lambda body: self._post_network("/networks", body, draft=True)
        )

    def _post_network(
        self, path: str, body: dict[str, Any], encoder: Encoder | None = None, **query: Any
    ) -> Network:
        return Network(self._connection, self._connection.post_arrays(path, body, **query), encoder)

    def _import_onnx(self, model: Any, x: Any, y: Any, fields: dict[str, Any]) -> Network:
        content = (
            model.SerializeToString() if hasattr(model, "SerializeToString") else _read_file(model)
        )
        file = {"file": base64.b64encode(content).decode()}
        try:
            output_count = count_outputs(self.request("POST", "/imports/onnx/summary", file))
            data = fields.get("data") or _collect_data(x, y, fields)
            fields["data"], encoder = encode_data(data, output_count)
            return self._post_network("/imports/onnx", fields | file, encoder)
        except InputError as error:
            if "onnx" not in error.reason:
                raise
            raise ModelError(error.message.partition(": ")[2], error.status) from None

    def _create_from_model(self, model: Model, fields: dict[str, Any]) -> Network:
        weights = model.read_weights()
        training = _merge_training(model.fields.get("training", {}), fields.get("training", {}))
        body = model.fields | fields | {"training": training}
        if weights is None:  # The first logged step replaces these.
            return self._post_network("/networks", body | {"init": "zeros"}, model.encoder)
        network = self._post_network(
            "/networks", body | {"weights": describe_weights(weights)}, model.encoder
        )
        try:
            if (expected := model.predict(VERIFIED_SAMPLE_COUNT)) is not None:
                actual = network.predict(model.fields["data"]["x"][:VERIFIED_SAMPLE_COUNT])
                error = np.abs(actual - expected).max() / max(1, np.abs(expected).max())
                if not error <= MAX_OUTPUT_ERROR:
                    raise ModelError(
                        f"The outputs differ by {error:.2g} from the model's, so it was refused."
                    )
        except Exception:
            network.delete()
            raise
        return network


def _merge_training(imported: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """Another optimiser does not inherit the imported one's coefficients, which it may reject."""
    if overrides.get("optimizer") not in (None, imported.get("optimizer")):
        imported = {name: imported[name] for name in imported.keys() - COEFFICIENT_FIELDS}
    return imported | overrides


def _read_file(file: FilePath | bytes) -> bytes:
    return file if isinstance(file, bytes) else Path(file).read_bytes()


def _collect_data(x: Any, y: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """Removes the data's own fields from `fields`."""
    if x is None or y is None:
        raise InputError(
            "x and y are required, since a network is shown on its data.", "x" if x is None else "y"
        )
    return {"x": x, "y": y} | {name: fields.pop(name) for name in DATA_FIELDS if name in fields}


def _read_source(
    model: Any,
    x: Any,
    y: Any,
    activations: str | Sequence[str] | None,
    layout: WeightLayout,
    fields: dict[str, Any],
) -> Model:
    data = _collect_data(x, y, fields)
    if isinstance(model, list | tuple):
        return PlainModel(model, data, activations, fields.get("loss"), layout)
    return read_model(model, data, fields.get("loss"))
