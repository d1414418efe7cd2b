"""Lessons as sent to a student, and a class's progress."""

from typing import Literal

from pydantic import Field

from app.schemas.approximation import ApproximationRequest
from app.schemas.calculus import DerivativesRequest
from app.schemas.common import Index, Model, Number, build_example_config
from app.schemas.lesson_pages import Control, Panel


class LessonListItem(Model):
    id: str
    title: str
    summary: str
    steps: int
    done: int
    next_step: str
    """The id of the first incomplete step, or of the first step if all are complete."""


class Step(Model):
    """Text fields are HTML, or empty. `right` and `because` are null until the step is done."""

    id: str
    title: str
    text: str
    question: str
    options: list[str]
    task: str
    figure: Literal["neuron"] | None
    controls: list[Control]
    panels: list[Panel]
    has_goal: bool
    """Without a goal, any check marks the step as done."""
    wants_answer: bool
    prediction: int | None
    done: bool
    right: int | None
    because: str | None


class Lesson(Model):
    id: str
    title: str
    steps: list[Step]


class OpenStepRequest(Model):
    model_config = build_example_config({})

    afresh: bool = False
    """Whether to start from a new network instead of the step's previous one."""


class StepLocation(Model):
    address: str
    """The URL of the step's page, relative to the server."""
    network: str | None
    exercise: str | None


class PredictionRequest(Model):
    model_config = build_example_config({"option": 0})

    option: int = Field(ge=0, lt=6)


class GoalAttempt(Model):
    """The client-side state needed to evaluate a goal."""

    model_config = build_example_config({"answer": 0.73})

    answer: Number | None = None
    step: Index | None = None
    """The training step being displayed, if it is earlier than the current one."""
    approximation: ApproximationRequest | None = None
    derivatives: DerivativesRequest | None = None


class ConditionResult(Model):
    fact: str
    value: float | str | None
    met: bool


class GoalResult(Model):
    met: bool
    findings: list[ConditionResult]


class LessonFileIssue(Model):
    file: str
    line: int
    message: str
    step: int | None = None
    """The index of the step that has the issue."""
    is_warning: bool = False
    """A lesson with only warnings still loads."""


class StudentProgress(Model):
    name: str
    student_id: str | None
    done: list[int]
    """The number of completed steps in each lesson."""
    at: str | None
    """The lesson and step that the student opened most recently."""
    marks: dict[str, float]
    """The best score, from 0 to 1, for each kind of exercise."""


class CommonMistake(Model):
    mistake: str
    message: str
    students: int


class ClassProgress(Model):
    lessons: list[LessonListItem]
    students: list[StudentProgress]
    mistakes: list[CommonMistake]
