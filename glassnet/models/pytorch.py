"""A PyTorch stack of Linear layers, whether a Sequential or a module with its own `forward`.

One forward pass replaces each Linear's output with test values. The next Linear's input then
shows which activation lies between them, however the code applies it.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from glassnet.arrays import Array, Weights, copy_weights, is_binary, is_single_label, to_array
from glassnet.encoding import encode_data
from glassnet.errors import ModelError
from glassnet.models.base import describe_layers
from glassnet.models.pytorch_dropout import DropoutInterceptor

PROBE_COUNT = 32
ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "linear": lambda z: z,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "relu": torch.relu,
    "leaky_relu": nn.functional.leaky_relu,
    "elu": nn.functional.elu,
    "gelu": lambda z: nn.functional.gelu(z, approximate="tanh"),
    "silu": nn.functional.silu,
    "softplus": nn.functional.softplus,
    "gaussian": lambda z: torch.exp(-z * z),
    "sine": torch.sin,
    "step": lambda z: (z > 0).to(z.dtype),
    "softmax": lambda z: torch.softmax(z, 1),
}
LOGARITHMS = {"softmax": lambda z: torch.log_softmax(z, 1), "sigmoid": nn.functional.logsigmoid}

logger = logging.getLogger("glassnet")


@dataclass
class _LinearCall:
    """`later_modules` and `dropout` are applied after this one, and before the next Linear."""

    module: nn.Linear
    inputs: Tensor
    z: Tensor
    later_modules: list[str] = field(default_factory=list)
    dropout: float = 0.0


class PyTorchModel:
    def __init__(self, model: nn.Module, data: dict[str, Any], loss: str | None) -> None:
        self._model, self._x = model, to_array(data["x"])
        for name, module in model.named_modules():
            has_state = any(True for _ in (*module.parameters(False), *module.buffers(False)))
            if has_state and module is not model and not isinstance(module, nn.Linear):
                raise ModelError(
                    f"{type(module).__name__} ({name}) is not supported. "
                    "Expected Linear layers and activations."
                )
        if not any(isinstance(module, nn.Linear) for module in model.modules()):
            raise ModelError(f"{type(model).__name__} has no Linear layer.")
        with self._evaluation_mode():
            calls, outputs = self._probe()
        self._require_unchanged_inputs(calls)
        self._linears = [call.module for call in calls]
        activations = [
            _identify_activation(call, following.inputs, number)
            for number, (call, following) in enumerate(pairwise(calls), 1)
        ]
        encoded_data, self.encoder = encode_data(data, self._linears[-1].out_features)
        output_activation, self._convert_outputs = _identify_output(
            calls, outputs, encoded_data["y"], loss
        )
        is_multi_label = output_activation == "sigmoid" and is_binary(encoded_data["y"])
        self.fields: dict[str, Any] = {
            "layers": describe_layers(
                [linear.out_features for linear in self._linears], [*activations, output_activation]
            ),
            "data": encoded_data,
            "loss": loss or ("cross_entropy" if is_multi_label else None),
            "dtype": "float64" if self._linears[0].weight.dtype == torch.float64 else "float32",
        }
        dropouts = self._read_dropouts(calls)
        self._has_dropout = any(dropouts) or self._detect_dropout()
        for layer, p in zip(self.fields["layers"], dropouts, strict=False):
            layer["dropout"] = p

    def read_weights(self) -> Weights:
        return [
            (
                _copy_tensor(linear.weight),
                np.zeros(linear.out_features) if linear.bias is None else _copy_tensor(linear.bias),
            )
            for linear in self._linears
        ]

    def copy_gradients(self, gradients: Sequence[Any]) -> Weights:
        """A flat list is in the order of `parameters()`, which may not be that of the layers."""
        if self._has_dropout and self._model.training:
            raise ValueError("dropout makes it random")
        if isinstance(gradients[0], tuple | list):
            return copy_weights(gradients)
        by_parameter = dict(zip(self._model.parameters(), gradients, strict=True))
        layers = [
            (by_parameter[linear.weight], by_parameter.get(linear.bias)) for linear in self._linears
        ]
        for number, pair in enumerate(layers, 1):
            if any(gradient is None for gradient in pair):
                raise ValueError(f"layer {number} is frozen, or has no bias")
        return copy_weights(layers)

    def read_fingerprint(self) -> int:
        """PyTorch counts each tensor's changes in place."""
        return int(self._linears[-1].weight._version)

    def predict(self, sample_count: int) -> Array:
        with self._evaluation_mode():
            outputs = self._call_model(self._x[:sample_count])
        return _copy_tensor(self._convert_outputs(outputs))

    def _detect_dropout(self) -> bool:
        """Whether training mode changes the outputs. The user's random stream is left unchanged."""
        x = np.resize(self._x, (PROBE_COUNT, *self._x.shape[1:]))
        with self._evaluation_mode(), torch.random.fork_rng():
            expected = self._call_model(x)
            self._model.train()
            return not torch.equal(self._call_model(x), expected)

    def _read_dropouts(self, calls: list[_LinearCall]) -> list[float]:
        """The p of each hidden layer, or 0 if its dropout is not a mask on its activations."""
        with self._evaluation_mode(), torch.random.fork_rng():
            self._model.train()
            training_calls, _ = self._probe()
        if [call.module for call in training_calls] != self._linears:
            logger.warning("glassnet: Dropout is not imported: training mode calls other layers.")
            return []
        dropouts = [0.0, *(call.dropout for call in training_calls[:-1])]
        for index, (call, training_call) in enumerate(zip(calls, training_calls, strict=True)):
            if not _is_close(training_call.inputs * (1 - dropouts[index]), call.inputs):
                dropouts[index] = 0.0
                logger.warning(
                    "glassnet: The dropout or noise before Linear layer %d is not imported. "
                    "Only dropout that follows a hidden layer's activation is supported.",
                    index + 1,
                )
        return dropouts[1:]

    def _select_probe_samples(self) -> Array:
        return self._x[np.linspace(0, len(self._x) - 1, PROBE_COUNT).astype(int)]

    def _probe(self) -> tuple[list[_LinearCall], Tensor]:
        calls: list[_LinearCall] = []
        generator = np.random.default_rng(0)

        def record_dropout(p: float) -> None:
            if calls:  # A unit must survive each of several calls.
                calls[-1].dropout += p * (1 - calls[-1].dropout)

        def record_call(
            module: nn.Module, arguments: tuple[Tensor, ...], output: Tensor
        ) -> Tensor | None:
            if not isinstance(module, nn.Linear):
                if calls and not any(module.children()):
                    calls[-1].later_modules.append(repr(module))
                return None
            if output.numel() != PROBE_COUNT * module.out_features:
                raise ModelError("A Linear layer receives more than one vector for each sample.")
            magnitudes = np.geomspace(0.1, 30, PROBE_COUNT)[:, None]
            magnitudes[0] = 0  # Step functions differ only there.
            z = output.new_tensor(
                generator.normal(size=(PROBE_COUNT, module.out_features)) * magnitudes
            )
            calls.append(_LinearCall(module, arguments[0].reshape(PROBE_COUNT, -1), z))
            return z.clone().reshape(output.shape)  # An activation may work in place.

        with DropoutInterceptor(record_dropout), ExitStack() as hooks:
            for module in self._model.modules():
                hooks.enter_context(module.register_forward_hook(record_call))
            outputs = self._call_model(self._select_probe_samples())
        return calls, outputs

    def _require_unchanged_inputs(self, calls: list[_LinearCall]) -> None:
        x = self._select_probe_samples()
        if not calls or not _is_close(
            calls[0].inputs, calls[0].inputs.new_tensor(x.reshape(PROBE_COUNT, -1).astype(float))
        ):
            raise ModelError(
                "forward changes x before the first Linear layer. Apply that to the data instead."
            )

    def _call_model(self, x: Array) -> Tensor:
        try:
            inputs = next(self._model.parameters()).new_tensor(
                x.astype(float).reshape(len(x), *x.shape[1:] or [1])
            )
            outputs: Tensor = self._model(inputs).reshape(len(x), -1)
        except (RuntimeError, TypeError, AttributeError) as error:
            raise ModelError(
                f"model(x) must return one tensor, for x of shape {x.shape}: {error}"
            ) from error
        return outputs

    @contextmanager
    def _evaluation_mode(self) -> Iterator[None]:
        """Turns dropout off, and then restores each module's own mode."""
        modes = {module: module.training for module in self._model.modules()}
        self._model.eval()
        try:
            with torch.no_grad():
                yield
        finally:
            for module, is_training in modes.items():
                module.training = is_training


def _copy_tensor(tensor: Tensor) -> Array:
    is_half = tensor.dtype in (torch.float16, torch.bfloat16)
    return to_array(tensor.float() if is_half else tensor).copy()


def _is_close(actual: Tensor, expected: Tensor) -> bool:
    tolerance = max(1e-6, 8 * torch.finfo(actual.dtype).eps)
    return actual.shape == expected.shape and torch.allclose(actual, expected, tolerance, tolerance)


def _identify_activation(call: _LinearCall, a: Tensor, number: int) -> str:
    for name, function in ACTIVATIONS.items():
        if _is_close(a, function(call.z)):
            return name
    if _is_close(a, nn.functional.gelu(call.z)):
        raise ModelError(
            f"Linear layer {number} is followed by the exact GELU, but glassnet has only its tanh "
            'form. Use GELU(approximate="tanh").'
        )
    found = " and ".join(call.later_modules) or "code in forward"
    raise ModelError(
        f"Linear layer {number} is followed by {found}, which does not give one of glassnet's "
        f"activations ({', '.join(ACTIVATIONS)}) of that layer alone."
    )


def _identify_output(
    calls: list[_LinearCall], outputs: Tensor, y: Array, loss: str | None
) -> tuple[str, Callable[[Tensor], Tensor]]:
    """The output layer's activation, and the function from the model's outputs to its a."""
    for name, function in LOGARITHMS.items():
        if _is_close(outputs, function(calls[-1].z)):
            return name, torch.exp
    name = _identify_activation(calls[-1], outputs, len(calls))
    if name == "linear" and (loss == "cross_entropy" or (loss is None and is_binary(y))):  # Logits.
        is_distribution = y.shape[1] > 1 and (is_single_label(y) or np.allclose(y.sum(axis=1), 1))
        name = "softmax" if is_distribution else "sigmoid"
        return name, ACTIVATIONS[name]
    return name, ACTIVATIONS["linear"]
