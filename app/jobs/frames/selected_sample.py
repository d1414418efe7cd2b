"""The sample whose values a page displays: from the data set, typed, or drawn."""

from typing import NamedTuple

import numpy as np

from app.jobs import validation
from app.schemas.client_messages import CustomSample, Stroke, View
from engine.arrays import Array
from engine.data.dataset import Dataset, decode_classes, encode_classes
from engine.data.images import convert_strokes
from engine.errors import InputError
from engine.training.run import Run
from engine.training.trace import predict

DEFAULT_CANDIDATE_COUNT = 8


class SelectedSample(NamedTuple):
    """x and y are one row each, and `point` is x before preprocessing.

    `error` is the reason why a custom sample was rejected.
    """

    sample_index: int | None
    point: Array
    x: Array
    y: Array
    error: str | None = None


def select_sample(run: Run, data: Dataset, view: View) -> SelectedSample:
    if view.strokes and data.image_side:
        return _convert_strokes(run, data, view.strokes)
    reason = None
    if view.custom_sample:
        try:
            return _convert_custom_sample(run, data, view.custom_sample)
        except InputError as error:
            reason = error.reason
    index = view.sample
    if index is None or index >= len(data):
        # The default has the fewest zero inputs, since products with 0 illustrate nothing.
        candidates = data.x[: min(data.train_count, DEFAULT_CANDIDATE_COUNT)]
        index = int(np.count_nonzero(candidates, axis=1).argmax())
    return SelectedSample(index, data.raw[index], data.x[[index]], data.y[[index]], reason)


def _convert_custom_sample(run: Run, data: Dataset, sample: CustomSample) -> SelectedSample:
    missing_value = np.nan if data.preprocessor else 0
    row = [missing_value if value is None else value for value in sample.x]
    point = validation.parse_matrix([row], data.raw.shape[1], ())
    y = validation.parse_matrix([sample.y], data.y.shape[1], ())
    validation.require_targets(run.network, y, ())
    return SelectedSample(None, point, data.encode_inputs(point), y)


def _convert_strokes(run: Run, data: Dataset, strokes: list[Stroke]) -> SelectedSample:
    """A drawn digit has no label, so the predicted class is its target."""
    x = convert_strokes(data, [np.array(stroke, float) for stroke in strokes])
    y = encode_classes(decode_classes(predict(run, x).T), data.classes)
    return SelectedSample(None, x, x, y)
