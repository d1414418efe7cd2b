"""Automatically graded exercises."""

from typing import Annotated

from fastapi import APIRouter, Query

from app.api.dependencies import TEACHER_ONLY, Exercises, Id, Inboxes, Language, UserId
from app.api.exception_handlers import describe_errors
from app.schemas.exercises import (
    Answers,
    Exercise,
    ExerciseCreate,
    ExerciseKind,
    ExerciseListItem,
    Worksheet,
)
from app.schemas.networks import NetworkSummary
from app.services.lessons.exercises import localize_marks
from app.services.summaries import build_summary

router = APIRouter(tags=["Exercises"], responses=describe_errors(403, 404, 409))


@router.post("/exercises", status_code=201)
async def create_exercise(
    user_id: UserId, exercises: Exercises, request: ExerciseCreate
) -> Exercise:
    """Generate an exercise for the caller. Until it is submitted, this returns the same one."""
    return await exercises.get_or_create(user_id, request.kind)


@router.get("/exercises")
async def list_exercises(user_id: UserId, exercises: Exercises) -> list[ExerciseListItem]:
    """The caller's exercises, the newest first."""
    return await exercises.list_by_owner(user_id)


@router.get("/exercises/{id}")
async def get_exercise(
    id: Id, user_id: UserId, exercises: Exercises, language: Language
) -> Exercise:
    """The exercise, with marks and solutions once it is submitted."""
    return localize_marks(await exercises.get_or_raise(id, user_id, "read"), language)


@router.post("/exercises/{id}/answers")
async def submit_answers(
    id: Id,
    user_id: UserId,
    exercises: Exercises,
    inboxes: Inboxes,
    language: Language,
    answers: Answers,
) -> Exercise:
    """Submit once. A value that follows correctly from an earlier error earns its mark."""
    await inboxes.require_open_attempt(id, user_id)
    return localize_marks(await exercises.submit_answers(id, user_id, answers), language)


@router.post("/exercises/{id}/network", status_code=201)
async def create_exercise_network(id: Id, user_id: UserId, exercises: Exercises) -> NetworkSummary:
    """Copy a submitted exercise to a new network."""
    return build_summary(await exercises.create_network(id, user_id))


@router.get("/worksheets", dependencies=TEACHER_ONLY)
async def get_worksheets(
    user_id: UserId,
    exercises: Exercises,
    kind: ExerciseKind = "backward",
    count: Annotated[int, Query(ge=1, le=300)] = 30,
    seed: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> list[Worksheet]:
    """Different exercises with their solutions. The same seed gives the same ones."""
    return await exercises.generate_worksheets(user_id, kind, count, seed)
