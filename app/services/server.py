"""The server's health and its catalogue."""

import asyncio

from app.domain.ownership import TEACHER
from app.errors import StorageError, UnavailableError
from app.jobs.catalogue import build_catalogue
from app.jobs.executor import JobExecutor
from app.schemas.server import Catalogue
from app.storage.database import Database


class ServerService:
    def __init__(self, executor: JobExecutor, database: Database) -> None:
        self._executor, self._database = executor, database
        self._catalogue: Catalogue | None = None
        self._catalogue_lock = asyncio.Lock()

    async def check_health(self) -> None:
        """Raise UnavailableError unless jobs can run and the database can be written."""
        await self._executor.check_health()
        try:
            await self._database.require_writable()
        except StorageError as error:
            raise UnavailableError(error.reason, **error.values) from None

    async def get_catalogue(self) -> Catalogue:
        """Built once, so that anonymous requests cannot queue jobs."""
        async with self._catalogue_lock:
            if self._catalogue is None:
                self._catalogue = await self._executor.run(TEACHER, build_catalogue)
            return self._catalogue
