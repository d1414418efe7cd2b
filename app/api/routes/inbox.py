"""A student's inbox, and what the teacher has sent to it."""

from typing import Annotated

from fastapi import APIRouter, Body

from app.api.dependencies import (
    TEACHER_ONLY,
    Id,
    Inboxes,
    Language,
    Outboxes,
    PathClassroom,
    UserId,
)
from app.api.exception_handlers import describe_errors
from app.schemas.inbox import InboxItem, Recipient, SentItem, WorkLink
from app.schemas.lessons import OpenStepRequest

router = APIRouter(tags=["Inbox"], responses=describe_errors(403, 404, 409))


@router.get("/inbox")
async def list_inbox(user_id: UserId, inboxes: Inboxes) -> list[InboxItem]:
    """The student's handouts, challenges and assignments, the newest first."""
    return await inboxes.list_items(user_id)


@router.post("/inbox/{id}/open")
async def open_inbox_item(
    id: Id,
    user_id: UserId,
    inboxes: Inboxes,
    language: Language,
    request: Annotated[OpenStepRequest, Body(default_factory=OpenStepRequest)],
) -> WorkLink:
    """The page of the student's work on the item. `afresh` starts an exercise's next attempt."""
    return await inboxes.open_item(id, user_id, language, is_new_attempt=request.afresh)


@router.post("/inbox/{id}/submit", status_code=204)
async def submit_lesson(id: Id, user_id: UserId, inboxes: Inboxes) -> None:
    """Hand in the steps of an assigned lesson that are done. Completing the lesson does so too."""
    await inboxes.submit_lesson(id, user_id)


@router.get("/classes/{code}/inbox", dependencies=TEACHER_ONLY)
async def list_sent_items(classroom: PathClassroom, outboxes: Outboxes) -> list[SentItem]:
    """Everything that was sent to the class, the newest first."""
    return await outboxes.list_items(classroom)


@router.get("/classes/{code}/inbox/{id}", dependencies=TEACHER_ONLY)
async def list_recipients(classroom: PathClassroom, id: Id, outboxes: Outboxes) -> list[Recipient]:
    """For each student: whether they have opened the item, and their submissions."""
    return await outboxes.list_recipients(classroom, id)


@router.delete("/classes/{code}/inbox/{id}", status_code=204, dependencies=TEACHER_ONLY)
async def withdraw_item(classroom: PathClassroom, id: Id, outboxes: Outboxes) -> None:
    """Remove the item from inboxes and the gradebook. The students' work is kept."""
    await outboxes.set_withdrawn(classroom, id, is_withdrawn=True)


@router.post("/classes/{code}/inbox/{id}/restore", status_code=204, dependencies=TEACHER_ONLY)
async def restore_item(classroom: PathClassroom, id: Id, outboxes: Outboxes) -> None:
    """Undo a withdrawal."""
    await outboxes.set_withdrawn(classroom, id, is_withdrawn=False)
