"""The teacher's lesson files and images, as the editor reads and writes them."""

from pydantic import Field

from app import limits
from app.schemas.common import Model, build_example_config
from app.schemas.exercises import ExerciseProblem
from app.schemas.lesson_pages import Control, Panel
from app.schemas.lessons import Lesson, LessonFileIssue

_EXAMPLE_SOURCE = "en: {title: Mine}\nsteps:\n  - id: first\n    en: {title: First}\n"


class LessonFileListItem(Model):
    name: str
    id: str
    title: str
    """The file's name, if the file is invalid."""
    step_count: int
    is_built_in: bool
    issue_count: int


class LessonSource(Model):
    name: str
    id: str
    source: str
    version: str
    """A hash of the file's content."""


class LessonDraft(Model):
    model_config = build_example_config({"source": _EXAMPLE_SOURCE})

    source: str = Field(max_length=limits.LESSON_BYTES)


class LessonUpdate(LessonDraft):
    version: str | None = Field(None, max_length=100)
    """The version that was edited; null for a new file."""


class LessonPreview(Model):
    issues: list[LessonFileIssue]
    lesson: Lesson | None
    """With every step done; null if the source does not fit the schema."""
    problems: list[ExerciseProblem | None]
    """An example for each step that is an exercise."""


class LessonFormat(Model):
    controls: dict[str, list[Control]]
    facts: dict[str, list[str]]
    """Like `controls`, by page."""
    fact_words: dict[str, list[str]]
    """The values of each fact that is not a number."""
    panel_by_control: dict[str, Panel]
    """For the controls that are inside a panel."""
    max_image_bytes: int = limits.LESSON_IMAGE_BYTES
    max_exercise_layers: int = limits.EXERCISE_LAYERS
    max_exercise_units: int = limits.EXERCISE_UNITS


class LessonImage(Model):
    name: str
    size: int
    """In bytes."""
    is_used: bool
