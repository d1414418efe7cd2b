"""Counts stored rows and bytes, for the quotas."""

from typing import Literal

from app.domain.ownership import SHARE_PREFIX
from app.storage.database import SIZE_QUERY, Database

CountedTable = Literal["networks", "tables"]

_ACCOUNT_BYTES_QUERY = """
    WITH own AS (SELECT id FROM networks WHERE owner IN (?1, ?2))
    SELECT (SELECT total(length(value)) FROM parts WHERE network IN own)
        + (SELECT total(length(value)) FROM datasets
           WHERE key IN (SELECT dataset FROM generations WHERE network IN own))
        + (SELECT total(length(content)) FROM blobs WHERE key IN (
           SELECT file FROM tables WHERE owner = ?1
           UNION SELECT value FROM tables WHERE owner = ?1))
        + (SELECT total(length(value)) FROM sweeps WHERE owner = ?1)
"""


class UsageStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def count_rows(self, table: CountedTable, owner: str | None) -> int:
        """Counts every owner's rows if `owner` is None."""
        query = f"SELECT count(*) FROM {table}"  # noqa: S608 - `table` is one of two constants
        if owner is None:
            return await self._query_integer(query)
        return await self._query_integer(f"{query} WHERE owner = ?", owner)

    async def get_account_bytes(self, user_id: str) -> int:
        return await self._query_integer(_ACCOUNT_BYTES_QUERY, user_id, SHARE_PREFIX + user_id)

    async def get_total_bytes(self) -> int:
        return await self._query_integer(SIZE_QUERY)

    async def _query_integer(self, query: str, *values: object) -> int:
        return int((await self._database.execute(query, *values))[0][0])
