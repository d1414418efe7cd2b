"""The teacher's side of the inbox: assignments, extensions, receipts and withdrawal."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.domain.experiment import generate_id
from app.domain.inbox import Item
from app.domain.ownership import TEACHER
from app.errors import ConflictError, NotFoundError
from app.schemas.inbox import AssignmentCreate, AssignmentPatch, Recipient, SentItem, Terms
from app.services.classroom.challenges import ChallengeService
from app.services.classroom.enrollment import summarize_student
from app.services.classroom.inbox import build_lesson_submission, describe_item, describe_receipt
from app.services.classroom.publishing import Publisher
from app.services.connections import ConnectionRegistry
from app.services.lessons.repository import LessonRepository
from app.services.registry import SessionRegistry
from app.services.roster import Roster
from app.storage.classes import Classroom
from app.storage.clock import get_timestamp
from app.storage.database import Write
from app.storage.inbox import InboxStore, save_extension, save_item
from app.storage.progress import ProgressStore
from engine.errors import InputError


class OutboxService:
    def __init__(
        self,
        store: InboxStore,
        progress_store: ProgressStore,
        roster: Roster,
        registry: SessionRegistry,
        challenges: ChallengeService,
        lesson_files: LessonRepository,
        publisher: Publisher,
        connections: ConnectionRegistry,
    ) -> None:
        self._store, self._progress_store, self._roster = store, progress_store, roster
        self._registry, self._challenges, self._lesson_files = registry, challenges, lesson_files
        self._publisher, self._connections, self._lock = publisher, connections, asyncio.Lock()

    async def list_items(self, classroom: Classroom) -> list[SentItem]:
        items = await self._store.list_items(classroom.code)
        counts = await self._store.count_recipients(classroom.code)
        return [_summarize_item(item, *counts.get(item.id, (0, 0))) for item in items]

    async def list_recipients(self, classroom: Classroom, id: str) -> list[Recipient]:
        item, students = (
            await self._get_or_raise(classroom, id),
            self._roster.list_students(classroom),
        )
        (receipts,) = await self._store.load_receipts([item], [student.id for student in students])
        return [
            Recipient(
                **dict(summarize_student(student)),
                **describe_receipt(receipt),
                extension=Terms(
                    due_at=receipt.extended_due_at, max_attempts=receipt.extended_attempts
                ),
            )
            for student, receipt in zip(students, receipts.values(), strict=True)
        ]

    async def create_assignment(self, classroom: Classroom, request: AssignmentCreate) -> SentItem:
        """Work that is already complete is handed in at once."""
        item = Item(
            id=generate_id(),
            code=classroom.code,
            created=get_timestamp(),
            kind="assignment",
            title=request.title,
            content="exercise",
            target=request.exercise or "",
            due_at=request.due_at,
            max_attempts=request.max_attempts,
        )
        async with self._lock:
            writes: list[Write] = []
            if request.lesson is not None:
                item, writes = await self._prepare_lesson(item, request.lesson)
            elif request.challenge is not None:
                item, writes = await self._prepare_challenge(item, request.challenge)
            await self._require_new_title(item)
            await self._publisher.publish(item, *writes)
        return await self._get_summary(classroom, item.id)

    async def update_assignment(
        self, classroom: Classroom, id: str, changes: AssignmentPatch
    ) -> SentItem:
        async with self._lock:
            item = await self._get_or_raise(classroom, id, is_assignment=True)
            updates = changes.model_dump(exclude_unset=True)
            updates["title"] = changes.title or item.title
            item = replace(item, **updates)
            await self._require_new_title(item)
            await self._publisher.publish(item)
        return await self._get_summary(classroom, id)

    async def set_extension(
        self, classroom: Classroom, id: str, student_id: str, terms: Terms
    ) -> None:
        item = await self._get_or_raise(classroom, id, is_assignment=True)
        student = self._roster.get_student_or_raise(classroom, student_id)
        if terms.due_at and not (item.due_at and terms.due_at >= item.due_at):
            raise InputError(("due_at",), "extension-time")
        if terms.max_attempts and not (
            item.max_attempts and terms.max_attempts >= item.max_attempts
        ):
            raise InputError(("max_attempts",), "extension-attempts")
        await self._store.write(
            partial(save_extension, item, student.id, terms.due_at, terms.max_attempts)
        )
        self._connections.notify(student.id, "inbox")

    async def set_withdrawn(self, classroom: Classroom, id: str, is_withdrawn: bool) -> None:
        """Submissions are kept, as is each copy of a handout that its student opened or changed."""
        async with self._lock:
            item = replace(await self._get_or_raise(classroom, id), withdrawn=is_withdrawn)
            # A challenge goes with its assignment, or it would take entries under its own limit.
            linked_writes = [
                partial(save_item, replace(other, withdrawn=is_withdrawn))
                for other in await self._store.list_items(classroom.code)
                if other.content == item.content == "challenge" and other.target == item.target
            ]
            await self._publisher.publish(item, *linked_writes)
            if is_withdrawn and item.kind == "handout":
                await self._registry.delete_networks(
                    partial(self._store.delete_unused_copies, item)
                )

    async def _get_or_raise(
        self, classroom: Classroom, id: str, is_assignment: bool = False
    ) -> Item:
        for item in await self._store.list_items(classroom.code):
            if item.id == id and (item.kind == "assignment" or not is_assignment):
                return item
        raise NotFoundError("inbox-item")

    async def _get_summary(self, classroom: Classroom, id: str) -> SentItem:
        counts = await self._store.count_recipients(classroom.code)
        return _summarize_item(await self._get_or_raise(classroom, id), *counts[id])

    async def _require_new_title(self, assignment: Item) -> None:
        """The title is the assignment's column in a gradebook."""
        for item in await self._store.list_items(assignment.code):
            if (
                item.kind == "assignment"
                and item.title == assignment.title
                and item.id != assignment.id
            ):
                raise ConflictError("title-taken", title=item.title)

    async def _prepare_lesson(self, item: Item, lesson_id: str) -> tuple[Item, list[Write]]:
        lesson = (await self._lesson_files.load_all()).get(lesson_id)
        if lesson is None:
            raise InputError(("lesson",), "lesson")
        item, steps = (
            replace(item, content="lesson", target=lesson_id),
            [step.id for step in lesson.steps],
        )
        return item, [
            build_lesson_submission(item, student_id, lesson, steps)
            for student_id, results in (
                await self._progress_store.load_class_results(item.code)
            ).items()
            if results.done_steps.issuperset(f"{lesson_id}/{step}" for step in steps)
        ]

    async def _prepare_challenge(self, item: Item, challenge_id: str) -> tuple[Item, list[Write]]:
        challenge = None
        with suppress(NotFoundError):
            challenge = await self._challenges.get_or_raise(challenge_id, TEACHER)
        if challenge is None or challenge.code != item.code:
            raise InputError(("challenge",), "challenge")
        if assignment := await self._challenges.find_assignment(challenge):
            raise ConflictError("challenge-assigned", title=assignment.title)
        max_attempts = item.max_attempts or challenge.rules.max_entries
        item = replace(item, content="challenge", target=challenge.id, max_attempts=max_attempts)
        return item, await self._challenges.convert_entries(challenge, item)


def _summarize_item(item: Item, opened_count: int, submitted_count: int) -> SentItem:
    return SentItem(
        **describe_item(item),
        withdrawn=item.withdrawn,
        opened=opened_count,
        submitted=submitted_count,
    )
