"""The gradebook, and the pages on which the teacher inspects a submission."""

import json
from collections.abc import Awaitable, Callable
from urllib.parse import urlencode

from app import limits
from app.domain.ownership import TEACHER
from app.errors import NotFoundError
from app.i18n import format_message
from app.jobs.challenges import build_entry_spec
from app.jobs.export.gradebook import export_gradebook
from app.schemas.challenges import ChallengeEntry
from app.schemas.inbox import GradebookFormat, WorkLink
from app.schemas.training import StepRequest
from app.services.classroom.challenges import ChallengeService
from app.services.lessons.exercises import ExerciseService
from app.services.lessons.repository import LessonRepository
from app.services.roster import Roster
from app.services.training import TrainingService
from app.storage.classes import Classroom
from app.storage.inbox import InboxStore, StoredSubmission
from app.storage.progress import ProgressStore, StepProgress

DisconnectionCheck = Callable[[], Awaitable[bool]]


class GradingService:
    def __init__(
        self,
        store: InboxStore,
        progress_store: ProgressStore,
        roster: Roster,
        training: TrainingService,
        challenges: ChallengeService,
        lesson_files: LessonRepository,
        exercises: ExerciseService,
    ) -> None:
        self._store, self._progress_store, self._roster = store, progress_store, roster
        self._training, self._challenges = training, challenges
        self._lesson_files, self._exercises = lesson_files, exercises

    async def export_gradebook(
        self, classroom: Classroom, format: GradebookFormat, language: str
    ) -> bytes:
        items = reversed(await self._store.list_items(classroom.code))
        assignments = [item for item in items if item.kind == "assignment" and not item.withdrawn]
        students = self._roster.list_students(classroom)
        columns = await self._store.load_best_scores(
            assignments, [student.id for student in students]
        )
        rows = [
            (student.roster_id, student.name, [column[index] for column in columns])
            for index, student in enumerate(students)
        ]
        return export_gradebook([item.title for item in assignments], rows, format, language)

    async def open_submission(
        self, id: str, language: str, is_disconnected: DisconnectionCheck
    ) -> list[WorkLink]:
        submission = await self._store.load_submission(id)
        if submission is None:
            raise NotFoundError("submission")
        if submission.item.content == "lesson":
            return await self._list_step_networks(submission, language)
        title = format_message("submission-network", language)
        if submission.item.content == "challenge":
            return [
                _link_to_microscope(title, await self._replay_entry(submission, is_disconnected))
            ]
        session = await self._exercises.create_network(submission.work, TEACHER, is_draft=True)
        return [
            _link_to_microscope(title, session.experiment.id),
            WorkLink(
                title=format_message("submission-answers", language),
                address=f"lessons?{urlencode({'exercise': submission.work})}",
            ),
        ]

    async def _list_step_networks(
        self, submission: StoredSubmission, language: str
    ) -> list[WorkLink]:
        """The student's own networks, as they are now."""
        lesson_id, done_steps = submission.item.target, json.loads(submission.work)
        progress = await self._progress_store.load_progress(submission.student_id)
        return [
            _link_to_microscope(step.get_text(language).title, network_id)
            for step in (await self._lesson_files.get_or_raise(lesson_id)).steps
            if step.id in done_steps
            and (network_id := progress.get((lesson_id, step.id), StepProgress()).network)
        ]

    async def _replay_entry(
        self, submission: StoredSubmission, is_disconnected: DisconnectionCheck
    ) -> str:
        """Trains the entry again, as a network of the teacher's, and returns its id."""
        challenge = await self._challenges.get_or_raise(submission.item.target, TEACHER)
        spec = build_entry_spec(ChallengeEntry.model_validate_json(submission.work))
        name = f"{self._roster.get_student_name(submission.student_id)} · {submission.item.title}"
        spec.name = name[: limits.NAME_LENGTH]
        session = await self._challenges.create_practice_network(challenge, TEACHER, spec)
        await self._training.step(
            session, StepRequest(steps=challenge.rules.steps), is_disconnected
        )
        return session.experiment.id


def _link_to_microscope(title: str, network_id: str) -> WorkLink:
    query = urlencode({"network": network_id, "show": "a", "stage": "z-1", "layout": "full"})
    return WorkLink(title=title, address=f"./?{query}")
