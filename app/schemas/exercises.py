"""A small network to work through by hand."""

from typing import Annotated, Literal

from pydantic import Field

from app.schemas.common import ActivationName, LossName, Model, Number, Vector, build_example_config
from app.schemas.inspection import LayerParameters
from app.schemas.networks import LayerWeights
from engine.grading.exercises import get_decimal_places

ExerciseKind = Literal["forward", "backward", "sigmoid"]
QuestionKind = Literal["shape", "z", "a", "loss", "delta", "dW", "db", "new_W", "new_b"]
Cells = Annotated[list[Number | None], Field(max_length=16)]


class ExerciseCreate(Model):
    model_config = build_example_config({"kind": "backward"})

    kind: ExerciseKind = "backward"


class Question(Model):
    """Its answer is rows × columns numbers, row by row."""

    asked: QuestionKind
    layer: int
    rows: int
    columns: int


class ExerciseTemplate(Model):
    """A lesson step's own network. `weights`, `x` and `y` are drawn at random if null."""

    widths: list[int]
    """The inputs, then each layer's units."""
    activations: list[ActivationName]
    loss: LossName
    learning_rate: float
    weights: list[LayerWeights] | None
    x: Vector | None
    y: Vector | None


class ExerciseProblem(Model):
    activations: list[ActivationName]
    loss: LossName
    learning_rate: float
    weights: list[LayerParameters]
    x: Vector
    y: Vector
    questions: list[Question]
    """In evaluation order."""
    decimal_places: int = Field(
        default_factory=lambda fields: get_decimal_places(fields["activations"])
    )
    """Each result may be rounded to this many decimal places, and used so in later steps."""
    template: ExerciseTemplate | None = None
    """null for the standard network of the exercise's kind."""


class Answers(Model):
    model_config = build_example_config({"answers": [[2, 2], [1, 2]]})

    answers: list[Cells] = Field(max_length=32)
    """One list for each question. A null or an omitted trailing list counts as blank."""


class Mark(Model):
    verdict: Literal["right", "follows", "wrong", "blank"]
    """`follows` earns credit: it is correct given an earlier error, or repeats a `mistake`."""
    mistake: str | None
    message: str | None = None
    given: list[float | None]
    solution: Vector


class Exercise(Model):
    id: str
    kind: ExerciseKind
    problem: ExerciseProblem
    marks: list[Mark] | None
    """null until answers are submitted."""
    score: float | None
    """The fraction of the questions that earned credit."""
    assignment: str | None = None
    """The id of the assignment of which this is an attempt."""


class ExerciseListItem(Model):
    id: str
    kind: ExerciseKind
    score: float | None


class Worksheet(Model):
    problem: ExerciseProblem
    solution: list[Vector]
