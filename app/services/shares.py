"""Shared copies. Each is stored as a network whose owner has the share prefix."""

import asyncio
import secrets
from collections import defaultdict

from app.domain.experiment import generate_id
from app.domain.ownership import SHARE_PREFIX
from app.errors import NotFoundError
from app.services.history import HistoryService
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession

SHARE_ID_BYTES = 16  # The id is a share's only protection, so it must not be guessable.


class ShareService:
    def __init__(self, registry: SessionRegistry, history: HistoryService) -> None:
        self._registry, self._history = registry, history
        self._owner_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def create(self, session: NetworkSession, step: int | None) -> NetworkSession:
        """Returns the owner's existing share if one has the same content."""
        source = await self._history.get_at_step(session, step)
        share = source.copy(secrets.token_urlsafe(SHARE_ID_BYTES), SHARE_PREFIX + source.owner)
        async with self._owner_locks[share.owner]:
            return await self._history.find_identical(share) or await self._registry.create(share)

    async def get_or_raise(self, id: str) -> NetworkSession:
        session = await self._registry.load(id)
        if session is None or not session.experiment.owner.startswith(SHARE_PREFIX):
            raise NotFoundError("share")
        return session

    async def copy(self, id: str, owner: str, is_draft: bool) -> NetworkSession:
        shared_experiment = (await self.get_or_raise(id)).experiment
        return await self._registry.create(
            shared_experiment.copy(generate_id(), owner), is_draft=is_draft
        )

    async def delete(self, id: str, user_id: str) -> None:
        session = await self._registry.get_owned_or_raise(id, SHARE_PREFIX + user_id)
        await self._registry.delete(session)
