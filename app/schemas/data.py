"""The forms that `data` can take."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Discriminator, Field, Tag

from app import limits
from app.schemas.arrays import Rows
from app.schemas.common import (
    BundledName,
    ColumnName,
    Count,
    DatasetName,
    FeatureName,
    Index,
    Matrix,
    Model,
    RawRow,
    Row,
    Seed,
)
from app.schemas.packed_array import PackedArray
from app.schemas.tables import Task
from engine.data.bundled import BUNDLED
from engine.data.features import FEATURES
from engine.data.preprocessing import LeftOut, Preprocessor
from engine.data.splitting import SplitSettings

Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Point = Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
Fraction = Annotated[float, Field(ge=0, lt=1)]
Label = Annotated[int, Field(ge=0, lt=limits.DRAWN_CLASSES)]


class SplitFields(Model):
    test_fraction: Fraction = 0
    validation_fraction: Fraction = 0
    """Like `test_fraction`, a fraction of all the samples. They come out of the training split."""
    seed: Seed = 0
    """The seed for the split and any generated points, independent of the network's `seed`."""

    @property
    def split_settings(self) -> SplitSettings:
        return SplitSettings(self.test_fraction, self.validation_fraction, self.seed)


class PlaneData(SplitFields):
    features: list[FeatureName] = Field(["x1", "x2"], min_length=1, max_length=len(FEATURES))
    """The network's input features, computed from each point (x1, x2)."""


class GeneratedData(PlaneData):
    """A built-in data set. Logic gates are always their whole truth table."""

    dataset: DatasetName = "circle"
    samples: int = Field(500, ge=1, le=limits.GENERATED_SAMPLES)
    noise: float = Field(0, ge=0, le=100)
    """The standard deviation of the noise added to each point, or to a one-input set's targets.
    At 0, points lie within ±2.5.
    """
    test_fraction: Fraction = 0.5


class DrawnData(PlaneData):
    """Points in the plane, each with a 0-based class index."""

    points: list[Point] = Field(min_length=1, max_length=limits.DRAWN_POINTS, fail_fast=True)
    labels: Annotated[list[Label], Field(max_length=limits.DRAWN_POINTS, fail_fast=True)] | None
    """null makes each point an input and its target, for a regression on one input."""


class InlineData(Model):
    """Samples × inputs and samples × outputs, used as given, with no scaling."""

    x: Rows
    y: Rows
    x_test: Rows | None = None
    y_test: Rows | None = None
    image_shape: Annotated[list[Count], Field(min_length=2, max_length=2)] | None = None
    """The rows and columns, if each x is a greyscale image. The targets must be classes."""
    validation_fraction: Fraction = 0
    """The fraction of `x` that becomes the validation split."""


class RealData(SplitFields):
    test_fraction: Fraction = 0.2


class BundledData(RealData):
    """A real data set bundled with glassnet."""

    dataset: BundledName


class TableData(RealData):
    """An uploaded table. Omitted fields default to the suggestions in its preview."""

    table: str = Field(max_length=100)
    target: ColumnName | None = None
    inputs: list[ColumnName] | None = Field(None, max_length=limits.TABLE_COLUMNS, fail_fast=True)
    task: Task | None = None


def _get_data_form(data: Any) -> str:
    """Selects the union member first, so that errors are reported for that member only."""
    if not isinstance(data, dict):
        return type(data).__name__ if isinstance(data, Model) else "GeneratedData"
    if data.keys() & {"raw", "packed_raw"}:
        return "ExportedData"
    if data.keys() & {"x", "y", "x_test", "y_test", "image_shape"}:
        return "InlineData"
    if data.keys() & {"table", "target", "inputs", "task"}:
        return "TableData"
    if data.keys() & {"points", "labels"}:
        return "DrawnData"
    return "BundledData" if data.get("dataset") in tuple(BUNDLED) else "GeneratedData"


_BuiltIn = (
    Annotated[GeneratedData, Tag("GeneratedData")]
    | Annotated[DrawnData, Tag("DrawnData")]
    | Annotated[BundledData, Tag("BundledData")]
)


class ExportedData(Model):
    """The data of a JSON export: the samples, with their split and preprocessing."""

    raw: list[RawRow] = Field([], max_length=limits.GIVEN_SAMPLES, fail_fast=True)
    """Samples × columns. A category is its index in `categories`; null is a missing value."""
    y: list[Row] = Field([], max_length=limits.GIVEN_SAMPLES, fail_fast=True)
    packed_raw: PackedArray | None = None
    packed_y: PackedArray | None = None
    """In a large export, `packed_raw` and `packed_y` replace `raw` and `y`."""
    train_count: Count
    """The number of leading samples that form the training split."""
    validation_count: Index = 0
    """The number of samples after those that form the validation split."""
    classes: Index
    features: list[FeatureName] = Field([], max_length=len(FEATURES))
    preparation: Preprocessor | None = None
    source: Annotated[_BuiltIn, Discriminator(_get_data_form)] | None = None
    """The settings that produced these samples, into which a later PATCH is merged."""


Source = GeneratedData | DrawnData | BundledData | TableData
AnyData = Source | InlineData | ExportedData
DATA_FORMS = tuple(form.__name__ for form in get_args(AnyData))
DataSpec = Annotated[
    _BuiltIn
    | Annotated[TableData, Tag("TableData")]
    | Annotated[InlineData, Tag("InlineData")]
    | Annotated[ExportedData, Tag("ExportedData")],
    Discriminator(_get_data_form),
]


class PreprocessingSummary(Model):
    """The name, the target and the excluded columns of a network's table."""

    table_name: str
    target: str
    labels: list[int | float | str]
    columns: int
    image_side: int
    """0 unless the inputs are pixels."""
    image_shape: list[int] | None
    """Null unless the image is not square. `image_side` is then its longer side."""
    left_out: list[LeftOut]
    """The columns that are not inputs, such as ids and free text."""
    rows_without_target: int


class DataSummary(Model):
    kind: Literal["generated", "drawn", "bundled", "table", "given"]
    inputs: int
    outputs: int
    classes: int
    """0 for regression."""
    train_samples: int
    validation_samples: int
    test_samples: int
    features: list[FeatureName]
    """Empty unless the inputs were made from points in the plane."""
    generated: GeneratedData | None
    bundled: BundledData | None
    table: TableData | None
    """The data set's settings are in the field that `kind` names."""
    prepared: PreprocessingSummary | None


class Split(Model):
    x: Matrix
    y: Matrix


class Samples(Model):
    train: Split
    validation: Split
    test: Split
    drawn: DrawnData | None
    """The submitted points, if the data was drawn."""
    preparation: Preprocessor | None
    """The preprocessing that converts a table's columns to x."""
