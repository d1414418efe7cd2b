"""The stratified split into training, validation and test samples."""

from typing import NamedTuple

import numpy as np

from engine import randomness
from engine.arrays import Array, Indices
from engine.errors import InputError


class SplitSettings(NamedTuple):
    """Both fractions are of all the samples."""

    test_fraction: float = 0.0
    validation_fraction: float = 0.0
    seed: int = 0


class Partition(NamedTuple):
    """`order` lists the training samples, then the validation samples, then the test samples."""

    order: Indices
    train_count: int
    validation_count: int


def split_samples(groups: Array | Indices, settings: SplitSettings) -> Partition:
    """Each group is spaced evenly in the order, so every split keeps the group proportions.

    The validation samples are taken from the training samples, so the test samples stay the same.
    """
    sample_count = len(groups)
    available_count = max(1, sample_count - round(sample_count * settings.test_fraction))
    validation_count = count_validation_samples(
        sample_count, available_count, settings.validation_fraction
    )
    train_count = available_count - validation_count
    if train_count == sample_count:
        return Partition(np.arange(sample_count), train_count, 0)
    rng = randomness.create_rng(settings.seed, randomness.SPLIT)
    sort_keys = np.empty(sample_count)
    for group in np.unique(groups):
        member_indices = np.flatnonzero(groups == group)
        ranks = rng.permutation(len(member_indices)) + rng.random()
        sort_keys[member_indices] = ranks / len(member_indices)
    return Partition(np.argsort(sort_keys, kind="stable"), train_count, validation_count)


def count_validation_samples(sample_count: int, available_count: int, fraction: float) -> int:
    """`available_count` samples are not test samples, and at least one must stay for training."""
    validation_count = max(1, round(sample_count * fraction)) if fraction else 0
    if validation_count >= available_count:
        raise InputError(
            ("data", "validation_fraction"),
            "validation-fraction",
            amount=validation_count,
            available=available_count,
        )
    return validation_count
