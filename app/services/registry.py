"""Holds the one session of each network in use, and writes its changes to the store."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Self
from weakref import WeakValueDictionary

from cachetools import TTLCache

from app.domain.experiment import Experiment
from app.domain.ownership import Access, can_access
from app.errors import ForbiddenError, NotFoundError, StorageError
from app.services.quotas import QuotaService
from app.services.session import NetworkSession
from app.storage.database import Write
from app.storage.experiments import ExperimentChange, ExperimentStore, delete_network
from engine.arrays import Array

MIN_FLUSH_INTERVAL_SECONDS = 2.0
FLUSH_INTERVAL_PER_DURATION = 10
FLUSH_BATCH_SIZE = 16
CACHE_BYTES = 64 * 2**20
CACHE_SECONDS = 300


class SessionRegistry:
    """An edit is stored before it is visible. Training progress is visible first, and is flushed
    by a background task.
    """

    def __init__(self, store: ExperimentStore, quotas: QuotaService) -> None:
        self._store, self._quotas = store, quotas
        # A session stays here while anything refers to it, so a network never has two.
        self._sessions: WeakValueDictionary[str, NetworkSession] = WeakValueDictionary()
        self._cache: TTLCache[str, NetworkSession] = TTLCache(
            CACHE_BYTES, CACHE_SECONDS, getsizeof=_get_cache_size
        )
        self._dirty_sessions: set[NetworkSession] = set()
        self._has_dirty_sessions = asyncio.Event()
        self._write_lock = asyncio.Lock()

    async def __aenter__(self) -> Self:
        self._flush_task = asyncio.create_task(self._flush_periodically())
        return self

    async def __aexit__(self, *_: object) -> None:
        async with self._write_lock:
            self._flush_task.cancel()
        await self.flush_all()

    def get_if_loaded(self, id: str) -> NetworkSession | None:
        return self._sessions.get(id)

    async def load(self, id: str) -> NetworkSession | None:
        """Checks no access rule."""
        session = self._sessions.get(id)
        if session is None and (stored := await self._store.load(id)):
            session = self._sessions.setdefault(id, NetworkSession(stored, stored))
        if session is None or session.is_deleted:
            return None
        self._cache[id] = session
        return session

    async def get_or_raise(self, id: str, user_id: str, access: Access) -> NetworkSession:
        """Raises ForbiddenError only if `user_id` may read the network, and so knows of it."""
        session = await self.load(id)
        if session is None or not can_access(user_id, session.experiment.owner, "read"):
            raise NotFoundError("network")
        session.record_access()
        if not can_access(user_id, session.experiment.owner, access):
            raise ForbiddenError("students-network")
        return session

    async def get_owned_or_raise(self, id: str, owner: str) -> NetworkSession:
        """For a network that a request names indirectly, where any other owner's is not found."""
        try:
            return await self.get_or_raise(id, owner, "write")
        except ForbiddenError:
            raise NotFoundError("network") from None

    async def create(
        self, experiment: Experiment, *writes: Write, is_draft: bool = False
    ) -> NetworkSession:
        """`writes` are in the same transaction. A draft is not stored until its first change."""
        session = NetworkSession(experiment, stored=None)
        self._quotas.require_parameter_count(experiment.owner, len(experiment.run.parameters))
        if not is_draft:
            await self.commit(session, experiment, None, *writes)
        return self._register(session)

    async def commit(
        self,
        session: NetworkSession,
        experiment: Experiment,
        preserved_fork: Experiment | None = None,
        *writes: Write,
    ) -> None:
        """Store `experiment`, then make it visible. The caller holds the session's lock.

        `preserved_fork` holds the run that this change replaces. It and `writes` are in
        the same transaction.
        """
        async with self._write_lock:
            if session.is_deleted:
                raise NotFoundError("network")
            await self._require_quotas(session, experiment, preserved_fork)
            changes: list[ExperimentChange] = [(None, preserved_fork)] if preserved_fork else []
            if experiment.generation > session.experiment.generation:
                changes += [(session.stored, session.experiment), (session.experiment, experiment)]
            else:
                changes.append((session.stored, experiment))
            await self._store.save(changes, *writes)
            session.set_committed(experiment)
            self._dirty_sessions.discard(session)

    async def replace_network(
        self,
        old_session: NetworkSession,
        new_experiment: Experiment,
        preserved_fork: Experiment | None,
        *writes: Write,
    ) -> NetworkSession:
        """Atomically delete `old_session`, store the other two networks, and run `writes`."""
        self._quotas.require_parameter_count(
            new_experiment.owner, len(new_experiment.run.parameters)
        )
        async with self._write_lock:
            changes: list[ExperimentChange] = [(None, new_experiment)]
            if preserved_fork:
                await self._quotas.require_count(
                    new_experiment.owner, "networks", is_preserved=True
                )
                await self._quotas.require_space(new_experiment.owner, new_experiment.nbytes)
                changes.insert(0, (None, preserved_fork))
            await self._store.save(
                changes, partial(delete_network, id=old_session.experiment.id), *writes
            )
            self._unregister(old_session)
        return self._register(NetworkSession(new_experiment, new_experiment))

    def record_progress(
        self, session: NetworkSession, experiment: Experiment, keyframes: Array | None = None
    ) -> None:
        if not session.is_deleted:
            session.set_progress(experiment, keyframes)
            self._dirty_sessions.add(session)
            self._has_dirty_sessions.set()

    def discard_progress(self, session: NetworkSession) -> None:
        session.revert_to_stored()
        self._dirty_sessions.discard(session)

    async def try_flush(self, session: NetworkSession) -> bool:
        """False if the write fails, in which case the progress stays in memory and is retried."""
        with suppress(StorageError):
            if session in self._dirty_sessions:
                await self.commit(session, session.experiment)
        return session not in self._dirty_sessions

    async def flush_all(self) -> None:
        """Each batch shares one fsync, and edits can take the write lock between batches."""
        pending_sessions = list(self._dirty_sessions)
        for start in range(0, len(pending_sessions), FLUSH_BATCH_SIZE):
            async with self._write_lock:
                batch = self._dirty_sessions.intersection(
                    pending_sessions[start : start + FLUSH_BATCH_SIZE]
                )
                experiments = {session: session.experiment for session in batch}
                await self._store.save(
                    [(session.stored, experiments[session]) for session in batch]
                )
                for session, experiment in experiments.items():
                    session.mark_stored(experiment)
                    if session.experiment is experiment:
                        self._dirty_sessions.discard(session)
        if not self._dirty_sessions:
            self._has_dirty_sessions.clear()

    async def delete(self, session: NetworkSession) -> None:
        async with self._write_lock:
            await self._store.delete(session.experiment.id)
            self._unregister(session)

    async def delete_networks(self, delete_from_store: Callable[[], Awaitable[set[str]]]) -> None:
        """Stores all progress, blocks writes while `delete_from_store` runs, and drops its ids."""
        await self.flush_all()
        async with self._write_lock:
            for id in await delete_from_store():
                if session := self._sessions.get(id):
                    self._unregister(session)

    async def delete_owners(self, delete_from_store: Callable[[], Awaitable[set[str]]]) -> set[str]:
        """Blocks writes while `delete_from_store` runs, then drops the owners that it returns."""
        async with self._write_lock:
            owners = await delete_from_store()
            for session in list(self._sessions.values()):
                if session.experiment.owner in owners:
                    self._unregister(session)
        return owners

    def _register(self, session: NetworkSession) -> NetworkSession:
        self._sessions[session.experiment.id] = self._cache[session.experiment.id] = session
        return session

    def _unregister(self, session: NetworkSession) -> None:
        session.mark_deleted()
        self._dirty_sessions.discard(session)
        self._cache.pop(session.experiment.id, None)
        self._sessions.pop(session.experiment.id, None)

    async def _require_quotas(
        self, session: NetworkSession, new_experiment: Experiment, preserved_fork: Experiment | None
    ) -> None:
        old_experiment, is_new = session.experiment, session.stored is None
        if added_count := is_new + (preserved_fork is not None):
            await self._quotas.require_count(
                new_experiment.owner, "networks", added_count, bool(preserved_fork)
            )
        added_bytes = preserved_fork.nbytes - preserved_fork.data.nbytes if preserved_fork else 0
        if is_new or new_experiment.generation > old_experiment.generation:
            self._quotas.require_parameter_count(
                new_experiment.owner, len(new_experiment.run.parameters)
            )
            is_data_stored = not is_new and new_experiment.data.key == old_experiment.data.key
            added_bytes += new_experiment.nbytes - is_data_stored * new_experiment.data.nbytes
        elif new_experiment.timeline.edits is not old_experiment.timeline.edits:
            added_bytes += max(0, new_experiment.timeline.nbytes - old_experiment.timeline.nbytes)
        if added_bytes:
            await self._quotas.require_space(new_experiment.owner, added_bytes)

    async def _flush_periodically(self) -> None:
        interval_seconds = MIN_FLUSH_INTERVAL_SECONDS
        while True:
            await self._has_dirty_sessions.wait()
            await asyncio.sleep(interval_seconds)
            start_time = time.monotonic()
            with suppress(StorageError):  # The database logs it, and the next flush retries.
                await self.flush_all()
            duration_seconds = time.monotonic() - start_time
            interval_seconds = max(
                MIN_FLUSH_INTERVAL_SECONDS, FLUSH_INTERVAL_PER_DURATION * duration_seconds
            )


def _get_cache_size(session: NetworkSession) -> int:
    return min(CACHE_BYTES, 2**15 + session.experiment.nbytes)
