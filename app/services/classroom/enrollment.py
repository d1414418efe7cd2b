"""Merges an uploaded roster into a class."""

from collections import Counter
from dataclasses import replace
from functools import partial

from app import limits
from app.domain.costs import estimate_upload_seconds
from app.domain.ownership import TEACHER
from app.errors import TooLargeError
from app.jobs.executor import JobExecutor
from app.jobs.rosters import RosterEntry, read_roster
from app.schemas.classes import RosterList, RosterStudent, RosterUpdate, StudentSummary
from app.services.roster import Roster, assign_roster_id, create_student, normalize_name
from app.services.tables import ENCODINGS
from app.storage.classes import Classroom, ClassStore, Student
from engine.errors import InputError


class EnrollmentService:
    def __init__(self, executor: JobExecutor, store: ClassStore, roster: Roster) -> None:
        self._executor, self._store, self._roster = executor, store, roster

    def build_list(self, classroom: Classroom) -> RosterList:
        students = self._roster.list_students(classroom)
        return RosterList(students=[self._add_token(item) for item in students if item.roster_id])

    async def import_roster(self, classroom: Classroom, file: bytes, language: str) -> RosterUpdate:
        """Nobody is removed, and nothing changes if a row is invalid."""
        if len(file) > limits.ROSTER_BYTES:
            raise TooLargeError("file-size", limit=limits.ROSTER_BYTES // 2**20)
        job = partial(read_roster, file, ENCODINGS[language], language)
        entries, id_column = await self._executor.run(TEACHER, job, estimate_upload_seconds(file))
        old_students = {student.id: student for student in self._roster.list_students(classroom)}
        await self._require_no_shifted_ids(entries, list(old_students.values()))
        students = await self._roster.update_students(
            classroom.code, partial(match_entries, classroom.code, entries)
        )
        listed_ids = {student.id for student in students}
        return RosterUpdate(
            students=[self._add_token(student) for student in students],
            id_column=id_column,
            added=len(listed_ids - old_students.keys()),
            linked=[
                old.name
                for id, old in old_students.items()
                if id in listed_ids and not old.roster_id
            ],
            renamed=[
                f"{old.name} → {student.name}"
                for student in students
                if (old := old_students.get(student.id))
                and old.roster_id
                and old.name != student.name
            ],
            absent=[
                summarize_student(old)
                for id, old in old_students.items()
                if old.roster_id and id not in listed_ids
            ],
        )

    async def _require_no_shifted_ids(
        self, entries: list[RosterEntry], students: list[Student]
    ) -> None:
        """Names that have moved against the ids, as after a sort of one column, would swap work."""
        by_id = {student.roster_id: student for student in students}
        changed_entries = [
            entry
            for entry in entries
            if entry.student_id not in by_id
            or normalize_name(by_id[entry.student_id].name) != normalize_name(entry.name)
        ]
        new_ids = {normalize_name(entry.name): entry.student_id for entry in changed_entries}
        for row, id, name in changed_entries:
            old = by_id.get(id)
            new_id = new_ids.get(normalize_name(old.name)) if old else None
            if old and new_id and await self._store.has_work(old.id):
                raise InputError(
                    ("file",),
                    "roster-shifted",
                    row=str(row),
                    id=id,
                    name=name,
                    owner=old.name,
                    other=new_id,
                )

    def _add_token(self, student: Student) -> RosterStudent:
        token = self._roster.derive_link_token(student)
        return RosterStudent(**dict(summarize_student(student)), token=token)


def summarize_student(student: Student) -> StudentSummary:
    return StudentSummary(id=student.id, name=student.name, student_id=student.roster_id)


def match_entries(code: str, entries: list[RosterEntry], students: list[Student]) -> list[Student]:
    """A student for each entry: by id, else by a name that only this entry has, else a new one."""
    listed_ids = {entry.student_id for entry in entries}
    name_counts = Counter(normalize_name(entry.name) for entry in entries)
    by_id = {student.roster_id: student for student in students}
    unnumbered = {
        normalize_name(student.name): student for student in students if not student.roster_id
    }
    unlisted = {
        _get_loose_key(student.roster_id, student.name): student
        for student in students
        if student.roster_id and student.roster_id not in listed_ids
    }
    matches = []
    for _, roster_id, name in entries:
        student = by_id.get(roster_id) or unlisted.pop(_get_loose_key(roster_id, name), None)
        if student is None:
            is_unique = name_counts[normalize_name(name)] == 1
            joined_student = unnumbered.get(normalize_name(name)) if is_unique else None
            student = assign_roster_id(joined_student or create_student(code, name), roster_id)
        elif len(roster_id) > len(student.roster_id or ""):
            student = replace(student, roster_id=roster_id)
        matches.append(replace(student, name=name))
    return matches


def _get_loose_key(roster_id: str, name: str) -> tuple[str, str]:
    """Equal before and after a spreadsheet program has dropped the id's leading zeros."""
    return roster_id.lstrip("0").casefold(), normalize_name(name)
