"""Maps a token to a user id."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from app.domain.ownership import TEACHER
from app.errors import StorageError, UnauthorizedError
from app.services.roster import Roster
from app.storage.database import Database

TOKEN_POLL_SECONDS = 1


class Authenticator:
    def __init__(self, teacher_token: str | None, roster: Roster) -> None:
        """With no `teacher_token`, as in local mode, any caller but a student is the teacher."""
        self._teacher_token, self._roster = teacher_token, roster

    def authenticate(self, token: str | None) -> str:
        if token and (student := self._roster.find_student_by_token(token)):
            if self._roster.classes[student.code].state == "closed":
                raise UnauthorizedError("class-closed")
            return student.id
        expected_token = self._teacher_token
        if expected_token is None or secrets.compare_digest(
            (token or "").encode(), expected_token.encode()
        ):
            return TEACHER
        raise UnauthorizedError("token")

    async def poll_teacher_token(self, database: Database, on_change: Callable[[], None]) -> None:
        """`glassnet replace-token` changes the stored token from another process."""
        while True:
            await asyncio.sleep(TOKEN_POLL_SECONDS)
            with suppress(StorageError):
                token = await database.load_teacher_token()
                if token and token != self._teacher_token:
                    self._teacher_token = token
                    on_change()
