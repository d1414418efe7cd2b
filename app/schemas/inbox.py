"""What a teacher sends to a class: handouts, challenges and assignments."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator

from app import limits
from app.schemas.classes import StudentSummary, Title
from app.schemas.common import Model, build_example_config
from app.schemas.exercises import ExerciseKind

ItemKind = Literal["handout", "challenge", "assignment"]
Content = Literal["network", "table", "challenge", "lesson", "exercise"]
GradebookFormat = Literal["csv", "moodle", "canvas"]


def _require_plausible_year(time: datetime) -> datetime:
    if not 2000 <= time.year <= 2200:
        raise ValueError(f"the year must be from 2000 to 2200, not {time.year}")
    return time


DueTime = Annotated[AwareDatetime, AfterValidator(_require_plausible_year)]


class Terms(Model):
    model_config = build_example_config({"due_at": "2030-03-01T23:59:00+08:00", "max_attempts": 3})

    due_at: DueTime | None = None
    """With its offset from UTC. A later submission is stored, and is late."""
    max_attempts: int | None = Field(None, ge=1, le=limits.ATTEMPTS)


class AssignmentPatch(Terms):
    """An omitted field is unchanged, and null removes a due time or a limit."""

    title: Title | None = None


class AssignmentCreate(Terms):
    """Exactly one of `lesson`, `exercise` and `challenge` is required."""

    model_config = build_example_config({"title": "Week 1", "lesson": "neuron"})

    title: Title
    lesson: str | None = Field(None, max_length=100)
    exercise: ExerciseKind | None = None
    challenge: str | None = Field(None, max_length=100)

    @model_validator(mode="after")
    def _require_one_task(self) -> Self:
        if [self.lesson, self.exercise, self.challenge].count(None) != 2:
            raise ValueError("exactly one of lesson, exercise and challenge is required")
        return self


class ItemSummary(Model):
    id: str
    kind: ItemKind
    title: str
    content: Content
    target: str
    """The id of the lesson or challenge, or the kind of exercise."""
    created: float
    due_at: datetime | None
    max_attempts: int | None


class Submission(Model):
    id: str
    created: float
    score: float
    """From 0 to 1."""
    late: bool


class StudentResult(Model):
    opened: bool
    due_at: datetime | None
    max_attempts: int | None
    """Like `due_at`, it includes the student's extension."""
    overdue: bool
    """Whether a submission would now be late."""
    submissions: list[Submission]
    mark: float | None
    """The best score that is not late."""


class InboxItem(ItemSummary, StudentResult):
    done_steps: int | None
    steps: int | None
    """Both are null unless the item is a lesson."""


class SentItem(ItemSummary):
    withdrawn: bool
    opened: int
    submitted: int
    """Like `opened`, a number of students."""


class Recipient(StudentSummary, StudentResult):
    extension: Terms


class WorkLink(Model):
    title: str
    address: str
    """A page's URL, relative to the server."""
