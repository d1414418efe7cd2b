"""The panels for data that cannot be plotted in a plane, and a layer's weights as images."""

from typing import Literal, NamedTuple

import numpy as np

from app.domain.costs import estimate_pass_seconds
from app.jobs.frames.encoding import encode_floats, encode_indices, quantize
from app.jobs.frames.maps import MAX_POINTS
from app.schemas.client_messages import View
from app.schemas.server_messages import HighestLossPayload, LevelMap, ResultsPayload
from engine.arrays import Array, Indices
from engine.data.dataset import Dataset, decode_classes
from engine.data.images import pad_to_square
from engine.nn.propagation import compute_losses
from engine.training.run import Run
from engine.training.trace import convert_to_columns, forward_in_chunks

HIGHEST_LOSS_COUNT = 12
MAX_WEIGHT_IMAGES = 100
ANIMATION_BUDGET_SECONDS = 0.02
MIN_ANIMATED_SAMPLES = 200


class SplitEvaluation(NamedTuple):
    """Each array has one item for each of `rows`: a class, or a value in the target's units."""

    split: Literal["train", "test"]
    rows: range
    targets: Array | Indices
    predictions: Array | Indices
    losses: Array


def evaluate_split(run: Run, data: Dataset, view: View, is_animating: bool) -> SplitEvaluation:
    is_test = view.split == "test" and data.test_count > 0
    rows = data.get_rows("test" if is_test else "train")
    if is_animating:  # The split is shuffled, so a prefix is an unbiased sample.
        max_sample_count = int(ANIMATION_BUDGET_SECONDS / estimate_pass_seconds(run, 1000) * 1000)
        rows = rows[: max(MIN_ANIMATED_SAMPLES, max_sample_count)]
    x, y = data.x[rows.start : rows.stop], data.y[rows.start : rows.stop]
    outputs, losses = np.empty(y.shape, run.network.dtype), np.empty(len(y))
    for chunk, (*_, output) in forward_in_chunks(run, x):
        outputs[chunk] = output.a.T
        losses[chunk] = compute_losses(run.network, output, convert_to_columns(run, y[chunk]))
    targets = data.target_values[rows.start : rows.stop]
    predictions = decode_classes(outputs.T) if data.classes else data.to_target_units(outputs[:, 0])
    return SplitEvaluation("test" if is_test else "train", rows, targets, predictions, losses)


def build_results(data: Dataset, evaluation: SplitEvaluation) -> ResultsPayload:
    split, rows, targets, predictions, _ = evaluation
    payload: ResultsPayload = {"split": split, "sample_count": len(rows)}
    if data.classes:
        cell_indices = (targets * data.classes + predictions).astype(np.intp)
        payload["confusion"] = encode_indices(np.bincount(cell_indices, minlength=data.classes**2))
        return payload
    return {
        **payload,
        "first_sample": rows.start,
        "targets": encode_floats(targets[:MAX_POINTS]),
        "predictions": encode_floats(predictions[:MAX_POINTS]),
        "mean_absolute_error": float(np.abs(predictions - targets).mean()),
    }


def build_highest_loss(data: Dataset, evaluation: SplitEvaluation) -> HighestLossPayload:
    split, rows, targets, predictions, losses = evaluation
    indices = np.argsort(-losses, kind="stable")[:HIGHEST_LOSS_COUNT]
    payload: HighestLossPayload = {
        "split": split,
        "samples": encode_indices(rows.start + indices),
        "targets": encode_floats(targets[indices]),
        "predictions": encode_floats(predictions[indices]),
        "losses": encode_floats(losses[indices]),
    }
    if data.image_side:
        pixels = pad_to_square(data, data.x[rows.start + indices])
        magnitude = max(1, np.abs(pixels).max())
        payload["images"] = {
            "size": data.image_side,
            "levels": quantize(pixels, -magnitude, magnitude),
        }
    return payload


def build_weight_images(run: Run, data: Dataset) -> LevelMap:
    """Each image is scaled to the largest magnitude of its own weights."""
    W = run.network.get_thetas(run.parameters)[0][:MAX_WEIGHT_IMAGES, 1:]
    magnitudes = np.abs(W).max(axis=1, keepdims=True)
    return {
        "size": data.image_side,
        "levels": quantize(pad_to_square(data, W), -magnitudes, magnitudes),
    }
