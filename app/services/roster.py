"""Classes, students and tokens. All are held in memory, since every request is authenticated."""

import asyncio
import base64
import hashlib
import hmac
import secrets
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from app import limits
from app.domain.ownership import HANDOUT_PREFIX, SHARE_PREFIX
from app.errors import ConflictError, NotFoundError
from app.schemas.classes import ClassCreate, ClassPatch
from app.storage.classes import Classroom, ClassStore, Student

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Without the confusable 0, O, 1, I and L.
CODE_LENGTH = 6
MAX_TOKENS_PER_STUDENT = 5


class Roster:
    def __init__(self, store: ClassStore) -> None:
        self._store = store
        self.classes: dict[str, Classroom] = {}
        self.students: dict[str, Student] = {}
        self._student_ids_by_token_hash: dict[str, str] = {}
        self._student_ids_by_link_hash: dict[str, str] = {}
        self._students_by_class: defaultdict[str, dict[str, Student]] = defaultdict(dict)
        self._link_key = ""
        self._write_lock = asyncio.Lock()

    async def load(self) -> None:
        classes, students, self._student_ids_by_token_hash = await self._store.load_all()
        self.classes = {classroom.code: classroom for classroom in classes}
        self._link_key = await self._store.load_link_key()
        for student in students:
            self._index_student(student)

    def find_student_by_token(self, token: str) -> Student | None:
        token_hash = _hash_token(token)
        link_owner_id = self._student_ids_by_link_hash.get(token_hash, "")
        return self.students.get(self._student_ids_by_token_hash.get(token_hash, link_owner_id))

    def derive_link_token(self, student: Student) -> str:
        """Derived, and not random, so that the same card can be printed again."""
        message = f"{student.code} {student.link_nonce}"
        digest = hmac.digest(self._link_key.encode(), message.encode(), "sha256")
        return base64.urlsafe_b64encode(digest[:24]).decode()

    def get_student_name(self, student_id: str) -> str:
        return self.students[student_id].name if student_id in self.students else ""

    def get_class_or_raise(self, code: str) -> Classroom:
        """Ignores the case, character width and punctuation of `code`."""
        normalized_code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).upper()
        if normalized_code not in self.classes:
            raise NotFoundError("class")
        return self.classes[normalized_code]

    def get_student_or_raise(self, classroom: Classroom, student_id: str) -> Student:
        student = self.students.get(student_id)
        if student is None or student.code != classroom.code:
            raise NotFoundError("student")
        return student

    def list_students(self, classroom: Classroom) -> list[Student]:
        return list(self._students_by_class[classroom.code].values())

    async def create_class(self, request: ClassCreate) -> Classroom:
        async with self._write_lock:
            while (code := _generate_class_code()) in self.classes:
                pass
            key = secrets.token_urlsafe(9)
            return await self._save_class(
                Classroom(code, key, request.name, "open", request.capacity)
            )

    async def update_class(self, code: str, changes: ClassPatch) -> Classroom:
        async with self._write_lock:
            updates = changes.model_dump(exclude_none=True)
            return await self._save_class(replace(self.get_class_or_raise(code), **updates))

    async def add_student(self, code: str, name: str) -> str:
        """Returns the student's first token."""
        async with self._write_lock:
            classroom = self.get_class_or_raise(code)
            students = self.list_students(classroom)
            if classroom.state != "open":
                raise ConflictError(f"class-{classroom.state}")
            if len(students) >= classroom.capacity:
                raise ConflictError("class-full")
            if normalize_name(name) in {normalize_name(student.name) for student in students}:
                raise ConflictError("name-taken")
            return await self._issue_token(create_student(classroom.code, name))

    async def update_students(
        self, code: str, build_students: Callable[[list[Student]], list[Student]]
    ) -> list[Student]:
        """Saves the students that `build_students` makes of the current ones, and returns them.

        The capacity grows to fit them.
        """
        async with self._write_lock:
            classroom = self.get_class_or_raise(code)
            students = build_students(self.list_students(classroom))
            count = len({student.id for student in students}.union(self._students_by_class[code]))
            limits.require_at_most(limits.CLASS_SIZE, count, ("file",), "roster-size")
            classroom = replace(classroom, capacity=max(classroom.capacity, count))
            await self._store.save_students(classroom, students)
            self.classes[code] = classroom
            for student in students:
                self._index_student(student)
        return students

    async def set_roster_id(self, classroom: Classroom, student_id: str, roster_id: str) -> Student:
        """A student with no id yet takes over an unused entry that has `roster_id`."""
        async with self._write_lock:
            student = self.get_student_or_raise(classroom, student_id)
            if student.roster_id == roster_id:
                return student
            students = self.list_students(classroom)
            entry = next((other for other in students if other.roster_id == roster_id), None)
            if entry and (student.roster_id or await self._store.has_work(entry.id)):
                raise ConflictError("roster-id-taken", id=roster_id, name=entry.name)
            student = (
                replace(entry, id=student.id) if entry else assign_roster_id(student, roster_id)
            )
            await self._store.save_students(classroom, [student], entry.id if entry else None)
            if entry:
                self._unindex_student(entry)
            self._index_student(student)
        return student

    async def create_token(self, classroom: Classroom, student_id: str) -> str:
        """Past MAX_TOKENS_PER_STUDENT, the oldest token is revoked."""
        async with self._write_lock:
            return await self._issue_token(self.get_student_or_raise(classroom, student_id))

    async def revoke_tokens(self, classroom: Classroom, student_id: str) -> None:
        async with self._write_lock:
            student = self.get_student_or_raise(classroom, student_id)
            student = replace(student, link_nonce=_generate_link_nonce())
            await self._store.delete_tokens(student)
            self._index_student(student)
            self._drop_tokens({student_id})

    async def delete(self, classroom: Classroom, student_id: str | None) -> set[str]:
        """Delete a student, or the class if `student_id` is None. Returns the deleted owner ids."""
        async with self._write_lock:
            if student_id:
                students, code = [self.get_student_or_raise(classroom, student_id)], None
            else:
                students, code = self.list_students(classroom), classroom.code
            owners = {prefix + student.id for student in students for prefix in ("", SHARE_PREFIX)}
            if code:
                owners.add(HANDOUT_PREFIX + code)
            await self._store.delete_owners(list(owners), code)
            for student in students:
                self._unindex_student(student)
            self._drop_tokens(owners)
            self.classes.pop(code or "", None)
        return owners

    async def _save_class(self, classroom: Classroom) -> Classroom:
        await self._store.save_class(classroom)
        self.classes[classroom.code] = classroom
        return classroom

    async def _issue_token(self, student: Student) -> str:
        token, ids_by_hash = secrets.token_urlsafe(24), self._student_ids_by_token_hash
        hashes = [token_hash for token_hash, id in ids_by_hash.items() if id == student.id]
        revoked_hashes = hashes[: 1 - MAX_TOKENS_PER_STUDENT]
        await self._store.save_token(student, _hash_token(token), revoked_hashes)
        for token_hash in revoked_hashes:
            del ids_by_hash[token_hash]
        self._index_student(student)
        ids_by_hash[_hash_token(token)] = student.id
        return token

    def _index_student(self, student: Student) -> None:
        if old_student := self.students.get(student.id):
            self._drop_link(old_student)
        self.students[student.id] = self._students_by_class[student.code][student.id] = student
        if student.roster_id:
            self._student_ids_by_link_hash[_hash_token(self.derive_link_token(student))] = (
                student.id
            )

    def _unindex_student(self, student: Student) -> None:
        self._drop_link(student)
        del self.students[student.id], self._students_by_class[student.code][student.id]

    def _drop_link(self, student: Student) -> None:
        self._student_ids_by_link_hash.pop(_hash_token(self.derive_link_token(student)), None)

    def _drop_tokens(self, student_ids: set[str]) -> None:
        self._student_ids_by_token_hash = {
            token_hash: id
            for token_hash, id in self._student_ids_by_token_hash.items()
            if id not in student_ids
        }


def create_student(code: str, name: str) -> Student:
    return Student(f"s{secrets.token_hex(6)}", code, name)


def assign_roster_id(student: Student, roster_id: str) -> Student:
    link_nonce = student.link_nonce or _generate_link_nonce()
    return replace(student, roster_id=roster_id, link_nonce=link_nonce)


def _generate_link_nonce() -> int:
    """Random, so that no two links are equal, and a revoked one never becomes valid again."""
    return secrets.randbits(63)


def _generate_class_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def _hash_token(token: str) -> str:
    """A token is 192 random bits, so it needs neither a salt nor a slow hash."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def normalize_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
