"""What routes receive by injection: the services, the current user, and the named resources."""

from typing import Annotated, Any

from fastapi import Depends, Path, Query, Request
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from app.config import Settings
from app.domain.experiment import Experiment
from app.domain.ownership import TEACHER
from app.errors import ForbiddenError
from app.i18n import select_language
from app.schemas.npz import NPZ_MEDIA_TYPE
from app.services.authentication import Authenticator
from app.services.classroom.challenges import ChallengeService
from app.services.classroom.classes import ClassroomService
from app.services.classroom.dashboard import DashboardService
from app.services.classroom.enrollment import EnrollmentService
from app.services.classroom.grading import GradingService
from app.services.classroom.handouts import HandoutService
from app.services.classroom.inbox import InboxService
from app.services.classroom.outbox import OutboxService
from app.services.history import HistoryService
from app.services.inspection import InspectionService
from app.services.labs import LabService
from app.services.landscape import LandscapeService
from app.services.lessons.authoring import AuthoringService
from app.services.lessons.exercises import ExerciseService
from app.services.lessons.reports import ReportService
from app.services.lessons.repository import LessonRepository
from app.services.lessons.service import LessonService
from app.services.networks import NetworkService
from app.services.roster import Roster
from app.services.server import ServerService
from app.services.session import NetworkSession
from app.services.shares import ShareService
from app.services.snapshots import SnapshotService
from app.services.sweeps import SweepService
from app.services.tables import TableService
from app.services.training import TrainingService
from app.storage.classes import Classroom


def get_service[T](connection: HTTPConnection, service_type: type[T]) -> T:
    """`app.main` registers one instance of each type."""
    service: T = connection.app.state.services[service_type]
    return service


def _inject(service_type: type) -> Any:
    async def get_instance(request: Request) -> object:  # FastAPI runs a plain def in a thread.
        return get_service(request, service_type)

    return Depends(get_instance)


AppSettings = Annotated[Settings, _inject(Settings)]
Challenges = Annotated[ChallengeService, _inject(ChallengeService)]
Classrooms = Annotated[ClassroomService, _inject(ClassroomService)]
ClassRoster = Annotated[Roster, _inject(Roster)]
Dashboards = Annotated[DashboardService, _inject(DashboardService)]
Enrollments = Annotated[EnrollmentService, _inject(EnrollmentService)]
Exercises = Annotated[ExerciseService, _inject(ExerciseService)]
Grading = Annotated[GradingService, _inject(GradingService)]
Handouts = Annotated[HandoutService, _inject(HandoutService)]
Histories = Annotated[HistoryService, _inject(HistoryService)]
Inboxes = Annotated[InboxService, _inject(InboxService)]
Inspection = Annotated[InspectionService, _inject(InspectionService)]
Labs = Annotated[LabService, _inject(LabService)]
Landscapes = Annotated[LandscapeService, _inject(LandscapeService)]
LessonAuthoring = Annotated[AuthoringService, _inject(AuthoringService)]
LessonFiles = Annotated[LessonRepository, _inject(LessonRepository)]
Lessons = Annotated[LessonService, _inject(LessonService)]
Networks = Annotated[NetworkService, _inject(NetworkService)]
Outboxes = Annotated[OutboxService, _inject(OutboxService)]
Reports = Annotated[ReportService, _inject(ReportService)]
Server = Annotated[ServerService, _inject(ServerService)]
Shares = Annotated[ShareService, _inject(ShareService)]
Snapshots = Annotated[SnapshotService, _inject(SnapshotService)]
Sweeps = Annotated[SweepService, _inject(SweepService)]
Tables = Annotated[TableService, _inject(TableService)]
Training = Annotated[TrainingService, _inject(TrainingService)]

Id = Annotated[str, Path(max_length=100)]
Draft = Annotated[bool, Query(description="Do not store the network until its first change.")]

_bearer = HTTPBearer(auto_error=False, description="Needed in classroom mode only.")


async def _get_user_id(
    request: Request, credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str:
    token = credentials.credentials if credentials else None
    return get_service(request, Authenticator).authenticate(token)


async def _get_language(request: Request) -> str:
    return select_language(request.headers.get("accept-language"))


async def _accepts_npz(request: Request) -> bool:
    return NPZ_MEDIA_TYPE in request.headers.get("accept", "")


AcceptsNpz = Annotated[bool, Depends(_accepts_npz)]
UserId = Annotated[str, Depends(_get_user_id)]
Language = Annotated[str, Depends(_get_language)]


async def _require_teacher(user_id: UserId) -> None:
    if user_id != TEACHER:
        raise ForbiddenError("teacher-only")


async def _get_classroom(code: Id, roster: ClassRoster) -> Classroom:
    return roster.get_class_or_raise(code)


async def _get_writable_session(id: Id, user_id: UserId, networks: Networks) -> NetworkSession:
    return await networks.get_writable(id, user_id)


async def _get_readable_session(id: Id, user_id: UserId, networks: Networks) -> NetworkSession:
    return await networks.get_readable(id, user_id)


TEACHER_ONLY = [Depends(_require_teacher)]
PathClassroom = Annotated[Classroom, Depends(_get_classroom)]
WritableSession = Annotated[NetworkSession, Depends(_get_writable_session)]
ReadableSession = Annotated[NetworkSession, Depends(_get_readable_session)]


async def _get_experiment_at_step(
    session: ReadableSession,
    history: Histories,
    step: Annotated[int | None, Query(ge=0, description="Read the state at this step.")] = None,
) -> Experiment:
    return await history.get_at_step(session, step, ("query", "step"))


ExperimentAtStep = Annotated[Experiment, Depends(_get_experiment_at_step)]
