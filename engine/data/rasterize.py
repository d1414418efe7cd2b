"""Rasterizes pen strokes, scaled and centred like the training images."""

import numpy as np

from engine.arrays import Array


def rasterize_strokes(strokes: list[Array], side: int) -> Array:
    """side² values from 0 to 1, row by row. A stroke is points × 2: x rightwards, y downwards."""
    return (
        _rasterize_mnist(strokes, side) if side > 8 else _rasterize_block_counts(strokes, side)
    ).ravel()


def _rasterize_mnist(strokes: list[Array], side: int) -> Array:
    """MNIST fits a digit into 20 of its 28 pixels, and puts its centre of mass in the middle."""
    radius = side / 22
    fitted_strokes = _fit_strokes(strokes, side, np.full(2, side * 20 / 28 - 2 * radius))
    image = _draw_strokes(fitted_strokes, side, radius)
    centre = np.array([image.sum(axis=0), image.sum(axis=1)]) @ np.arange(side) / image.sum()
    return _draw_strokes([stroke + side / 2 - centre for stroke in fitted_strokes], side, radius)


def _rasterize_block_counts(strokes: list[Array], side: int) -> Array:
    """The 8×8 digits count the set pixels in each 4×4 block of a bitmap of the digit's height.

    Their strokes are thick, and every digit except 1 is about two thirds as wide as it is high.
    """
    bitmap_side, radius = 4 * side, 0.36 * side
    width, height = np.ptp(np.concatenate(strokes), axis=0)
    x_scale = min(0.55 * height / width, 1.5) if width > 0.25 * height > 0 else 1
    scaled_strokes = [stroke * [x_scale, 1] for stroke in strokes]
    image = _draw_strokes(
        _fit_strokes(scaled_strokes, bitmap_side, np.array([0.75, 1]) * bitmap_side - 2 * radius),
        bitmap_side,
        radius,
    )
    blocks: Array = image.reshape(side, 4, side, 4).mean(axis=(1, 3))
    return blocks


def _fit_strokes(strokes: list[Array], side: int, box: Array) -> list[Array]:
    """Scales the strokes uniformly to fit `box`, and centres them in the image."""
    points = np.concatenate(strokes)
    low, high = points.min(axis=0), points.max(axis=0)
    scale = 1 / (((high - low) / box).max() or 1)
    return [(stroke - (low + high) / 2) * scale + (side - 1) / 2 for stroke in strokes]


def _draw_strokes(strokes: list[Array], side: int, radius: float) -> Array:
    """Shades each pixel by its distance to the nearest segment. Points are complex numbers."""
    paths = [stroke @ np.array([1, 1j]) for stroke in strokes]
    starts = np.concatenate(paths)
    segments = np.concatenate([np.diff(path, append=path[-1]) for path in paths])
    offsets = (np.arange(side) + 1j * np.arange(side)[:, None])[..., None] - starts
    t = np.clip((offsets * segments.conj()).real / (np.abs(segments) ** 2 + 1e-12), 0, 1)
    image: Array = np.clip(radius + 0.5 - np.abs(offsets - t * segments).min(axis=2), 0, 1)
    return image
