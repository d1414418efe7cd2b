"""The schema of a lesson file. docs/lessons.md describes the format."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Discriminator, Field, Tag, model_validator
from pydantic_core import PydanticCustomError

from app.schemas.common import Model
from app.schemas.exercises import ExerciseKind
from app.schemas.lesson_pages import DEFAULT_PANELS, Control, Page, Panel
from app.schemas.networks import NetworkSpec


class Bounds(Model):
    min: float | None = None
    max: float | None = None
    near: float | None = None
    within: float = Field(0.001, ge=0)


def _get_condition_kind(condition: Any) -> str:
    if isinstance(condition, dict):
        return "bounds"
    # PyYAML reads a number such as 1e-3 as text.
    return "word" if isinstance(condition, str) and not condition[:1].isdigit() else "number"


Condition = Annotated[
    Annotated[Bounds, Tag("bounds")]
    | Annotated[str, Tag("word")]
    | Annotated[float, Tag("number")],
    Discriminator(_get_condition_kind),
]


class Localized[T](Model):
    en: T | None = None
    zh: T | None = None

    @model_validator(mode="after")
    def _require_language(self) -> Self:
        if self.en is None and self.zh is None:
            raise PydanticCustomError("no_language", "at least one of en and zh is required")
        return self

    @property
    def texts(self) -> dict[str, T]:
        """By language, for those that are present."""
        return {key: text for key, text in (("en", self.en), ("zh", self.zh)) if text is not None}

    def get_text(self, language: str) -> T:
        """Falls back to the other language if `language` is missing."""
        text = (self.zh or self.en) if language == "zh" else (self.en or self.zh)
        assert text is not None
        return text


class StepText(Model):
    model_config = Model.model_config | {"coerce_numbers_to_str": True}

    title: str
    text: str = ""
    question: str = ""
    options: list[str] = Field(default_factory=list, min_length=2, max_length=6)
    task: str = ""
    because: str = ""


class StepNetwork(NetworkSpec):
    inputs: int | None = Field(None, ge=1)
    """For an exercise, which has no data set to take the number from."""


class StepFile(Localized[StepText]):
    id: str = Field(pattern=r"^[a-z0-9-]{1,40}$")
    page: Page = "playground"
    exercise: ExerciseKind | None = None
    network: StepNetwork = Field(default_factory=StepNetwork)
    view: str = ""
    figure: Literal["neuron"] | None = None
    controls: list[Control] = Field(default_factory=list)
    panels: list[Panel] | None = Field(None, min_length=1)
    goal: dict[str, Condition] = Field(default_factory=dict)
    right: int | None = Field(None, ge=1)

    @property
    def visible_panels(self) -> list[Panel]:
        """The microscope is both a panel and a control, and either name selects it."""
        names = {*(self.panels or DEFAULT_PANELS), *({"microscope"} & {*self.controls})}
        return [panel for panel in get_args(Panel) if panel in names]

    @property
    def page_key(self) -> str:
        return "exercise" if self.exercise else self.page


class LessonText(Model):
    model_config = StepText.model_config

    title: str
    summary: str = ""


class LessonFile(Localized[LessonText]):
    steps: list[StepFile] = Field(min_length=1, max_length=30)
