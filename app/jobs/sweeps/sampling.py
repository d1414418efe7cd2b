"""The data sets of a sweep's runs. They differ only in their training samples."""

import math
from dataclasses import replace

import numpy as np

from app.jobs.datasets import build_dataset
from app.schemas.data import GeneratedData, Source, TableData
from engine import randomness
from engine.arrays import Array, Indices
from engine.data.dataset import Dataset
from engine.data.generators import GENERATORS, TruthTable, generate_dataset
from engine.data.splitting import SplitSettings, split_samples
from engine.data.table import resplit_dataset
from engine.errors import InputError

# Points are generated in blocks, so that a smaller sample is a prefix of a larger one.
# A multiple of every generator's class count keeps the classes balanced.
BLOCK_SIZE = 240


def split_off_validation(
    source: Source | None, data: Dataset, fraction: float
) -> tuple[Source | None, Dataset]:
    """The same samples with `fraction` as their `validation_fraction`, as on a network."""
    field = ("validation_fraction",)
    if source:
        source = source.model_copy(update={"validation_fraction": fraction})
    try:
        if isinstance(source, TableData):
            data = resplit_dataset(data, source.split_settings)
        else:
            data = build_dataset(source, None) if source else _split_given_samples(data, fraction)
    except InputError as error:
        raise InputError(field, error.reason, **error.values) from None
    if not data.validation_count:
        raise InputError(field, "sweep-truth-table")
    return source, data


def _split_given_samples(data: Dataset, fraction: float) -> Dataset:
    groups = _get_groups(data)[: data.train_count + data.validation_count]
    order, train_count, validation_count = split_samples(
        groups, SplitSettings(validation_fraction=fraction)
    )
    rows = [*np.sort(order[:train_count]), *np.sort(order[train_count:]), *data.get_rows("test")]
    data = _replace_samples(data, data.raw[rows], data.y[rows], train_count)
    return replace(data, validation_count=validation_count)


class TrainingSampler:
    """Derives data sets from `data`. Each is built once, and is a function of its arguments."""

    def __init__(self, source: Source | None, data: Dataset) -> None:
        self._data = data
        self._generated_source = source if _can_generate(source, data) else None
        self._datasets: dict[tuple[int, int | None], Dataset] = {(data.train_count, None): data}

    @property
    def max_sample_count(self) -> float:
        return math.inf if self._generated_source else self._data.train_count

    def get_dataset(self, sample_count: int, seed: int | None) -> Dataset:
        """A `seed` draws new training samples. Without one, those of `data` come first."""
        if (sample_count, seed) not in self._datasets:
            data, (raw, y) = self._data, self._draw_samples(sample_count, seed)
            raw = np.vstack([raw, data.raw[data.train_count :]])
            y = np.vstack([y, data.y[data.train_count :]])
            self._datasets[sample_count, seed] = _replace_samples(data, raw, y, sample_count)
        return self._datasets[sample_count, seed]

    def _draw_samples(self, count: int, seed: int | None) -> tuple[Array, Array]:
        data, source = self._data, self._generated_source
        if seed is None:
            # Any test fraction makes the order stratified, so that each prefix of it is too.
            groups = _get_groups(data)[: data.train_count]
            rows = np.sort(split_samples(groups, SplitSettings(test_fraction=0.5)).order[:count])
        elif source:
            rows = np.arange(0)
        else:
            rng = randomness.create_rng(seed, randomness.POINTS)
            rows = rng.integers(data.train_count, size=count)
        parts = [(data.raw[rows], data.y[rows])]
        if isinstance(source, GeneratedData):
            block_count = math.ceil((count - len(rows)) / BLOCK_SIZE)
            blocks = (_generate_block(source, seed, index) for index in range(block_count))
            parts += [(block.raw, block.y) for block in blocks]
        raw, y = (np.vstack(arrays)[:count] for arrays in zip(*parts, strict=True))
        return raw, y


def _can_generate(source: Source | None, data: Dataset) -> bool:
    if not isinstance(source, GeneratedData) or isinstance(GENERATORS[source.dataset], TruthTable):
        return False
    # An imported file can name a source that does not match its samples.
    block = _generate_block(source, None, 0)
    return not data.preprocessor and (block.raw.shape[1], block.y.shape[1], block.classes) == (
        data.raw.shape[1],
        data.y.shape[1],
        data.classes,
    )


def _generate_block(source: GeneratedData, seed: int | None, index: int) -> Dataset:
    """The seed is hashed, so that no block repeats the points of the validation or test split."""
    spawn_key = (index,) if seed is None else (index, seed)
    (block_seed,) = np.random.SeedSequence(source.seed, spawn_key=spawn_key).generate_state(
        1, np.uint64
    )
    return generate_dataset(
        source.dataset, BLOCK_SIZE, source.noise, test_fraction=0, seed=int(block_seed)
    )


def _get_groups(data: Dataset) -> Array | Indices:
    return np.zeros(len(data)) if data.labels is None else data.labels


def _replace_samples(data: Dataset, raw: Array, y: Array, train_count: int) -> Dataset:
    return replace(data, raw=raw, y=y, train_count=train_count, row_order=None, unseen_labels=())
