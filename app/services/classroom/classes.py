"""Joining a class, and the teacher's operations on it."""

import secrets
from functools import partial

from app.schemas.classes import ClassPatch, ClassSummary, CurrentUser, JoinRequest
from app.services.classroom.enrollment import summarize_student
from app.services.classroom.rate_limiter import JoinRateLimiter
from app.services.connections import ConnectionRegistry
from app.services.networks import NetworkService
from app.services.registry import SessionRegistry
from app.services.roster import Roster
from app.services.sweeps import SweepService
from app.services.training import TrainingService
from app.storage.classes import Classroom
from app.storage.inbox import InboxStore


class ClassroomService:
    def __init__(
        self,
        roster: Roster,
        registry: SessionRegistry,
        networks: NetworkService,
        training: TrainingService,
        sweeps: SweepService,
        connections: ConnectionRegistry,
        inbox_store: InboxStore,
    ) -> None:
        self._roster, self._registry, self._networks = roster, registry, networks
        self._training, self._sweeps, self._connections = training, sweeps, connections
        self._inbox_store, self._rate_limiter = inbox_store, JoinRateLimiter()

    def build_summary(self, classroom: Classroom) -> ClassSummary:
        students = [summarize_student(student) for student in self._roster.list_students(classroom)]
        return ClassSummary(**vars(classroom), students=students)

    async def describe_user(self, user_id: str, is_classroom: bool, url: str | None) -> CurrentUser:
        student = self._roster.students.get(user_id)
        if student is None:
            return CurrentUser(role="teacher", classroom=is_classroom, address=url)
        classroom = self._roster.classes[student.code]  # It may be deleted during an await.
        current_session = await self._networks.find_current(user_id)
        if current_session and current_session.stored:
            network_ids = [current_session.experiment.id]
        else:
            network_ids = [item.id for item in await self._networks.list_by_owner(user_id, 1)]
        items = await self._inbox_store.list_items(student.code)
        open_challenges = [
            item for item in items if item.content == "challenge" and not item.withdrawn
        ]
        return CurrentUser(
            role="student",
            classroom=is_classroom,
            address=url,
            name=student.name,
            student_id=student.id,
            class_code=student.code,
            class_name=classroom.name,
            latest_network=next(iter(network_ids), None),
            challenge=open_challenges[0].target if open_challenges else None,
        )

    async def join(self, code: str, request: JoinRequest) -> str:
        """Returns the new student's token. A request with the class's key is not rate-limited."""
        classroom = self._roster.classes.get(code)
        if not (classroom and secrets.compare_digest(classroom.key.encode(), request.key.encode())):
            async with self._rate_limiter:
                self._roster.get_class_or_raise(code)
        return await self._roster.add_student(code, request.name)

    async def update(self, classroom: Classroom, changes: ClassPatch) -> Classroom:
        updated_classroom = await self._roster.update_class(classroom.code, changes)
        if updated_classroom.state == "closed":
            await self.pause_all(updated_classroom)
        return updated_classroom

    async def pause_all(self, classroom: Classroom) -> int:
        """Returns the number of networks that were training."""
        student_ids = {student.id for student in self._roster.list_students(classroom)}
        paused_count = await self._training.pause_all(student_ids)
        await self._sweeps.pause_all(student_ids)
        for student_id in student_ids:
            self._connections.notify(student_id, "paused")
        return paused_count

    async def sign_out(self, classroom: Classroom, student_id: str) -> None:
        await self._roster.revoke_tokens(classroom, student_id)
        await self._training.pause_all({student_id})
        self._connections.disconnect(student_id)

    async def delete(self, classroom: Classroom, student_id: str | None = None) -> None:
        """Delete a student, or the class if `student_id` is None, with all that they own."""
        delete_from_store = partial(self._roster.delete, classroom, student_id)
        owners = await self._registry.delete_owners(delete_from_store)
        self._sweeps.unload_owners(owners)
        for owner in owners:
            self._connections.disconnect(owner)
