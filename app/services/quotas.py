"""Limits on what each student, and all users together, may store. A quota deletes nothing."""

from cachetools import TTLCache

from app.config import Settings
from app.domain.ownership import SHARE_PREFIX, get_account, has_quotas
from app.errors import QuotaExceededError, UnauthorizedError
from app.services.roster import Roster
from app.storage.usage import CountedTable, UsageStore

SMALL_WRITE_BYTES = 100_000
SPACE_CHECK_TTL_SECONDS = 10


class QuotaService:
    """Each method raises QuotaExceededError. The teacher has no quotas."""

    def __init__(self, settings: Settings, usage: UsageStore, roster: Roster) -> None:
        self._settings, self._usage, self._roster = settings, usage, roster
        self._accounts_with_space: TTLCache[str, bool] = TTLCache(10_000, SPACE_CHECK_TTL_SECONDS)

    def require_parameter_count(self, owner: str, parameter_count: int) -> None:
        if has_quotas(owner):
            self.require_student_parameter_count(parameter_count)

    def require_student_parameter_count(self, parameter_count: int) -> None:
        limit = self._settings.student_parameters
        if parameter_count > limit:
            raise QuotaExceededError("quota-parameters", amount=parameter_count, limit=limit)

    async def require_count(
        self, owner: str, table: CountedTable, added_count: int = 1, is_preserved: bool = False
    ) -> None:
        """`is_preserved` selects the message for a network that preserves a replaced run."""
        if not has_quotas(owner):
            return
        limit = getattr(self._settings, f"student_{table}")
        if await self._usage.count_rows(table, owner) + added_count > limit:
            reason = "shares" if owner.startswith(SHARE_PREFIX) else table
            raise QuotaExceededError(f"quota-{'kept' if is_preserved else reason}", limit=limit)
        total_limit = getattr(self._settings, f"total_{table}")
        if await self._usage.count_rows(table, None) + added_count > total_limit:
            raise QuotaExceededError("quota-total")

    async def require_space(self, owner: str, added_bytes: int = 0) -> None:
        """Training grows a network slowly, so success is cached for small writes."""
        if not has_quotas(owner):
            return
        account, is_small = get_account(owner), added_bytes < SMALL_WRITE_BYTES
        if account not in self._roster.students:
            raise UnauthorizedError("token")
        if is_small and account in self._accounts_with_space:
            return
        self._accounts_with_space.pop(account, None)
        limit = self._settings.student_megabytes
        if await self._usage.get_account_bytes(account) + added_bytes > limit * 1e6:
            raise QuotaExceededError("quota-disk", limit=limit)
        await self.require_total_space(added_bytes)
        if is_small:
            self._accounts_with_space[account] = True

    async def require_total_space(self, added_bytes: int) -> None:
        if await self._usage.get_total_bytes() + added_bytes > self._settings.total_megabytes * 1e6:
            raise QuotaExceededError("quota-total")
