"""Builds the ASGI application, and wires each service to its collaborators."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI

from app.api.exception_handlers import EXCEPTION_HANDLERS
from app.api.middleware.compression import CompressionMiddleware
from app.api.middleware.security import SecurityMiddleware
from app.api.routes import (
    assignments,
    challenges,
    classes,
    exercises,
    history,
    inbox,
    inspection,
    labs,
    landscape,
    lesson_authoring,
    lessons,
    networks,
    server,
    shares,
    snapshots,
    socket,
    sweeps,
    tables,
    training,
)
from app.config import Settings
from app.domain.ownership import TEACHER
from app.jobs.executor import JobExecutor
from app.services.authentication import Authenticator
from app.services.classroom.challenges import ChallengeService
from app.services.classroom.classes import ClassroomService
from app.services.classroom.dashboard import DashboardService
from app.services.classroom.enrollment import EnrollmentService
from app.services.classroom.grading import GradingService
from app.services.classroom.handouts import HandoutService
from app.services.classroom.inbox import InboxService
from app.services.classroom.outbox import OutboxService
from app.services.classroom.publishing import Publisher
from app.services.connections import ConnectionRegistry
from app.services.frames import FrameStream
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
from app.services.quotas import QuotaService
from app.services.rate_policy import RatePolicy
from app.services.registry import SessionRegistry
from app.services.roster import Roster
from app.services.server import ServerService
from app.services.shares import ShareService
from app.services.snapshots import SnapshotService
from app.services.sweeps import SweepService
from app.services.tables import TableService
from app.services.training import TrainingService
from app.storage.challenges import ChallengeStore
from app.storage.classes import ClassStore
from app.storage.database import Database
from app.storage.experiments import ExperimentStore
from app.storage.inbox import InboxStore
from app.storage.progress import ProgressStore
from app.storage.sweeps import SweepStore
from app.storage.tables import TableStore
from app.storage.usage import UsageStore

ROUTERS = (
    networks.raw_body_router,
    networks.router,
    training.router,
    inspection.raw_body_router,
    inspection.router,
    landscape.router,
    history.router,
    snapshots.router,
    tables.router,
    shares.router,
    labs.router,
    classes.router,
    classes.public_router,
    challenges.router,
    inbox.router,
    assignments.router,
    sweeps.router,
    lessons.router,
    lesson_authoring.router,
    exercises.router,
    server.router,
    socket.router,
)


def create_api() -> FastAPI:
    """An application with routes but no services, which is enough for the OpenAPI description."""
    app = FastAPI(
        title="glassnet",
        version=version("glassnet"),
        summary="Build a neural network, train it step by step, and read every number inside it.",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,  # Such a redirect would drop a proxy's path prefix.
        lifespan=_run_services,
        exception_handlers=EXCEPTION_HANDLERS,
        generate_unique_id_function=lambda route: route.name,
    )
    for router in ROUTERS:
        app.include_router(router, prefix="/api/v1")
    return app


def create_app(
    settings: Settings, database: Database, executor: JobExecutor, teacher_token: str | None = None
) -> FastAPI:
    """The host chooses `database` and `executor`. The application starts and stops `executor`."""
    app = create_api()
    app.state.services = services = _create_services(settings, database, executor, teacher_token)
    app.add_middleware(CompressionMiddleware)
    app.add_middleware(SecurityMiddleware, settings=settings, authenticator=services[Authenticator])
    return app


async def stop_training(app: FastAPI) -> None:
    """Ends playback, sweeps and long /step requests, so that a host can shut down promptly."""
    app.state.services[TrainingService].close()
    await app.state.services[SweepService].close()


def _create_services(
    settings: Settings, database: Database, executor: JobExecutor, teacher_token: str | None
) -> dict[object, Any]:
    """Returns each service by its type. `FrameStream` maps to a factory that takes a user id."""
    experiment_store, table_store = ExperimentStore(database), TableStore(database)
    class_store, challenge_store = ClassStore(database), ChallengeStore(database)
    progress_store, inbox_store = ProgressStore(database), InboxStore(database)

    roster, connections = Roster(class_store), ConnectionRegistry()
    quotas = QuotaService(settings, UsageStore(database), roster)
    rate_policy = RatePolicy(executor, settings.classroom)
    registry = SessionRegistry(experiment_store, quotas)
    history = HistoryService(executor, registry, experiment_store)
    inspection, tables = InspectionService(executor), TableService(executor, table_store, quotas)
    training = TrainingService(
        executor, registry, history, quotas, rate_policy, settings.idle_seconds
    )
    networks = NetworkService(
        executor, registry, experiment_store, history, training, inspection, tables, connections
    )
    sweeps = SweepService(executor, SweepStore(database), registry, quotas, rate_policy)
    publisher = Publisher(inbox_store, roster, connections)
    challenges = ChallengeService(
        executor,
        challenge_store,
        table_store,
        roster,
        registry,
        networks,
        tables,
        inbox_store,
        publisher,
    )
    lesson_files = LessonRepository(executor, settings.data_dir / "lessons")
    exercises = ExerciseService(executor, progress_store, networks)
    lesson_service = LessonService(
        executor, lesson_files, progress_store, exercises, registry, networks, history, training
    )
    services = (
        *(settings, database, roster, connections, registry, history, inspection, tables),
        *(training, networks, sweeps, challenges, lesson_files, lesson_service, exercises),
        Authenticator(teacher_token, roster),
        ClassroomService(roster, registry, networks, training, sweeps, connections, inbox_store),
        DashboardService(executor, experiment_store, registry, inspection, connections),
        EnrollmentService(executor, class_store, roster),
        GradingService(
            inbox_store, progress_store, roster, training, challenges, lesson_files, exercises
        ),
        HandoutService(
            inbox_store, table_store, roster, registry, tables, challenges, quotas, publisher
        ),
        InboxService(
            inbox_store,
            progress_store,
            roster,
            networks,
            challenges,
            lesson_files,
            lesson_service,
            exercises,
        ),
        OutboxService(
            inbox_store,
            progress_store,
            roster,
            registry,
            challenges,
            lesson_files,
            publisher,
            connections,
        ),
        LabService(executor, networks),
        LandscapeService(executor),
        AuthoringService(executor, lesson_files, settings.data_dir / "lessons"),
        ReportService(lesson_files, progress_store),
        ServerService(executor, database),
        ShareService(registry, history),
        SnapshotService(executor, registry, history, training, quotas),
    )
    create_frame_stream = partial(
        FrameStream, executor, registry, history, inspection, rate_policy, connections, roster
    )
    by_type: dict[object, Any] = {type(service): service for service in services}
    return by_type | {JobExecutor: executor, FrameStream: create_frame_stream}


@asynccontextmanager
async def _run_services(app: FastAPI) -> AsyncIterator[None]:
    services = app.state.services
    await services[Roster].load()
    async with services[JobExecutor], services[SessionRegistry]:
        token_poller = None
        if services[Settings].classroom and not services[Settings].teacher_token:
            disconnect_teacher = partial(services[ConnectionRegistry].disconnect, TEACHER)
            token_poller = asyncio.create_task(
                services[Authenticator].poll_teacher_token(services[Database], disconnect_teacher)
            )
        try:
            yield
        finally:
            if token_poller:
                token_poller.cancel()
            await stop_training(app)
