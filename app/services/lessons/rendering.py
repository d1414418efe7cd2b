"""Builds a lesson's responses from its file, in one language, with a user's progress."""

from app.jobs.lessons.markup import render_block, render_inline
from app.schemas.lesson_files import LessonFile, StepFile
from app.schemas.lessons import Lesson, LessonListItem, Step
from app.storage.progress import Progress, StepProgress


def build_list_item(
    lesson_id: str, lesson: LessonFile, progress: Progress, language: str
) -> LessonListItem:
    remaining_ids = [
        step.id
        for step in lesson.steps
        if not progress.get((lesson_id, step.id), StepProgress()).done
    ]
    return LessonListItem(
        id=lesson_id,
        **dict(lesson.get_text(language)),
        steps=len(lesson.steps),
        done=len(lesson.steps) - len(remaining_ids),
        next_step=remaining_ids[0] if remaining_ids else lesson.steps[0].id,
    )


def build_lesson(lesson_id: str, lesson: LessonFile, progress: Progress, language: str) -> Lesson:
    steps = [
        _build_step(step, progress.get((lesson_id, step.id), StepProgress()), language)
        for step in lesson.steps
    ]
    return Lesson(id=lesson_id, title=lesson.get_text(language).title, steps=steps)


def _build_step(step: StepFile, progress: StepProgress, language: str) -> Step:
    """The correct option and its explanation are included only once the step is done."""
    text, panels = step.get_text(language), step.visible_panels
    needs_microscope = "microscope" in panels and "microscope" not in step.controls
    # The teacher may have removed the option since.
    is_prediction_valid = (progress.prediction or 0) < len(text.options)
    return Step(
        id=step.id,
        title=text.title,
        text=render_block(text.text),
        question=render_inline(text.question),
        options=[render_inline(option) for option in text.options],
        task=render_inline(text.task),
        figure=step.figure,
        controls=[*step.controls, "microscope"] if needs_microscope else step.controls,
        panels=panels,
        has_goal=bool(step.goal),
        wants_answer="answer" in step.goal,
        prediction=progress.prediction if is_prediction_valid else None,
        done=progress.done,
        right=step.right - 1 if progress.done and step.right else None,
        because=render_inline(text.because) if progress.done else None,
    )
