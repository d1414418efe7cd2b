"""Builds a data set from each form of the `data` field."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from app import limits
from app.domain.codec import decode, encode
from app.jobs import validation
from app.jobs.tables.planning import select_columns
from app.schemas.arrays import Rows
from app.schemas.data import (
    AnyData,
    BundledData,
    DrawnData,
    ExportedData,
    GeneratedData,
    InlineData,
    Source,
    TableData,
)
from app.schemas.tables import ParseOptions, TablePreview
from engine.data import bundled
from engine.data.dataset import Dataset, convert_to_compact_dtype, create_dataset
from engine.data.generators import generate_dataset
from engine.data.plane import create_curve_dataset, create_plane_dataset
from engine.data.preprocessing import Preprocessor, create_image_preprocessor
from engine.data.splitting import SplitSettings, split_samples
from engine.data.table import prepare_dataset
from engine.errors import InputError

MAX_IMAGE_SIDE = 128


def parse_upload(
    name: str, file: bytes, options: ParseOptions, encodings: Sequence[str]
) -> tuple[bytes, TablePreview]:
    """Returns the encoded table and its preview."""
    from app.jobs.tables.reader import read_table  # Its libraries are slow to import.

    table, preview = read_table(name, file, options, encodings)
    return encode(table), preview


def get_table_id(spec: AnyData | None) -> str | None:
    """The uploaded table that `build_dataset` needs for `spec`, if any."""
    return spec.table if isinstance(spec, TableData) else None


def get_source(spec: AnyData) -> Source | None:
    if isinstance(spec, ExportedData):
        return spec.source
    return None if isinstance(spec, InlineData) else spec


def build_dataset(spec: AnyData, table: bytes | None) -> Dataset:
    data = _build_unchecked_dataset(spec, table)
    require_within_limits(data)
    return data


def require_within_limits(data: Dataset) -> None:
    limits.require_at_most(limits.INPUTS, data.inputs, ("data",), "inputs")
    limits.require_at_most(limits.UNITS, data.y.shape[1], ("data", "y", 0), "units")
    value_count = len(data) * (data.inputs + data.y.shape[1])
    limits.require_at_most(limits.DATA_VALUES, value_count, ("data",), "data-values")


def _build_unchecked_dataset(spec: AnyData, table: bytes | None) -> Dataset:
    match spec:
        case GeneratedData():
            features = tuple(spec.features)
            return generate_dataset(
                spec.dataset,
                spec.samples,
                spec.noise,
                spec.test_fraction,
                features,
                spec.seed,
                spec.validation_fraction,
            )
        case DrawnData():
            if spec.labels is None:
                x, y = np.array(spec.points).T
                return create_curve_dataset(x, y, spec.split_settings)
            validation.require_length(len(spec.labels), len(spec.points), ("data", "labels"))
            points, labels = np.array(spec.points), np.array(spec.labels)
            classes, features = max(2, max(spec.labels) + 1), tuple(spec.features)
            return create_plane_dataset(points, labels, classes, features, spec.split_settings)
        case BundledData():
            return bundled.load_dataset(spec.dataset, spec.split_settings)
        case TableData():
            assert table is not None, "the caller loads the table that get_table_id names"
            decoded_table = decode(table)
            return prepare_dataset(
                decoded_table.name, select_columns(decoded_table, spec), spec.split_settings
            )
        case InlineData():
            return _build_inline_dataset(spec)
        case ExportedData():
            return _restore_dataset(spec)


def _build_inline_dataset(spec: InlineData) -> Dataset:
    data = _parse_samples(spec.x, "x", spec.y)
    if spec.x_test is not None or spec.y_test is not None:
        if spec.x_test is None or spec.y_test is None:
            raise InputError(("data", "x_test" if spec.x_test is None else "y_test"), "test-pair")
        validation.require_length(len(spec.y_test), len(spec.x_test), ("data", "y_test"))
        limits.require_at_most(
            limits.GIVEN_SAMPLES, len(data) + len(spec.x_test), ("data", "x_test"), "given-samples"
        )
        x_test = validation.parse_matrix(spec.x_test, data.inputs, ("data", "x_test"))
        y_test = validation.parse_matrix(spec.y_test, data.y.shape[1], ("data", "y_test"))
        whole = create_dataset(np.vstack([data.raw, x_test]), np.vstack([data.y, y_test]))
        data = replace(whole, train_count=len(data))
    if spec.validation_fraction:
        data = _split_off_validation(data, spec.validation_fraction)
    if spec.image_shape is None:
        return data
    row_count, column_count = spec.image_shape
    if row_count * column_count != data.inputs or max(spec.image_shape) > MAX_IMAGE_SIDE:
        raise InputError(
            ("data", "image_shape"), "image-shape", inputs=data.inputs, limit=MAX_IMAGE_SIDE
        )
    if not data.classes:
        raise InputError(("data", "image_shape"), "image-classes")
    preprocessor = create_image_preprocessor(row_count, column_count, data.classes)
    return replace(data, raw=convert_to_compact_dtype(data.raw), preprocessor=preprocessor)


def _split_off_validation(data: Dataset, fraction: float) -> Dataset:
    """Each split keeps the order in which its samples were given."""
    groups = np.zeros(len(data)) if data.labels is None else data.labels
    order, train_count, validation_count = split_samples(
        groups[: data.train_count], SplitSettings(validation_fraction=fraction)
    )
    rows = [*np.sort(order[:train_count]), *np.sort(order[train_count:]), *data.get_rows("test")]
    return Dataset(
        data.raw[rows], data.y[rows], train_count, data.classes, validation_count=validation_count
    )


def _parse_samples(x: Rows, x_field: str, y: Rows) -> Dataset:
    validation.require_length(len(y), len(x), ("data", "y"))
    return create_dataset(
        validation.parse_matrix(x, len(x[0]), ("data", x_field)),
        validation.parse_matrix(y, len(y[0]), ("data", "y")),
    )


def _unpack_samples(spec: ExportedData) -> Dataset:
    if spec.raw and spec.y:
        return _parse_samples(spec.raw, "raw", spec.y)  # type: ignore[arg-type]  # None becomes NaN.
    if spec.packed_raw is None or spec.packed_y is None:
        raise InputError(("data", "y" if spec.raw else "raw"), "inconsistent")
    raw = spec.packed_raw.unpack("float64", (None, None), ("data", "packed_raw"))
    y = spec.packed_y.unpack("float64", (len(raw), None), ("data", "packed_y"))
    is_bounded = (np.abs(y) <= limits.MAGNITUDE).all() and not (
        np.abs(raw) > limits.MAGNITUDE
    ).any()
    if not (is_bounded and raw.size and y.size and len(raw) <= limits.GIVEN_SAMPLES):
        raise InputError(("data", "packed_raw"), "inconsistent")
    return create_dataset(raw, y)


def _restore_dataset(spec: ExportedData) -> Dataset:
    samples = _unpack_samples(spec)
    raw, preprocessor = samples.raw, spec.preparation
    validation.require_index(spec.train_count, len(raw) + 1, ("data", "train_count"))
    validation.require_index(
        spec.validation_count, len(raw) - spec.train_count + 1, ("data", "validation_count")
    )
    if spec.classes not in (0, samples.classes):
        raise InputError(("data", "classes"), "inconsistent")
    if preprocessor is None:
        if np.isnan(raw).any() or (spec.features and raw.shape[1] != 2):
            raise InputError(("data", "raw"), "inconsistent")
    elif spec.features or not _is_preprocessor_consistent(preprocessor, samples, spec.classes):
        raise InputError(("data", "preparation"), "inconsistent")
    raw = convert_to_compact_dtype(raw) if preprocessor else raw
    return Dataset(
        raw,
        samples.y,
        spec.train_count,
        spec.classes,
        tuple(spec.features),
        preprocessor,
        validation_count=spec.validation_count,
    )


def _is_preprocessor_consistent(preprocessor: Preprocessor, samples: Dataset, classes: int) -> bool:
    inputs, target, side = preprocessor.inputs, preprocessor.target, preprocessor.image_side
    shape = preprocessor.image_shape or (side, side)
    scalings = [(spec.centre, spec.scale) for spec in inputs] + [(target.centre, target.scale)]
    return (
        len({spec.name for spec in inputs}) == len(inputs) == samples.raw.shape[1]
        and len(target.labels) == classes
        and (classes > 0 or samples.y.shape[1] == 1)
        and all(0 < scale < 1e31 and abs(centre) < 1e31 for centre, scale in scalings)
        and 0 <= side == max(shape) <= MAX_IMAGE_SIDE
        and min(shape) >= 0
        and len(shape) == 2
        and (
            not side
            or (
                shape[0] * shape[1] == sum(spec.units for spec in inputs) == len(inputs)
                and classes > 0
            )
        )
        and all(
            np.isin(column[~np.isnan(column)], range(spec.units)).all()
            for spec, column in zip(inputs, samples.raw.T, strict=True)
            if spec.categories
        )
    )
