"""A student's side of the inbox: listing its items, opening them, and handing in a lesson."""

import asyncio
import json
import time
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlencode

from app.domain.inbox import Item, Receipt
from app.errors import ConflictError, ForbiddenError, NotFoundError, StorageError
from app.schemas.inbox import InboxItem, ItemSummary, Submission, WorkLink
from app.schemas.lesson_files import LessonFile
from app.services.classroom.challenges import ChallengeService
from app.services.lessons.exercises import ExerciseService
from app.services.lessons.rendering import build_list_item
from app.services.lessons.repository import LessonRepository
from app.services.lessons.service import LessonService
from app.services.networks import NetworkService
from app.services.roster import Roster
from app.storage.clock import get_timestamp
from app.storage.database import Write
from app.storage.inbox import InboxStore, save_opened, save_submission, save_work
from app.storage.progress import ProgressStore


class InboxService:
    def __init__(
        self,
        store: InboxStore,
        progress_store: ProgressStore,
        roster: Roster,
        networks: NetworkService,
        challenges: ChallengeService,
        lesson_files: LessonRepository,
        lessons: LessonService,
        exercises: ExerciseService,
    ) -> None:
        self._store, self._progress_store, self._roster = store, progress_store, roster
        self._networks, self._challenges, self._exercises = networks, challenges, exercises
        self._lesson_files, self._lessons = lesson_files, lessons
        # A double click must not use two attempts.
        self._student_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def list_items(self, user_id: str) -> list[InboxItem]:
        """The newest first. An assigned challenge is listed once, as its assignment."""
        items = await self._list_open_items(user_id)
        assigned_targets = {item.target for item in items if item.kind == "assignment"}
        items = [
            item
            for item in items
            if item.kind != "challenge" or item.target not in assigned_targets
        ]
        has_lessons = any(item.content == "lesson" for item in items)
        lessons = await self._lesson_files.load_all() if has_lessons else {}
        progress = await self._progress_store.load_progress(user_id) if has_lessons else {}
        inbox = []
        for item, receipts in zip(
            items, await self._store.load_receipts(items, [user_id]), strict=True
        ):
            lesson = lessons.get(item.target) if item.content == "lesson" else None
            summary = build_list_item(item.target, lesson, progress, "en") if lesson else None
            inbox.append(
                InboxItem(
                    **describe_item(item) | describe_receipt(receipts[user_id]),
                    done_steps=summary.done if summary else None,
                    steps=summary.steps if summary else None,
                )
            )
        return inbox

    async def open_item(
        self, id: str, user_id: str, language: str, is_new_attempt: bool
    ) -> WorkLink:
        async with self._student_locks[user_id]:
            receipt = await self._get_receipt_or_raise(id, user_id)
            item = receipt.item
            if item.content == "lesson":
                address = await self._open_lesson(item, user_id, language)
            elif item.content == "exercise":
                address = await self._open_exercise(receipt, user_id, is_new_attempt)
            elif item.content == "challenge":
                address = await self._open_challenge(receipt, user_id)
            else:
                copy_id = await self._store.get_or_create_copy(item, user_id)
                name = "network" if item.content == "network" else "open_table"
                address = f"./?{urlencode({name: copy_id})}"
            with suppress(StorageError):  # The work is stored by now, so the request has succeeded.
                await self._store.write(partial(save_opened, item.id, user_id))
        return WorkLink(title=item.title, address=address)

    async def submit_lesson(self, id: str, user_id: str) -> None:
        """Without a new step since the last submission, it uses no attempt."""
        async with self._student_locks[user_id]:
            receipt = await self._get_receipt_or_raise(id, user_id)
            if receipt.item.content != "lesson":
                raise ConflictError("not-a-lesson")
            lesson = await self._lesson_files.get_or_raise(receipt.item.target)
            steps = await self._list_done_steps(receipt.item.target, lesson, user_id)
            if not steps:
                raise ConflictError("no-steps-done")
            if any(score >= len(steps) / len(lesson.steps) for *_, score in receipt.attempts):
                return
            _require_attempt(receipt)
            await self._store.write(build_lesson_submission(receipt.item, user_id, lesson, steps))

    async def submit_if_complete(self, lesson_id: str, user_id: str) -> None:
        """A completed lesson is handed in for each of its assignments that has an attempt left."""
        for item in await self._list_open_items(user_id):
            if (item.content, item.target) == ("lesson", lesson_id):
                lesson = await self._lesson_files.get_or_raise(lesson_id)
                if len(await self._list_done_steps(lesson_id, lesson, user_id)) == len(
                    lesson.steps
                ):
                    with suppress(ConflictError, NotFoundError):
                        await self.submit_lesson(item.id, user_id)

    async def require_open_attempt(self, exercise_id: str, user_id: str) -> None:
        """An assignment may have been withdrawn or limited since this exercise was opened."""
        exercise = await self._exercises.get_or_raise(exercise_id, user_id, "write")
        if exercise.assignment and exercise.marks is None:
            _require_attempt(await self._get_receipt_or_raise(exercise.assignment, user_id))

    async def _list_open_items(self, user_id: str) -> list[Item]:
        student = self._roster.students.get(user_id)
        items = await self._store.list_items(student.code) if student else []
        return [item for item in items if not item.withdrawn]

    async def _get_receipt_or_raise(self, id: str, user_id: str) -> Receipt:
        if user_id not in self._roster.students:
            raise ForbiddenError("students-only")
        for item in await self._list_open_items(user_id):
            if item.id == id:
                return await self._store.load_receipt(item, user_id)
        raise NotFoundError("withdrawn")

    async def _list_done_steps(self, lesson_id: str, lesson: LessonFile, user_id: str) -> list[str]:
        progress = await self._progress_store.load_progress(user_id)
        done_keys = {key for key, step_progress in progress.items() if step_progress.done}
        return [step.id for step in lesson.steps if (lesson_id, step.id) in done_keys]

    async def _open_lesson(self, item: Item, user_id: str, language: str) -> str:
        lesson = await self._lesson_files.get_or_raise(item.target)
        done_steps = await self._list_done_steps(item.target, lesson, user_id)
        step = next((step for step in lesson.steps if step.id not in done_steps), lesson.steps[0])
        location = await self._lessons.open_step(
            item.target, step, user_id, language, restart=False
        )
        return location.address

    async def _open_exercise(self, receipt: Receipt, user_id: str, is_new_attempt: bool) -> str:
        exercise_id = receipt.work
        if exercise_id and is_new_attempt:
            exercise = await self._exercises.get_or_raise(exercise_id, user_id, "write")
            exercise_id = exercise_id if exercise.marks is None else None
        if exercise_id is None:
            _require_attempt(receipt)
            exercise_id = (await self._exercises.create_attempt(user_id, receipt.item)).id
        return f"lessons?{urlencode({'exercise': exercise_id})}"

    async def _open_challenge(self, receipt: Receipt, user_id: str) -> str:
        """Returns to the student's practice network, if they still have it."""
        item = receipt.item
        try:
            session = await self._networks.get_readable(receipt.work or "", user_id)
        except NotFoundError:
            challenge = await self._challenges.get_or_raise(item.target, user_id)
            session = await self._challenges.create_practice_network(challenge, user_id)
            await self._store.write(partial(save_work, item, user_id, session.experiment.id))
        return f"./?{urlencode({'network': session.experiment.id, 'challenge': item.target})}"


def build_lesson_submission(
    item: Item, student_id: str, lesson: LessonFile, steps: list[str]
) -> Write:
    score = len(steps) / len(lesson.steps)
    return partial(save_submission, item.id, student_id, get_timestamp(), score, json.dumps(steps))


def describe_item(item: Item) -> dict[str, Any]:
    return {name: getattr(item, name) for name in ItemSummary.model_fields}


def describe_receipt(receipt: Receipt) -> dict[str, Any]:
    """The fields of a `StudentResult`. The student and the teacher get the same ones."""
    return {
        "opened": receipt.is_opened,
        "due_at": receipt.due_at,
        "max_attempts": receipt.max_attempts,
        "overdue": time.time() > receipt.deadline,
        "submissions": [
            Submission(id=id, created=created, score=score, late=created > receipt.deadline)
            for id, created, score in receipt.attempts
        ],
        "mark": receipt.find_best_scores()[0],
    }


def _require_attempt(receipt: Receipt) -> None:
    if len(receipt.attempts) >= receipt.attempt_limit:
        raise ConflictError("attempts-used", limit=receipt.attempt_limit)
