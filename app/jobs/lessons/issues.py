"""An issue in a lesson file, and its message in each language."""

from collections.abc import Mapping
from typing import NamedTuple

from app.i18n import format_message
from app.schemas.lessons import LessonFileIssue
from engine.errors import FieldPath

MAX_VALUE_LENGTH = 60


class Issue(NamedTuple):
    """A lesson that has only warnings still loads, as it did before they were reported."""

    path: FieldPath
    message_id: str
    values: Mapping[str, str | float] = {}
    is_warning: bool = False
    line: int = 1

    def localize(self, file_name: str, language: str) -> LessonFileIssue:
        keys = ".".join(part for part in self.path if isinstance(part, str))
        message = format_message(self.message_id, language, **self.values)
        step = self.path[1] if self.path[:1] == ("steps",) and len(self.path) > 1 else None
        keys = keys if step is None else keys.removeprefix("steps").removeprefix(".")
        return LessonFileIssue(
            file=file_name,
            line=self.line,
            message=f"{keys}: {message}" if keys else message,
            step=step if isinstance(step, int) else None,
            is_warning=self.is_warning,
        )


def create_error(path: FieldPath, message_id: str, /, **values: str | float) -> Issue:
    return Issue(path, message_id, values)


def create_warning(path: FieldPath, message_id: str, /, **values: str | float) -> Issue:
    return Issue(path, message_id, values, is_warning=True)


def format_value(value: object) -> str:
    """A collection is abbreviated without reading it, since aliases can make it huge."""
    if isinstance(value, dict | list):
        brackets = "{}" if isinstance(value, dict) else "[]"
        return "…".join(brackets) if value else brackets
    text = "null" if value is None else " ".join(str(value).split())
    return text if len(text) <= MAX_VALUE_LENGTH else f"{text[:MAX_VALUE_LENGTH]}…"
