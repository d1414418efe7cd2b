"""Inverted dropout: in training, a ← a ⊙ m / (1 − p), where each m is 0 with probability p."""

from collections.abc import Sequence

import numpy as np

from engine import randomness
from engine.arrays import Array
from engine.nn.network import Network

# For each layer, m / (1 − p) as units × samples, or None if it has no dropout.
Masks = Sequence[Array | None] | None


def apply_mask(values: Array, masks: Masks, layer_index: int) -> Array:
    mask = masks[layer_index] if masks else None
    return values if mask is None else values * mask


def count_masked_units(network: Network) -> int:
    return sum(layer.units for layer in network.layers if layer.dropout)


def sample_mask_rows(
    network: Network, seed: int, step: int, batch_size: int, row_count: int
) -> Array:
    """`row_count` × masked units. Each step from `step` on uses the next `batch_size` rows."""
    layers = [layer for layer in network.layers if layer.dropout]
    p = np.repeat([layer.dropout for layer in layers], [layer.units for layer in layers])
    bits = randomness.get_dropout_bits(seed, step * batch_size, row_count, len(p))
    is_kept = bits >= (p * 2**32).astype(np.uint32)
    rows: Array = is_kept * (1 / (1 - p)).astype(network.dtype)
    return rows


def split_masks(network: Network, columns: Array) -> Masks:
    """`columns` is masked units × samples."""
    masks, start = list[Array | None](), 0
    for layer in network.layers:
        masks.append(columns[start : start + layer.units] if layer.dropout else None)
        start += layer.units if layer.dropout else 0
    return masks
