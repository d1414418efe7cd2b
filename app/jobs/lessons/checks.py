"""Checks what the schema cannot: keys that depend on each other, and keys that have no effect."""

from collections.abc import Iterator
from urllib.parse import parse_qsl

from cachetools import LRUCache, cached

from app.jobs.building import build_initial_state
from app.jobs.datasets import get_table_id
from app.jobs.lessons.exercise_templates import find_template_issues
from app.jobs.lessons.images import is_image_name
from app.jobs.lessons.issues import Issue, create_error, create_warning, format_value
from app.jobs.lessons.markup import list_image_sources
from app.schemas.lesson_files import Bounds, LessonFile, StepFile, StepNetwork, StepText
from app.schemas.lesson_pages import CONTROLS, FACT_WORDS, FACTS, PANEL_BY_CONTROL, VIEW_PARAMETERS
from engine.errors import FieldPath, InputError

_UNUSED_KEYS = {
    "playground": (),
    "approximation": ("network", "panels"),
    "gradients": ("network", "panels"),
    "exercise": ("page", "view", "controls", "panels"),
}


def find_issues(lesson: LessonFile) -> Iterator[Issue]:
    ids = [step.id for step in lesson.steps]
    for index, step in enumerate(lesson.steps):
        if step.id in ids[:index]:
            yield create_error(("steps", index, "id"), "lesson-id-twice", value=step.id)
        for check in (_check_texts, _check_goal, _check_screen, _check_network):
            for issue in check(step):
                yield issue._replace(path=("steps", index, *issue.path))
    for path, source in _list_image_references(lesson):
        if not is_image_name(source):
            yield create_warning(path, "lesson-image-address", value=format_value(source))


def list_images(lesson: LessonFile) -> dict[str, Issue]:
    """For each image's name, the issue to report if its file is missing."""
    return {
        name: create_warning(path, "lesson-image-missing", name=name)
        for path, name in reversed(list(_list_image_references(lesson)))
        if is_image_name(name)
    }


def _list_image_references(lesson: LessonFile) -> Iterator[tuple[FieldPath, str]]:
    for index, step in enumerate(lesson.steps):
        for language, text in step.texts.items():
            for key in ("text", "question", "options", "task", "because"):
                markdown = "\n\n".join(text.options) if key == "options" else getattr(text, key)
                for source in list_image_sources(markdown):
                    yield ("steps", index, language, key), source


def _check_texts(step: StepFile) -> Iterator[Issue]:
    has_question = any(text.question or text.options for text in step.texts.values())
    for language, text in step.texts.items():
        if has_question and not (text.options and "question" in text.model_fields_set):
            key = "options" if text.question else "question"
            yield create_error((language,), "lesson-question-incomplete", key=key)
            return
        yield from _check_task(step, language, text, has_question)
        yield from _check_blanks(language, text)
    option_counts = sorted({len(text.options) for text in step.texts.values()})
    if len(option_counts) > 1:
        fewer, more = option_counts
        yield create_error(("zh", "options"), "lesson-option-counts", fewer=fewer, more=more)
    elif step.right is None and has_question:
        yield create_error((), "lesson-question-incomplete", key="right")
    elif step.right and not has_question:
        yield create_error(("right",), "lesson-right-unused", value=step.right)
    elif step.right and step.right > option_counts[0]:
        yield create_error(("right",), "lesson-options", value=step.right, count=option_counts[0])


def _check_blanks(language: str, text: StepText) -> Iterator[Issue]:
    if not text.title.strip():
        yield create_warning((language, "title"), "lesson-blank")
    if text.options and not text.question.strip():
        yield create_warning((language, "question"), "lesson-blank")
    for index, option in enumerate(text.options):
        if not option.strip():
            yield create_warning((language, "options"), "lesson-blank-option", number=index + 1)


def _check_task(
    step: StepFile, language: str, text: StepText, has_question: bool
) -> Iterator[Issue]:
    if step.goal and "task" not in text.model_fields_set:
        yield create_error((language,), "lesson-task-missing")
    if text.because and not (step.goal or has_question):
        yield create_error((language, "because"), "lesson-because-unused")


def _check_goal(step: StepFile) -> Iterator[Issue]:
    facts = FACTS[step.page_key]
    for fact, condition in step.goal.items():
        path, words = ("goal", fact), FACT_WORDS.get(fact)
        value = format_value(dict(condition) if isinstance(condition, Bounds) else condition)
        if fact not in facts:
            yield create_error(path, "lesson-fact", value=fact, facts=", ".join(facts))
        elif words and condition not in words:
            yield create_warning(path, "lesson-choice", value=value, expected=", ".join(words))
        elif not words and isinstance(condition, str):
            yield create_warning(path, "lesson-expected-number", value=value)
        elif isinstance(condition, Bounds):
            if "within" in condition.model_fields_set and condition.near is None:
                yield create_warning(path, "lesson-within-unused")
            low, high = condition.min, condition.max
            if low is not None and high is not None and low > high:
                yield create_warning(path, "lesson-empty-range", low=str(low), high=str(high))
            elif low is not None and low > 1 and fact.endswith(("accuracy", "marks")):
                yield create_warning(path, "lesson-fraction", value=f"{low:g}")


def _check_screen(step: StepFile) -> Iterator[Issue]:
    page = step.page_key
    for key in _UNUSED_KEYS[page]:
        if key in step.model_fields_set and getattr(step, key):
            yield create_warning((key,), "lesson-key-unused", key=key, page=page)
    if page == "exercise":
        return
    for index, control in enumerate(step.controls):
        path, panel = ("controls", index), PANEL_BY_CONTROL.get(control)
        if control not in CONTROLS[page]:
            yield create_warning(path, "lesson-control-unused", value=control, page=page)
        elif panel and panel not in step.visible_panels:
            yield create_warning(path, "lesson-control-hidden", value=control, panel=panel)
    for name, _ in parse_qsl(step.view, keep_blank_values=True):
        if name not in VIEW_PARAMETERS[page]:
            expected = ", ".join(VIEW_PARAMETERS[page])
            value = format_value(name)
            yield create_warning(("view",), "lesson-choice", value=value, expected=expected)


def _check_network(step: StepFile) -> Iterator[Issue]:
    if step.exercise:
        yield from find_template_issues(step)
    elif get_table_id(step.network.data) is not None:
        yield create_error(("network", "data"), "lesson-table")
    elif step.network.inputs is not None:
        yield create_error(("network", "inputs"), "lesson-inputs-unused")
    elif issue := _find_build_error(step.network):
        yield issue


# The editor checks the whole lesson after each edit, and building can take a second.
@cached(LRUCache(256), key=lambda spec: hash(spec.model_dump_json(exclude_unset=True)))
def _find_build_error(spec: StepNetwork) -> Issue | None:
    try:
        build_initial_state(spec)
    except InputError as error:
        return create_error(("network", *error.field), f"error-{error.reason}", **error.values)
    return None
