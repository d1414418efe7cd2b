"""Records a training loop, so that its steps become a network's history."""

import operator
import time
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from glassnet.arrays import Weights, describe_weights, to_array
from glassnet.models.base import Model
from glassnet.models.plain import PlainModel
from glassnet.network import Network
from glassnet.sender import QueuedSnapshot, SnapshotSender

# By default, steps are logged 10% apart, so a long loop adds few, and at least every 2 seconds.
STEP_GROWTH, MAX_INTERVAL_SECONDS = 1.1, 2


class RecorderOptions(NamedTuple):
    every: int | None
    gradient_scale: dict[str, Any]


class _SkippedStep(NamedTuple):
    step: int
    epoch: int | None
    fingerprint: object


class Recorder:
    """A context manager. Leaving it logs the last step, and waits until all have been sent."""

    def __init__(
        self, network: Network, model: Model, sender: SnapshotSender, options: RecorderOptions
    ) -> None:
        self.network = network
        self._model, self._sender, self._options = model, sender, options
        self._initial_weights = self._last_weights = model.read_weights()
        self._last_step, self._next_step, self._deadline = -1, 0, 0.0
        self._last_counter, self._counter_offset = -1, 0
        self._skipped: _SkippedStep | None = None
        self._byte_count, self._is_closed = 1, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def gradient_fault(self) -> dict[str, Any] | None:
        """The first wrong gradient's `step`, `layer`, `mistake` and `message`, once it is found."""
        return self._sender.gradient_fault

    def log(
        self,
        step: int,
        weights: Sequence[Any] | None = None,
        gradients: Sequence[Any] | None = None,
        samples: Any = None,
        epoch: int | None = None,
    ) -> None:
        """Call it at every step. It never raises, and never waits for the server.

        `gradients` are (dW, db) of each layer, from before or after the update. `samples` is their
        batch: indices into x, or a tuple (x, y). Then each step is checked, until one is wrong.
        """
        try:
            if weights is not None:
                self._replace_weights(weights)
            total_step = self._count_step(operator.index(step))
            is_checked = gradients is not None and self._sender.gradient_fault is None
            is_late = not self._options.every and time.monotonic() > self._deadline
            is_due = is_checked or is_late or total_step >= self._next_step
            if is_due and self._sender.has_room(self._byte_count):
                self._capture(total_step, epoch, gradients if is_checked else None, samples)
            else:
                self._skipped = _SkippedStep(total_step, epoch, self._model.read_fingerprint())
        except Exception as error:
            self._sender.report_problem(
                type(error).__name__, f"Step {step} was not logged: {error}"
            )

    def close(self) -> None:
        if self._is_closed:
            return
        # If the weights have changed since, they are no longer those of that step.
        if self._skipped and self._skipped.fingerprint == self._model.read_fingerprint():
            self._capture(self._skipped.step, self._skipped.epoch, None, None)
        self._is_closed = True
        self._sender.close()
        if self._last_step > 1 and _are_equal(self._initial_weights, self._last_weights):
            message = "The weights never changed. Pass new arrays as log(step, weights=...)."
            self._sender.report_problem("unchanged", message)

    def _count_step(self, step: int) -> int:
        """A counter that starts again, as in each epoch, continues from the steps so far."""
        if self._is_closed:
            raise ValueError("the recorder is closed")
        if step == self._last_counter:
            raise ValueError("that step was just logged")
        if step < self._last_counter:
            self._counter_offset += self._last_counter + 1 - step
        self._last_counter = step
        return self._counter_offset + step

    def _replace_weights(self, weights: Sequence[Any]) -> None:
        if not isinstance(self._model, PlainModel):
            raise TypeError("weights= is for a list of (W, b); a model's own are read from it")
        self._model.layers = weights

    def _capture(
        self, step: int, epoch: int | None, gradients: Sequence[Any] | None, samples: Any
    ) -> None:
        weights = self._model.read_weights()
        if weights is None:
            raise ValueError("the model has not been fitted yet")
        body: dict[str, Any] = {"step": step, "epoch": epoch, "weights": describe_weights(weights)}
        if self._last_weights is None:
            body["is_first"] = True
        # After a skipped step, the server lacks the weights that the gradient may belong to.
        if gradients is not None and self._skipped is None:
            try:
                body |= self._describe_gradients(gradients, samples)
            except Exception as error:
                self._sender.report_problem(
                    "unchecked", f"The gradient of step {step} was not checked: {error}"
                )
        self._byte_count = sum(W.nbytes for W, _ in weights) * (1 + ("gradients" in body))
        self._sender.enqueue(QueuedSnapshot(body, self._byte_count))
        every = self._options.every
        self._next_step = (
            (step // every + 1) * every if every else max(step + 1, int(step * STEP_GROWTH))
        )
        self._deadline = time.monotonic() + MAX_INTERVAL_SECONDS
        self._last_step, self._last_weights, self._skipped = step, weights, None

    def _describe_gradients(self, gradients: Sequence[Any], samples: Any) -> dict[str, Any]:
        fields = {
            "gradients": describe_weights(self._model.copy_gradients(list(gradients))),
            **self._options.gradient_scale,
        }
        data = self._model.fields["data"]
        if isinstance(samples, tuple):
            x = self._model.encoder.encode_inputs(samples[0], data["x"].shape[1])
            y = self._model.encoder.encode_targets(samples[1], data["y"].shape[1], len(x))
            return fields | {"x": x.copy(), "y": y.copy()}
        indices = np.arange(len(data["x"]))
        if samples is not None:
            indices = indices[samples if isinstance(samples, slice) else to_array(samples)]
        return fields | {"samples": indices.ravel()}


def _are_equal(first: Weights | None, second: Weights | None) -> bool:
    pairs = zip(first or (), second or (), strict=False)
    return bool(first) and all(
        np.array_equal(a[0], b[0]) and np.array_equal(a[1], b[1]) for a, b in pairs
    )
