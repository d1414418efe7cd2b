"""Assignments and their marks."""

from fastapi import APIRouter, Request, Response

from app.api.dependencies import TEACHER_ONLY, Grading, Id, Language, Outboxes, PathClassroom
from app.api.exception_handlers import describe_errors
from app.api.responses import create_download
from app.jobs.export.spreadsheets import CSV_MEDIA_TYPE
from app.schemas.inbox import (
    AssignmentCreate,
    AssignmentPatch,
    GradebookFormat,
    SentItem,
    Terms,
    WorkLink,
)

router = APIRouter(
    tags=["Assignments"], dependencies=TEACHER_ONLY, responses=describe_errors(403, 404, 409)
)


@router.post("/classes/{code}/assignments", status_code=201)
async def create_assignment(
    classroom: PathClassroom, outboxes: Outboxes, request: AssignmentCreate
) -> SentItem:
    """Send a lesson, an exercise or a challenge to the class's inbox, to be marked."""
    return await outboxes.create_assignment(classroom, request)


@router.patch("/classes/{code}/assignments/{id}")
async def update_assignment(
    classroom: PathClassroom, id: Id, outboxes: Outboxes, changes: AssignmentPatch
) -> SentItem:
    """Change the title or the terms. A new due time applies to earlier submissions too."""
    return await outboxes.update_assignment(classroom, id, changes)


@router.put("/classes/{code}/assignments/{id}/extensions/{student}", status_code=204)
async def set_extension(
    classroom: PathClassroom, id: Id, student: Id, outboxes: Outboxes, terms: Terms
) -> None:
    """Give one student a later due time or more attempts. `{}` removes the extension."""
    await outboxes.set_extension(classroom, id, student, terms)


@router.post("/submissions/{id}/open")
async def open_submission(
    id: Id, grading: Grading, language: Language, request: Request
) -> list[WorkLink]:
    """The pages that show a submission in the microscope."""
    return await grading.open_submission(id, language, request.is_disconnected)


@router.get("/classes/{code}/gradebook", response_class=Response)
async def download_gradebook(
    classroom: PathClassroom, grading: Grading, language: Language, format: GradebookFormat = "csv"
) -> Response:
    """Each student's best score that was not late, out of 100, for each assignment."""
    content = await grading.export_gradebook(classroom, format, language)
    suffix = "_gradebook.csv" if format == "csv" else f"_{format}.csv"
    return create_download(content, classroom.name, suffix, CSV_MEDIA_TYPE)
