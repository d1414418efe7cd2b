"""Creates challenges, trains and scores their entries, and ranks the results."""

import math
from functools import partial

from cachetools import LRUCache

from app.domain import costs
from app.domain.experiment import Experiment, RunSnapshot, generate_id
from app.domain.inbox import Item
from app.domain.ownership import HANDOUT_PREFIX, TEACHER
from app.errors import ConflictError, ForbiddenError, NotFoundError
from app.jobs.building import build_on_dataset
from app.jobs.challenges import (
    compute_entry_score,
    create_entry_run,
    evaluate_entry,
    split_challenge_data,
)
from app.jobs.datasets import get_table_id
from app.jobs.executor import JobExecutor
from app.jobs.export.spreadsheets import format_csv
from app.jobs.leak_detection import reveals_hidden_rows
from app.jobs.tables.rows import list_input_columns
from app.schemas.challenges import (
    Challenge,
    ChallengeCreate,
    ChallengeEntry,
    ChallengeRules,
    EntryResult,
)
from app.schemas.networks import NetworkSpec
from app.schemas.tables import TableSummary
from app.services.classroom.publishing import Publisher
from app.services.networks import NetworkService
from app.services.registry import SessionRegistry
from app.services.replay import get_final_result, replay_run
from app.services.roster import Roster
from app.services.session import NetworkSession
from app.services.tables import TableService
from app.storage.challenges import ChallengeStore, StoredChallenge, StoredEntry, save_challenge
from app.storage.classes import Classroom
from app.storage.clock import get_timestamp
from app.storage.database import Write
from app.storage.inbox import InboxStore, save_opened, save_submission
from app.storage.tables import TableStore
from engine.data.dataset import Dataset
from engine.errors import InputError
from engine.training.run import Run

CACHE_SIZE = 8
CSV_HEADER = "name", "entry", "accuracy", "mean_squared_error", "parameters", "settings"


class ChallengeService:
    def __init__(
        self,
        executor: JobExecutor,
        store: ChallengeStore,
        table_store: TableStore,
        roster: Roster,
        registry: SessionRegistry,
        networks: NetworkService,
        tables: TableService,
        inbox_store: InboxStore,
        publisher: Publisher,
    ) -> None:
        self._executor, self._store, self._table_store = executor, store, table_store
        self._roster, self._registry, self._networks = roster, registry, networks
        self._tables, self._inbox_store, self._publisher = tables, inbox_store, publisher
        self._cache: LRUCache[str, StoredChallenge] = LRUCache(CACHE_SIZE)
        self._students_with_pending_entry: set[str] = set()

    async def create(self, classroom: Classroom, request: ChallengeCreate) -> Challenge:
        table = await self._tables.load_encoded(get_table_id(request.data), TEACHER)
        job = partial(split_challenge_data, request.data, table)
        splits = await self._executor.run(TEACHER, job, costs.estimate_preprocessing_seconds(table))
        rules = ChallengeRules(**request.model_dump(exclude={"data"}))
        challenge = StoredChallenge(generate_id(), classroom.code, rules, *splits)
        if table:
            await self._require_no_prior_leak(classroom, challenge)
        id = challenge.id
        item = Item(id, classroom.code, get_timestamp(), "challenge", rules.title, "challenge", id)
        await self._publisher.publish(item, partial(save_challenge, challenge))
        return await self.build_summary(challenge, TEACHER)

    async def get_or_raise(self, id: str, user_id: str) -> StoredChallenge:
        challenge = self._cache.get(id) or await self._store.load(id)
        student = self._roster.students.get(user_id)
        visible_codes = self._roster.classes if user_id == TEACHER else [student and student.code]
        if challenge is None or challenge.code not in visible_codes:
            raise NotFoundError("challenge")
        if student and all(item.withdrawn for item in await self._list_items(challenge)):
            raise NotFoundError("withdrawn")
        self._cache[id] = challenge
        return challenge

    async def list_by_class(self, classroom: Classroom) -> list[Challenge]:
        return [
            await self.build_summary(await self.get_or_raise(id, TEACHER), TEACHER)
            for id in await self._store.list_ids(classroom.code)
        ]

    async def delete(self, challenge: StoredChallenge) -> None:
        if (assignment := await self.find_assignment(challenge)) and not assignment.withdrawn:
            raise ConflictError("challenge-assigned", title=assignment.title)
        await self._store.delete(challenge.id)
        self._cache.pop(challenge.id, None)

    async def find_assignment(self, challenge: StoredChallenge) -> Item | None:
        items = await self._list_items(challenge)
        return next((item for item in items if item.kind == "assignment"), None)

    async def convert_entries(self, challenge: StoredChallenge, assignment: Item) -> list[Write]:
        """The writes that make the existing entries submissions to a new `assignment`."""
        entries = await self._store.list_entries(challenge.id)
        return [_build_submission_write(challenge, assignment, entry) for entry in entries]

    async def require_no_leak(self, classroom: Classroom, handout: TableSummary | Dataset) -> None:
        """Raise ConflictError if `handout` contains the hidden rows of a challenge."""
        for id in await self._store.list_ids(classroom.code):
            challenge = await self.get_or_raise(id, TEACHER)
            if await self._contains_hidden_rows(handout, challenge):
                raise ConflictError("handout-reveals-challenge", title=challenge.rules.title)

    async def create_practice_network(
        self, challenge: StoredChallenge, owner: str, spec: NetworkSpec | None = None
    ) -> NetworkSession:
        job = partial(build_on_dataset, None, challenge.public, spec or NetworkSpec())
        state = await self._executor.run(owner, job)
        return await self._registry.create(
            Experiment.create(
                generate_id(), owner, spec.name if spec else challenge.rules.title, state
            )
        )

    async def submit_entry(
        self, challenge: StoredChallenge, user_id: str, entry: ChallengeEntry
    ) -> EntryResult:
        if user_id == TEACHER:
            raise ForbiddenError("students-only")
        if user_id in self._students_with_pending_entry:
            raise ConflictError("entry-under-way")
        self._students_with_pending_entry.add(user_id)
        received_time = get_timestamp()  # The training time must not make an entry late.
        try:
            entries = await self._store.list_entries(challenge.id)
            entry_count = sum(stored_entry.student_id == user_id for stored_entry in entries)
            if entry_count >= await self._get_entry_limit(challenge, user_id):
                raise ConflictError("entries-used", limit=entry_count)
            result = await self._score_entry(challenge, user_id, entry, entry_count + 1)
            stored_entry = StoredEntry(user_id, entry.model_dump_json(), result, received_time)
            assignment = await self.find_assignment(challenge)
            writes = (
                [_build_submission_write(challenge, assignment, stored_entry)] if assignment else []
            )
            writes.append(partial(save_opened, challenge.id, user_id))
            await self._store.add_entry(challenge.id, stored_entry, *writes)
        finally:
            self._students_with_pending_entry.discard(user_id)
        return result

    async def build_summary(self, challenge: StoredChallenge, user_id: str) -> Challenge:
        entries = await self._list_entries(challenge)
        entry_counts = {entry.student_id: entry.result.entries for entry in entries}
        best_results: dict[str, EntryResult] = {}
        for student_id, _, result, _ in sorted(entries, key=_get_rank_key):
            result_with_count = result.model_copy(update={"entries": entry_counts[student_id]})
            best_results.setdefault(student_id, result_with_count)
        data = challenge.public
        return Challenge(
            **dict(challenge.rules)
            | {"max_entries": await self._get_entry_limit(challenge, user_id)},
            id=challenge.id,
            classifies=challenge.hidden.classes > 0,
            inputs=data.inputs,
            outputs=data.y.shape[1],
            features=list(data.features),
            columns=[] if data.features else [column.name for column in list_input_columns(data)],
            target=data.preprocessor.target.name if data.preprocessor else None,
            hidden_samples=len(challenge.hidden),
            leaderboard=list(best_results.values()),
            own=[entry.result for entry in entries if entry.student_id == user_id],
        )

    async def export_results(self, challenge: StoredChallenge) -> bytes:
        """Every entry as CSV, the best first."""
        entries = sorted(await self._list_entries(challenge), key=_get_rank_key)
        rows = [
            (
                result.name,
                result.entries,
                result.accuracy,
                result.error,
                result.parameters,
                settings,
            )
            for _, settings, result, _ in entries
        ]
        return format_csv([CSV_HEADER, *rows])

    async def _list_entries(self, challenge: StoredChallenge) -> list[StoredEntry]:
        """With each student's current name."""
        entries = await self._store.list_entries(challenge.id)
        for entry in entries:
            entry.result.name = self._roster.get_student_name(entry.student_id)
        return entries

    async def _list_items(self, challenge: StoredChallenge) -> list[Item]:
        items = await self._inbox_store.list_items(challenge.code)
        return [
            item for item in items if (item.content, item.target) == ("challenge", challenge.id)
        ]

    async def _get_entry_limit(self, challenge: StoredChallenge, user_id: str) -> int:
        """An assignment's limit replaces the challenge's own."""
        if assignment := await self.find_assignment(challenge):
            return (await self._inbox_store.load_receipt(assignment, user_id)).attempt_limit
        return challenge.rules.max_entries

    async def _require_no_prior_leak(
        self, classroom: Classroom, challenge: StoredChallenge
    ) -> None:
        """Checks the handouts and the students' own tables for the hidden rows of `challenge`."""
        handout_owner = HANDOUT_PREFIX + classroom.code
        student_ids = [student.id for student in self._roster.list_students(classroom)]
        accessible_contents: list[TableSummary | Dataset] = [
            await self._tables.get_or_raise(item.id, owner, "write")
            for owner in (handout_owner, *student_ids)
            for item in await self._tables.list_by_owner(owner)
        ]
        for network in await self._networks.list_by_owner(handout_owner):
            session = await self._registry.get_owned_or_raise(network.id, handout_owner)
            accessible_contents.append(session.experiment.data)
        for content in accessible_contents:
            if await self._contains_hidden_rows(content, challenge):
                raise InputError(("data", "table"), "challenge-table-known")

    async def _contains_hidden_rows(
        self, content: TableSummary | Dataset, challenge: StoredChallenge
    ) -> bool:
        if not (preprocessor := challenge.public.preprocessor):
            return False
        input_names = {column.name for column in preprocessor.inputs}
        rows: Dataset | bytes
        if isinstance(content, Dataset):
            rows = content
        elif any(column.name in input_names for column in content.columns):
            rows = await self._table_store.load_encoded(content.id)
        else:
            return False
        job = partial(reveals_hidden_rows, challenge.public, challenge.hidden, rows)
        return await self._executor.run(TEACHER, job)

    async def _score_entry(
        self, challenge: StoredChallenge, student_id: str, entry: ChallengeEntry, entry_number: int
    ) -> EntryResult:
        name = self._roster.get_student_name(student_id)
        create_run = partial(create_entry_run, challenge.rules, challenge.public, entry)
        run = await self._executor.run(student_id, create_run)
        accuracy = error = None
        if snapshot := await self._train_entry(challenge, student_id, run):
            evaluate = partial(evaluate_entry, snapshot.run, challenge.hidden)
            accuracy, error = await self._executor.run(student_id, evaluate)
        return EntryResult(
            name=name,
            accuracy=accuracy,
            error=error,
            parameters=len(run.parameters),
            widths=run.network.widths,
            entries=entry_number,
        )

    async def _train_entry(
        self, challenge: StoredChallenge, student_id: str, run: Run
    ) -> RunSnapshot | None:
        """None if the run diverges."""
        results = replay_run(
            self._executor,
            student_id,
            run,
            challenge.public,
            challenge.rules.steps,
            costs.CostModel(),
            estimated_slice_seconds=costs.LONG_SLICE_SECONDS,
        )
        try:
            return await get_final_result(results)
        except InputError:
            return None


def _build_submission_write(
    challenge: StoredChallenge, assignment: Item, entry: StoredEntry
) -> Write:
    score = compute_entry_score(entry.result, challenge.hidden)
    return partial(
        save_submission, assignment.id, entry.student_id, entry.created, score, entry.settings_json
    )


def _get_rank_key(entry: StoredEntry) -> tuple[float, float]:
    result = entry.result
    return -(result.accuracy or 0), math.inf if result.error is None else result.error
