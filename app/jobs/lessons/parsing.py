"""Parses and validates a lesson file, reporting each issue once, with its line."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from app.jobs.lessons.checks import find_issues, list_images
from app.jobs.lessons.issues import Issue, create_error, format_value
from app.jobs.lessons.yaml_documents import find_line_number, find_repeated_keys, load_document
from app.schemas.data import DATA_FORMS
from app.schemas.lesson_files import LessonFile
from engine.errors import FieldPath

MAX_ISSUES = 10
_UNION_TAGS = (*DATA_FORMS, "bounds", "word", "number")
# By the type of Pydantic's error, whose own messages are in English and name Python's types.
_MESSAGE_IDS = {
    "string_pattern_mismatch": "lesson-id",
    "string_type": "lesson-expected-text",
    "list_type": "lesson-expected-list",
    "too_short": "lesson-too-few",
    "too_long": "lesson-too-many",
    "greater_than_equal": "lesson-at-least",
    "less_than_equal": "lesson-at-most",
    "less_than": "lesson-below",
    "no_language": "lesson-no-language",
    **dict.fromkeys(("model_type", "dict_type"), "lesson-expected-keys"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "lesson-expected-number"),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "lesson-expected-integer"),
}


class ParsedLesson(NamedTuple):
    """`document` is None unless the file fits the schema."""

    document: LessonFile | None
    issues: list[Issue]
    images: tuple[tuple[str, Issue], ...] = ()
    """Each image's name, and the issue to report if the lesson directory lacks it."""

    @property
    def lesson(self) -> LessonFile | None:
        """The document, if students can use it."""
        return self.document if all(issue.is_warning for issue in self.issues) else None


def parse_lesson(content: bytes) -> ParsedLesson:
    try:
        return _parse_lesson(content)
    except Exception as error:  # PyYAML's constructors raise any type, as for !!int maybe.
        cause = ascii(str(error))[:200]
        return ParsedLesson(None, [create_error((), "lesson-unreadable", cause=cause)])


def _parse_lesson(content: bytes) -> ParsedLesson:
    loaded = load_document(content)
    if isinstance(loaded, Issue):
        return ParsedLesson(None, [loaded])
    tree, value = loaded

    def add_line(issue: Issue) -> Issue:
        return issue._replace(line=find_line_number(tree, issue.path))

    try:
        lesson = LessonFile.model_validate(value)
    except ValidationError as error:
        document, issues, images = None, list(_convert_errors(error.errors()[:200])), {}
    else:
        document, issues, images = lesson, list(find_issues(lesson)), list_images(lesson)
    # Steps that share a YAML anchor have the same issue on the same line.
    unique_issues = {
        (issue.line, issue.message_id, *issue.values.values()): issue
        for issue in reversed([*map(add_line, issues), *find_repeated_keys(tree, set())])
    }
    ordered = sorted(unique_issues.values(), key=lambda issue: (issue.is_warning, issue.line))
    image_issues = tuple((name, add_line(issue)) for name, issue in images.items())
    return ParsedLesson(document, ordered[:MAX_ISSUES], image_issues)


def _convert_errors(errors: list[ErrorDetails]) -> Iterator[Issue]:
    """A misspelt key is both unknown and missing, which is reported as one issue."""
    missing_paths = [error["loc"] for error in errors if error["type"] == "missing"]
    for error in errors:
        path = tuple(part for part in error["loc"] if part not in _UNION_TAGS)
        if error["type"] == "extra_forbidden":
            parent, key = error["loc"][:-1], format_value(error["loc"][-1])
            candidates = [str(other[-1]) for other in missing_paths if other[:-1] == parent]
            if matches := get_close_matches(key, candidates, 1):
                missing_paths.remove((*parent, matches[0]))
                yield create_error(path, "lesson-misspelt-key", key=key, expected=matches[0])
            else:
                yield create_error(path, "lesson-unknown-key", key=key)
        elif error["type"] == "literal_error":
            yield _convert_choice_error(path, error)
        elif error["type"] != "missing":
            context = {name: str(value) for name, value in error.get("ctx", {}).items()}
            message_id = _MESSAGE_IDS.get(error["type"], "lesson-invalid")
            value = format_value(error["input"])
            yield create_error(path, message_id, **context, value=value, cause=error["msg"])
    for location in missing_paths:
        path = tuple(part for part in location[:-1] if part not in _UNION_TAGS)
        yield create_error(path, "lesson-missing-key", key=str(location[-1]))


def _convert_choice_error(path: FieldPath, error: ErrorDetails) -> Issue:
    """Suggests a similar choice, since the full list can have dozens."""
    value, choices = format_value(error["input"]), re.findall(r"\w+", error["ctx"]["expected"])
    choices = [choice for choice in choices if choice != "or"]
    if matches := get_close_matches(value.lower(), choices, 1, 0.7):
        return create_error(path, "lesson-misspelt-value", value=value, expected=matches[0])
    return create_error(path, "lesson-choice", value=value, expected=", ".join(choices))
