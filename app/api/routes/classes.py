"""Classes and their students."""

from typing import Annotated

from fastapi import APIRouter, File, Request, UploadFile

from app.api.dependencies import (
    TEACHER_ONLY,
    AppSettings,
    Classrooms,
    ClassRoster,
    Dashboards,
    Enrollments,
    Handouts,
    Id,
    Language,
    Networks,
    PathClassroom,
    UserId,
)
from app.api.exception_handlers import describe_errors
from app.schemas.classes import (
    AffectedCount,
    ClassCreate,
    ClassPatch,
    ClassSummary,
    CurrentUser,
    Dashboard,
    Handout,
    JoinRequest,
    RosterList,
    RosterUpdate,
    StudentPatch,
    StudentSummary,
    Token,
)
from app.schemas.networks import NetworkListItem
from app.services.classroom.address import get_student_url
from app.services.classroom.enrollment import summarize_student

public_router = APIRouter(tags=["Classes"], responses=describe_errors(404, 409))
router = APIRouter(
    prefix="/classes",
    tags=["Classes"],
    dependencies=TEACHER_ONLY,
    responses=describe_errors(403, 404, 409),
)


@public_router.post("/classes/{code}/join", status_code=201)
async def join_class(code: Id, classrooms: Classrooms, request: JoinRequest) -> Token:
    """Join as a new student. Needs no token, and returns one."""
    return Token(token=await classrooms.join(code, request))


@public_router.get("/me")
async def get_current_user(
    request: Request, user_id: UserId, classrooms: Classrooms, settings: AppSettings
) -> CurrentUser:
    """The user whom the token identifies."""
    url = get_student_url(settings, request.headers["host"], request.scope.get("server"))
    return await classrooms.describe_user(user_id, settings.classroom, url)


@router.post("", status_code=201)
async def create_class(
    classrooms: Classrooms, roster: ClassRoster, request: ClassCreate
) -> ClassSummary:
    """Create a class, which students join with its `code`."""
    return classrooms.build_summary(await roster.create_class(request))


@router.get("")
async def list_classes(classrooms: Classrooms, roster: ClassRoster) -> list[ClassSummary]:
    """All classes, the newest first."""
    return [classrooms.build_summary(classroom) for classroom in reversed(roster.classes.values())]


@router.get("/{code}")
async def get_class(classroom: PathClassroom, classrooms: Classrooms) -> ClassSummary:
    """The class and its students."""
    return classrooms.build_summary(classroom)


@router.patch("/{code}")
async def update_class(
    classroom: PathClassroom, classrooms: Classrooms, changes: ClassPatch
) -> ClassSummary:
    """Rename, resize, lock, close or reopen the class."""
    return classrooms.build_summary(await classrooms.update(classroom, changes))


@router.delete("/{code}", status_code=204)
async def delete_class(classroom: PathClassroom, classrooms: Classrooms) -> None:
    """Delete the class, its students and all their work."""
    await classrooms.delete(classroom)


@router.post("/{code}/roster", status_code=201, responses=describe_errors(413))
async def upload_roster(
    classroom: PathClassroom,
    enrollments: Enrollments,
    language: Language,
    file: Annotated[UploadFile, File()],
) -> RosterUpdate:
    """Add or update the students of a table with ids and names. Nobody is removed."""
    return await enrollments.import_roster(classroom, await file.read(), language)


@router.get("/{code}/roster")
async def get_roster(classroom: PathClassroom, enrollments: Enrollments) -> RosterList:
    """The students who have an id, with the tokens of their personal links."""
    return enrollments.build_list(classroom)


@router.get("/{code}/wall")
async def get_dashboard(
    classroom: PathClassroom, roster: ClassRoster, dashboards: Dashboards
) -> Dashboard:
    """A summary and a thumbnail of each student's current network."""
    return await dashboards.build_dashboard(roster.list_students(classroom))


@router.post("/{code}/pause")
async def pause_class(classroom: PathClassroom, classrooms: Classrooms) -> AffectedCount:
    """Pause every network that is training, and every sweep."""
    return AffectedCount(count=await classrooms.pause_all(classroom))


@router.post("/{code}/handouts", status_code=201)
async def create_handout(
    classroom: PathClassroom, handouts: Handouts, handout: Handout
) -> AffectedCount:
    """Give every student, and each who joins later, their own copy of a network or a table."""
    return AffectedCount(count=await handouts.create(classroom, handout))


@router.get("/{code}/students/{id}/networks")
async def list_student_networks(
    classroom: PathClassroom, id: Id, roster: ClassRoster, networks: Networks
) -> list[NetworkListItem]:
    """The student's networks, each of which the teacher can read and fork."""
    return await networks.list_by_owner(roster.get_student_or_raise(classroom, id).id)


@router.patch("/{code}/students/{id}")
async def update_student(
    classroom: PathClassroom, id: Id, roster: ClassRoster, changes: StudentPatch
) -> StudentSummary:
    """Put a student who joined with the code on the roster, or correct an id."""
    return summarize_student(await roster.set_roster_id(classroom, id, changes.student_id))


@router.post("/{code}/students/{id}/token", status_code=201)
async def create_student_token(classroom: PathClassroom, id: Id, roster: ClassRoster) -> Token:
    """A token for a student's new device. `/class#token=…` signs them in."""
    return Token(token=await roster.create_token(classroom, id))


@router.delete("/{code}/students/{id}/tokens", status_code=204)
async def sign_out_student(classroom: PathClassroom, id: Id, classrooms: Classrooms) -> None:
    """Revoke all the student's tokens. Their work is kept, and a new token gives access to it."""
    await classrooms.sign_out(classroom, id)


@router.delete("/{code}/students/{id}", status_code=204)
async def delete_student(classroom: PathClassroom, id: Id, classrooms: Classrooms) -> None:
    """Delete the student and all their work."""
    await classrooms.delete(classroom, id)
