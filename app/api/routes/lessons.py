"""Lessons, and a class's progress through them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Response

from app.api.dependencies import (
    TEACHER_ONLY,
    ClassRoster,
    Id,
    Inboxes,
    Language,
    LessonFiles,
    Lessons,
    PathClassroom,
    Reports,
    UserId,
)
from app.api.exception_handlers import describe_errors
from app.api.responses import create_download
from app.jobs.export.spreadsheets import CSV_MEDIA_TYPE
from app.schemas.lesson_files import StepFile
from app.schemas.lessons import (
    ClassProgress,
    GoalAttempt,
    GoalResult,
    Lesson,
    LessonFileIssue,
    LessonListItem,
    OpenStepRequest,
    PredictionRequest,
    StepLocation,
)

router = APIRouter(tags=["Lessons"], responses=describe_errors(403, 404, 409))


async def _get_lesson_language(language: Language, lang: Literal["en", "zh"] | None = None) -> str:
    return lang or language


async def _get_step(id: Id, step: Id, _: UserId, repository: LessonFiles) -> StepFile:
    """Depends on the user, so that a 401 takes precedence over a 404."""
    return await repository.get_step_or_raise(id, step)


LessonLanguage = Annotated[str, Depends(_get_lesson_language)]
PathStep = Annotated[StepFile, Depends(_get_step)]


@router.get("/lessons")
async def list_lessons(
    user_id: UserId, lessons: Lessons, language: LessonLanguage
) -> list[LessonListItem]:
    """The lessons in order, with the caller's progress."""
    return await lessons.list_lessons(user_id, language)


@router.get("/lessons/{id}")
async def get_lesson(id: Id, user_id: UserId, lessons: Lessons, language: LessonLanguage) -> Lesson:
    """The lesson's steps, with the caller's progress."""
    return await lessons.get_lesson(id, user_id, language)


@router.post("/lessons/{id}/steps/{step}/open")
async def open_step(
    id: Id,
    step_file: PathStep,
    user_id: UserId,
    lessons: Lessons,
    language: LessonLanguage,
    request: Annotated[OpenStepRequest, Body(default_factory=OpenStepRequest)],
) -> StepLocation:
    """Create the step's network or exercise, or return the existing one."""
    return await lessons.open_step(id, step_file, user_id, language, restart=request.afresh)


@router.post("/lessons/{id}/steps/{step}/prediction", status_code=204)
async def record_prediction(
    id: Id, step_file: PathStep, user_id: UserId, lessons: Lessons, request: PredictionRequest
) -> None:
    """Record the caller's prediction. Only the first one is kept."""
    await lessons.record_prediction(id, step_file, user_id, request.option)


@router.post("/lessons/{id}/steps/{step}/check")
async def check_goal(
    id: Id,
    step_file: PathStep,
    user_id: UserId,
    lessons: Lessons,
    inboxes: Inboxes,
    attempt: Annotated[GoalAttempt, Body(default_factory=GoalAttempt)],
) -> GoalResult:
    """Whether the step's goal is met now. Once it has been met, the step stays done."""
    result = await lessons.check_goal(id, step_file, user_id, attempt)
    if result.met:
        await inboxes.submit_if_complete(id, user_id)
    return result


@router.get("/lesson-problems", dependencies=TEACHER_ONLY)
async def list_lesson_file_issues(
    repository: LessonFiles, language: LessonLanguage
) -> list[LessonFileIssue]:
    """Errors and warnings in the files under `lessons` in the data directory."""
    return await repository.list_issues(language)


@router.get("/classes/{code}/progress", dependencies=TEACHER_ONLY)
async def get_progress(
    classroom: PathClassroom, roster: ClassRoster, reports: Reports, language: LessonLanguage
) -> ClassProgress:
    """Each student's current step and marks, and the most common mistakes."""
    return await reports.build_progress(classroom.code, roster.list_students(classroom), language)


@router.get("/classes/{code}/marks", response_class=Response, dependencies=TEACHER_ONLY)
async def download_marks(
    classroom: PathClassroom, roster: ClassRoster, reports: Reports, language: LessonLanguage
) -> Response:
    """Each student's completed steps and best marks, as CSV."""
    content = await reports.export_marks(classroom.code, roster.list_students(classroom), language)
    return create_download(content, classroom.name, "_marks.csv", CSV_MEDIA_TYPE)
