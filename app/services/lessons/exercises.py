"""Generates, stores and grades each user's exercises."""

import asyncio
import secrets
from collections import defaultdict
from functools import partial
from typing import cast

from app import limits
from app.domain.costs import SECONDS_PER_WORKSHEET
from app.domain.experiment import generate_id
from app.domain.inbox import Item
from app.domain.ownership import Access, can_access, has_quotas
from app.errors import ConflictError, NotFoundError, QuotaExceededError
from app.i18n import format_message
from app.jobs.executor import JobExecutor
from app.jobs.lessons.exercises import (
    build_network_spec,
    generate_problem,
    generate_worksheets,
    grade_answers,
)
from app.schemas.exercises import (
    Answers,
    Exercise,
    ExerciseKind,
    ExerciseListItem,
    ExerciseTemplate,
    Worksheet,
)
from app.services.networks import NetworkService
from app.services.session import NetworkSession
from app.storage.clock import get_timestamp
from app.storage.database import Write
from app.storage.inbox import save_submission, save_work
from app.storage.progress import ProgressStore, save_exercise


class ExerciseService:
    def __init__(
        self, executor: JobExecutor, store: ProgressStore, networks: NetworkService
    ) -> None:
        self._executor, self._store, self._networks = executor, store, networks
        self._owner_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get_or_create(
        self,
        owner: str,
        kind: ExerciseKind,
        *writes: Write,
        reuse_submitted: bool = False,
        template: ExerciseTemplate | None = None,
        limit: int | None = None,
    ) -> Exercise:
        """An unsubmitted exercise of this `kind`, or else a new one. `writes` are committed too.

        With `reuse_submitted`, the last submitted exercise is preferred to a new one, and the quota
        does not apply, since it can then add only one. `limit` replaces the quota's default.
        """
        async with self._owner_locks[owner]:
            newest_first = (await self._store.list_exercises(owner))[::-1]
            for exercise in sorted(newest_first, key=lambda exercise: exercise.marks is not None):
                is_match = (exercise.kind, exercise.problem.template) == (kind, template)
                if (
                    is_match
                    and not exercise.assignment
                    and (exercise.marks is None or reuse_submitted)
                ):
                    await self._store.write(*writes)
                    return exercise
            limit = limit or limits.STUDENT_EXERCISES
            if has_quotas(owner) and not reuse_submitted and len(newest_first) >= limit:
                raise QuotaExceededError("quota-exercises", limit=limit)
            job = partial(generate_problem, kind, secrets.randbits(64), template)
            problem = await self._executor.run(owner, job)
            exercise = Exercise(
                id=generate_id(), kind=kind, problem=problem, marks=None, score=None
            )
            await self._store.write(partial(save_exercise, owner, exercise), *writes)
        return exercise

    async def create_attempt(self, owner: str, assignment: Item) -> Exercise:
        """The assignment's limit on attempts applies instead of the quota."""
        kind = cast("ExerciseKind", assignment.target)
        problem = await self._executor.run(
            owner, partial(generate_problem, kind, secrets.randbits(64))
        )
        exercise = Exercise(
            id=generate_id(),
            kind=kind,
            problem=problem,
            marks=None,
            score=None,
            assignment=assignment.id,
        )
        await self._store.write(
            partial(save_exercise, owner, exercise),
            partial(save_work, assignment, owner, exercise.id),
        )
        return exercise

    async def get_or_raise(self, id: str, user_id: str, access: Access) -> Exercise:
        match await self._store.load_exercise(id):
            case owner, exercise if can_access(user_id, owner, access):
                return exercise
        raise NotFoundError("exercise")

    async def list_by_owner(self, owner: str) -> list[ExerciseListItem]:
        """The newest first."""
        return [
            ExerciseListItem(id=exercise.id, kind=exercise.kind, score=exercise.score)
            for exercise in reversed(await self._store.list_exercises(owner))
        ]

    async def submit_answers(self, id: str, owner: str, answers: Answers) -> Exercise:
        received_time = get_timestamp()
        async with self._owner_locks[owner]:
            exercise = await self.get_or_raise(id, owner, "write")
            if exercise.marks is not None:
                raise ConflictError("handed-in")
            job = partial(grade_answers, exercise.problem, answers)
            exercise.marks = marks = await self._executor.run(owner, job)
            correct_count = sum(mark.verdict in ("right", "follows") for mark in marks)
            exercise.score = score = correct_count / len(marks)
            writes = [partial(save_exercise, owner, exercise)]
            if exercise.assignment:
                writes.append(
                    partial(save_submission, exercise.assignment, owner, received_time, score, id)
                )
            await self._store.write(*writes)
        return exercise

    async def create_network(self, id: str, user_id: str, is_draft: bool = False) -> NetworkSession:
        exercise = await self.get_or_raise(id, user_id, "read")
        if exercise.marks is None:
            raise ConflictError("not-handed-in")
        return await self._networks.create(user_id, build_network_spec(exercise.problem), is_draft)

    async def generate_worksheets(
        self, user_id: str, kind: ExerciseKind, count: int, seed: int
    ) -> list[Worksheet]:
        job = partial(generate_worksheets, kind, count, seed)
        return await self._executor.run(user_id, job, SECONDS_PER_WORKSHEET * count)


def localize_marks(exercise: Exercise, language: str) -> Exercise:
    for mark in exercise.marks or ():
        mark.message = mark.mistake and format_message(f"mistake-{mark.mistake}", language)
    return exercise
