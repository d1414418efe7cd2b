"""Converts between an image data set's inputs and the square pictures that the page shows."""

import numpy as np

from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.data.rasterize import rasterize_strokes

RANGE_SAMPLE_COUNT = 256


def pad_to_square(data: Dataset, pixels: Array) -> Array:
    """images × inputs → images × side², centred between zeros."""
    return _pad_images(pixels.reshape(-1, *_get_shape(data)), (data.image_side, data.image_side))


def convert_strokes(data: Dataset, strokes: list[Array]) -> Array:
    """1 × inputs, from the data's darkest value to its brightest."""
    side = min(_get_shape(data))
    pixels = _pad_images(rasterize_strokes(strokes, side).reshape(1, side, side), _get_shape(data))
    samples = data.x[:RANGE_SAMPLE_COUNT]
    return samples.min() + np.ptp(samples) * pixels


def _get_shape(data: Dataset) -> tuple[int, ...]:
    assert data.preprocessor
    return data.preprocessor.image_shape or (data.image_side, data.image_side)


def _pad_images(images: Array, shape: tuple[int, ...]) -> Array:
    margins = [size - old_size for size, old_size in zip(shape, images.shape[1:], strict=True)]
    padding = [(0, 0), *((margin // 2, margin - margin // 2) for margin in margins)]
    return np.pad(images, padding).reshape(len(images), -1)
