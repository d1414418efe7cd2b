"""`SessionRegistry`, on a real store whose calls a test can block or fail."""

import asyncio
import gc
from contextlib import closing
from dataclasses import replace
from unittest.mock import create_autospec

import pytest

from app.domain.experiment import Experiment
from app.domain.ownership import SHARE_PREFIX, TEACHER
from app.errors import ForbiddenError, NotFoundError, QuotaExceededError, StorageError
from app.jobs.building import build_initial_state
from app.schemas.networks import NetworkSpec
from app.services import registry as registry_module
from app.services.quotas import QuotaService
from app.services.registry import FLUSH_BATCH_SIZE, SessionRegistry
from app.storage.database import Database
from app.storage.experiments import ExperimentStore
from tests.support.event_loop import run_ready_callbacks, start_tasks

INITIAL_STATE = build_initial_state(NetworkSpec(data={"samples": 20}))


class ControlledStore(ExperimentStore):
    """Calls complete only while `is_running` is set. Writes fail while `is_failing` is true."""

    def __init__(self, database):
        super().__init__(database)
        self.is_running, self.is_failing, self.save_sizes = asyncio.Event(), False, []
        self.is_running.set()

    async def load(self, id, generation=None):
        await self.is_running.wait()
        return await super().load(id, generation)

    async def save(self, changes, *writes):
        await self._start_write()
        await super().save(changes, *writes)
        self.save_sizes.append(len(changes))

    async def delete(self, id):
        await self._start_write()
        await super().delete(id)

    async def _start_write(self):
        await self.is_running.wait()
        if self.is_failing:
            raise StorageError("storage", cause="disk full")


@pytest.fixture
def store(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield ControlledStore(database)


@pytest.fixture
def quotas():
    return create_autospec(QuotaService, instance=True)


@pytest.fixture
def registry(store, quotas):
    return SessionRegistry(store, quotas)


def create_experiment(id="id", owner=TEACHER):
    return Experiment.create(id, owner, "original", INITIAL_STATE)


def record_step(registry, session, step):
    experiment = session.experiment
    registry.record_progress(session, replace(experiment, run=replace(experiment.run, step=step)))


async def load_stored_step(store, id="id"):
    return (await store.load(id)).run.step


async def test_concurrent_loads_return_one_session(registry, store):
    await store.save([(None, create_experiment())])
    store.is_running.clear()
    tasks = await start_tasks(registry.load("id"), registry.load("id"))
    store.is_running.set()
    first, second = await asyncio.gather(*tasks)
    assert first is second is registry.get_if_loaded("id")
    assert await registry.load("unknown") is None


async def test_session_evicted_from_the_cache_lives_while_referenced(store, quotas, monkeypatch):
    monkeypatch.setattr(registry_module, "CACHE_BYTES", 1)
    registry = SessionRegistry(store, quotas)
    referenced = await registry.create(create_experiment("referenced"))
    record_step(registry, await registry.create(create_experiment("dirty")), 5)
    for id in ("unreferenced", "newest"):
        await registry.create(create_experiment(id))
    gc.collect()
    assert registry.get_if_loaded("unreferenced") is None
    assert await registry.load("referenced") is referenced
    assert (await registry.load("dirty")).experiment.run.step == 5


async def test_draft_is_stored_and_counted_only_on_its_first_commit(registry, store, quotas):
    session = await registry.create(create_experiment(), is_draft=True)
    assert (await registry.load("id"), await store.load("id")) == (session, None)
    quotas.require_count.assert_not_called()
    for name in ("first", "second"):
        await registry.commit(session, replace(session.experiment, name=name))
        assert (await store.load("id")).name == name
    quotas.require_count.assert_called_once()


async def test_commit_is_visible_only_after_it_is_stored(registry, store):
    session = await registry.create(create_experiment())
    store.is_running.clear()
    (task,) = await start_tasks(registry.commit(session, replace(session.experiment, name="new")))
    assert session.experiment.name == "original"
    store.is_running.set()
    await task
    assert (session.experiment.name, session.stored) == ("new", session.experiment)


@pytest.mark.parametrize("failure", ["store", "quota", "extra write"])
async def test_failed_commit_changes_nothing(registry, store, quotas, failure):
    def write(_):
        if failure == "extra write":
            raise StorageError("storage", cause="disk full")

    session = await registry.create(create_experiment())
    record_step(registry, session, 5)
    expected = session.experiment, session.stored, session.revision
    store.is_failing = failure == "store"
    if failure == "quota":
        quotas.require_count.side_effect = QuotaExceededError("quota-total")
    edited, preserved = replace(session.experiment, name="new"), create_experiment("preserved")
    with pytest.raises((StorageError, QuotaExceededError)):
        await registry.commit(session, edited, preserved, write)

    assert (session.experiment, session.stored, session.revision) == expected
    assert ((await store.load("id")).name, await store.load("preserved")) == ("original", None)
    store.is_failing = False
    await registry.flush_all()
    assert await load_stored_step(store) == 5


async def test_failed_create_registers_no_session(registry, store):
    store.is_failing = True
    with pytest.raises(StorageError):
        await registry.create(create_experiment())
    assert await registry.load("id") is None


async def test_progress_is_visible_at_once_and_flushed_in_batches(registry, store):
    ids = [str(index) for index in range(FLUSH_BATCH_SIZE + 1)]
    sessions = [await registry.create(create_experiment(id)) for id in ids]
    for session in sessions:
        record_step(registry, session, 5)
    assert (sessions[0].experiment.run.step, await load_stored_step(store, "0")) == (5, 0)
    store.save_sizes.clear()
    for _ in range(2):
        await registry.flush_all()
    assert store.save_sizes == [FLUSH_BATCH_SIZE, 1]
    assert {await load_stored_step(store, id) for id in ids} == {5}


async def test_progress_recorded_during_a_flush_is_stored_by_the_next(registry, store):
    session = await registry.create(create_experiment())
    record_step(registry, session, 5)
    store.is_running.clear()
    (task,) = await start_tasks(registry.flush_all())
    record_step(registry, session, 9)
    store.is_running.set()
    await task
    assert (session.experiment.run.step, await load_stored_step(store)) == (9, 5)
    await registry.flush_all()
    assert await load_stored_step(store) == 9


async def test_failed_flush_keeps_the_progress_for_a_retry(registry, store):
    session = await registry.create(create_experiment())
    record_step(registry, session, 5)
    store.is_failing = True
    assert not await registry.try_flush(session)
    store.is_failing = False
    assert await registry.try_flush(session)
    assert await load_stored_step(store) == 5


async def test_discarded_progress_reverts_to_the_stored_step(registry, store):
    session = await registry.create(create_experiment())
    record_step(registry, session, 5)
    registry.discard_progress(session)
    await registry.flush_all()
    assert (session.experiment.run.step, await load_stored_step(store)) == (0, 0)


async def test_background_flush_retries_after_a_failure(registry, store, monkeypatch):
    monkeypatch.setattr(registry_module, "MIN_FLUSH_INTERVAL_SECONDS", 0)
    monkeypatch.setattr(registry_module, "FLUSH_INTERVAL_PER_DURATION", 0)
    async with registry:
        record_step(registry, await registry.create(create_experiment()), 5)
        for is_failing, expected_step in [(True, 0), (False, 5)]:
            store.is_failing = is_failing
            await run_ready_callbacks()
            assert await load_stored_step(store) == expected_step


async def test_exit_flushes_the_progress(registry, store):
    async with registry:
        record_step(registry, await registry.create(create_experiment()), 5)
    assert await load_stored_step(store) == 5


async def test_deleted_session_cannot_be_written_back(registry, store):
    session = await registry.create(create_experiment())
    record_step(registry, session, 5)
    await registry.delete(session)
    record_step(registry, session, 9)
    await registry.flush_all()
    with pytest.raises(NotFoundError):
        await registry.commit(session, replace(session.experiment, name="new"))
    with pytest.raises(NotFoundError):
        async with session.lock():
            pass
    assert (await registry.load("id"), await store.load("id")) == (None, None)


async def test_failed_delete_keeps_the_session(registry, store):
    session = await registry.create(create_experiment())
    store.is_failing = True
    with pytest.raises(StorageError):
        await registry.delete(session)
    assert await registry.load("id") is session


async def test_deleting_owners_drops_only_their_sessions(registry):
    async def delete_from_store():
        return {"removed"}

    removed, remaining = [
        await registry.create(create_experiment(owner, owner), is_draft=True)
        for owner in ("removed", "remaining")
    ]
    await registry.delete_owners(delete_from_store)
    assert (removed.is_deleted, await registry.load("removed")) == (True, None)
    assert await registry.load("remaining") is remaining


@pytest.mark.parametrize(
    ("owner", "user_id", "read_error", "write_error"),
    [
        ("student", "student", None, None),
        ("student", "other", NotFoundError, NotFoundError),
        ("student", TEACHER, None, ForbiddenError),
        (TEACHER, "student", NotFoundError, NotFoundError),
        (f"{SHARE_PREFIX}student", "student", NotFoundError, NotFoundError),
        (f"{SHARE_PREFIX}student", TEACHER, NotFoundError, NotFoundError),
    ],
)
async def test_owner_reads_and_writes_and_the_teacher_only_reads(
    registry, owner, user_id, read_error, write_error
):
    session = await registry.create(create_experiment(owner=owner), is_draft=True)
    results = await asyncio.gather(
        registry.get_or_raise("id", user_id, "read"),
        registry.get_or_raise("id", user_id, "write"),
        registry.get_owned_or_raise("id", user_id),
        return_exceptions=True,
    )
    errors = [None if result is session else type(result) for result in results]
    assert errors == [read_error, write_error, write_error and NotFoundError]
