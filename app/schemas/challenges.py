"""A contest on fixed data, and its results."""

from pydantic import Field

from app import limits
from app.schemas.classes import Title
from app.schemas.common import (
    Count,
    FeatureName,
    LossName,
    Model,
    Seed,
    build_example_config,
)
from app.schemas.data import DataSpec, GeneratedData
from app.schemas.hyperparameters import InitializationFields, TrainingSpec
from app.schemas.networks import Layers
from engine.arrays import DType
from engine.data.features import FEATURES


class ChallengeRules(Model):
    title: Title
    max_parameters: int = Field(100, ge=2, le=limits.CHALLENGE_PARAMETERS)
    steps: int = Field(5_000, ge=1, le=limits.CHALLENGE_STEPS)
    """The exact number of steps for which each entry is trained."""
    max_entries: int = Field(5, ge=1, le=100)


class ChallengeCreate(ChallengeRules):
    model_config = build_example_config(
        {"title": "Spiral", "data": {"dataset": "spiral", "noise": 0.1}}
    )

    data: DataSpec = Field(default_factory=GeneratedData)
    """A generated data set, or a table that the students do not have. Its `seed` is not used."""


class ChallengeEntry(InitializationFields):
    model_config = build_example_config(
        {"layers": [{"units": 8}, {"units": 1, "activation": "sigmoid"}]}
    )

    layers: Layers
    loss: LossName | None = None
    training: TrainingSpec = Field(default_factory=TrainingSpec)
    seed: Seed = 0
    dtype: DType = "float64"
    inputs: Count | None = None
    features: list[FeatureName] | None = Field(None, max_length=len(FEATURES))
    """The submitted network's features. The entry is rejected if they are not the challenge's."""


class EntryResult(Model):
    """Metrics on the hidden samples. `accuracy` and `error` are null if training diverged."""

    name: str
    accuracy: float | None
    error: float | None
    """The mean squared error of the outputs, regardless of the training loss."""
    parameters: int
    widths: list[int]
    entries: int
    """The number of entries that the student has submitted."""


class Challenge(ChallengeRules):
    id: str
    classifies: bool
    inputs: int
    outputs: int
    """The required number of output units, as `inputs` is of input units."""
    features: list[FeatureName]
    columns: list[str]
    target: str | None
    """Generated data has `features`; a table has input `columns` and a `target`."""
    hidden_samples: int
    leaderboard: list[EntryResult]
    """Each student's best entry, ordered by accuracy, then error, then submission time."""
    own: list[EntryResult]
