"""Importing an ONNX file."""

from pydantic import Base64Bytes, Field

from app.schemas.common import LossName, Model, Name, Seed
from app.schemas.data import DataSpec
from app.schemas.hyperparameters import TrainingSpec
from app.schemas.networks import LayerSpec
from engine.arrays import DType


class OnnxFile(Model):
    file: Base64Bytes


class OnnxImport(OnnxFile):
    """The other fields are as in `POST /networks`."""

    data: DataSpec
    scaled: bool = False
    """Whether another tool's model takes and gives a table's values as glassnet scales them:
    standardised numbers, or pixels from 0 to 1."""
    name: Name = ""
    loss: LossName | None = None
    training: TrainingSpec = Field(default_factory=TrainingSpec)
    seed: Seed = 0
    dtype: DType = "float64"


class OnnxSummary(Model):
    inputs: int
    """The number of columns that the file takes."""
    layers: list[LayerSpec]
