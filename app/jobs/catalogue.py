"""Builds the catalogue of available options from the engine's registries."""

from functools import cache

import numpy as np

from app import limits
from app.jobs.building import choose_dtype, choose_layers, choose_loss
from app.jobs.datasets import build_dataset
from app.jobs.examples import EXAMPLES
from app.schemas.data import BundledData, GeneratedData, Source
from app.schemas.server import BundledEntry, Catalogue, DatasetEntry, Preset
from engine.analysis.maps import compute_plane
from engine.data.bundled import BUNDLED
from engine.data.dataset import Dataset
from engine.data.features import FEATURES
from engine.data.generators import GENERATORS, TruthTable
from engine.data.generators import Preset as DatasetPreset
from engine.nn.activations import ACTIVATIONS
from engine.nn.initializers import INITIALIZERS
from engine.nn.losses import LOSSES
from engine.training.optimizers import OPTIMIZERS, SETTABLE_COEFFICIENTS

PREVIEW_POINT_COUNT = 180


@cache
def build_catalogue() -> Catalogue:
    return Catalogue(
        activations=list(ACTIVATIONS),
        losses=list(LOSSES),
        optimizers=list(OPTIMIZERS),
        optimizer_coefficients={
            name: {
                key: value
                for key, value in optimizer.default_coefficients.items()
                if key in SETTABLE_COEFFICIENTS
            }
            for name, optimizer in OPTIMIZERS.items()
        },
        initializers=list(INITIALIZERS),
        features=list(FEATURES),
        datasets=[_build_dataset_entry(name) for name in GENERATORS],
        bundled=[_build_bundled_entry(name) for name in BUNDLED],
        examples=EXAMPLES,
        limits={name.lower(): value for name, value in vars(limits).items() if name.isupper()},
    )


def _build_dataset_entry(name: str) -> DatasetEntry:
    generator = GENERATORS[name]
    source = GeneratedData(dataset=name, samples=PREVIEW_POINT_COUNT)
    data = build_dataset(source, None)
    return DatasetEntry(
        dataset=name,
        classes=data.classes,
        gate=isinstance(generator, TruthTable),
        curve=data.is_curve,
        preset=_build_preset(source, data, generator.preset),
        epochs=generator.preset.epochs,
        preview=build_preview(data, PREVIEW_POINT_COUNT),
    )


def _build_bundled_entry(name: str) -> BundledEntry:
    entry, source = BUNDLED[name], BundledData(dataset=name)
    data = build_dataset(source, None)
    return BundledEntry(
        dataset=name,
        samples=len(data),
        columns=data.raw.shape[1],
        preset=_build_preset(source, data, entry.preset),
        epochs=entry.preset.epochs,
        credit=entry.credit,
        licence=entry.licence,
    )


def _build_preset(source: Source, data: Dataset, dataset_preset: DatasetPreset) -> Preset:
    layers = choose_layers(source, data)
    preset = {
        "layers": [vars(layer) for layer in layers],
        "loss": choose_loss(data, layers),
        "training": vars(dataset_preset.training),
        "dtype": choose_dtype(data),
    }
    return Preset.model_validate(preset)


def build_preview(data: Dataset, point_count: int) -> list[list[int]]:
    plane, values = compute_plane(data), data.y[:point_count, 0]
    columns = (
        np.interp(plane.positions[:point_count, 0], plane.x_range, (0, 100)),
        np.interp(plane.positions[:point_count, 1], plane.y_range, (0, 100)),
        np.interp(values, (values.min(), values.max()), (0, 100))
        if data.labels is None
        else data.labels[:point_count],
    )
    return [[round(value) for value in point] for point in np.column_stack(columns).tolist()]
