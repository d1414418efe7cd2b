"""Trains sweeps in the background, within their owners' share of the workers."""

import asyncio
import logging
import math
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from cachetools import LRUCache
from pydantic import BaseModel

from app import limits
from app.domain import costs
from app.domain.experiment import Experiment, generate_id
from app.domain.ownership import Access, can_access
from app.errors import AppError, ConflictError, NotFoundError, StorageError
from app.jobs.executor import JobExecutor
from app.jobs.inspection import serialize_response
from app.jobs.slices import SliceInput, apply_slice, train_epochs
from app.jobs.sweeps.cells import list_cells, plan_sweep
from app.jobs.sweeps.report import (
    RunProgress,
    SweepProgress,
    build_report,
    select_losses,
    select_plotted_rows,
)
from app.jobs.validation import require_index
from app.schemas.data import Source
from app.schemas.sweeps import SweepListItem, SweepRequest, SweepStatus
from app.services.history import append_to_name
from app.services.quotas import QuotaService
from app.services.rate_policy import RatePolicy
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession
from app.storage.clock import get_timestamp
from app.storage.sweeps import StoredSweep, SweepStore
from engine.data.dataset import Dataset

CACHE_BYTES = 128 * 2**20
MAX_GROUP_EPOCH_SECONDS = 0.02
# Each member has a fixed cost in each slice, which in a large group leaves no time for epochs.
MAX_GROUP_SIZE = 4
MIN_SAVE_INTERVAL_SECONDS = 5
SAVE_INTERVAL_PER_DURATION = 20

logger = logging.getLogger("glassnet")


@dataclass(eq=False)
class Sweep:
    owner: str
    settings_hash: str
    item: SweepListItem
    source: Source | None
    data: Dataset
    members: list[Experiment]
    stopped: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def nbytes(self) -> int:
        member_bytes = (
            member.timeline.nbytes + 2 * member.run.nbytes + 2_000 for member in self.members
        )
        datasets = {self.data, *(member.data for member in self.members)}
        return sum(member_bytes) + sum(data.nbytes for data in datasets)

    def count_remaining_epochs(self, member: Experiment) -> int:
        if member.diverged or self.has_stopped_early(member):
            return 0
        return self.item.request.epochs - member.run.epoch

    def has_stopped_early(self, member: Experiment) -> bool:
        """Derived from the member's curve, so that it survives a restart."""
        rule, epoch = member.run.training.early_stopping, member.run.epoch
        if rule is None or epoch == self.item.request.epochs:
            return False
        return epoch - member.timeline.find_best_epoch().epoch >= rule.epochs_without_improvement


class SweepService:
    """A sweep is stored when it starts, every few seconds, and when it stops. After a crash it is
    paused at the last of these. An owner has at most one running sweep.
    """

    def __init__(
        self,
        executor: JobExecutor,
        store: SweepStore,
        registry: SessionRegistry,
        quotas: QuotaService,
        rate_policy: RatePolicy,
    ) -> None:
        self._executor, self._store, self._registry = executor, store, registry
        self._quotas, self._rate_policy = quotas, rate_policy
        self._cache: LRUCache[str, Sweep] = LRUCache(CACHE_BYTES, _get_cache_size)
        self._running_by_owner: dict[str, tuple[Sweep, asyncio.Task[None]]] = {}
        self._owner_locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def close(self) -> None:
        await self.pause_all(set(self._running_by_owner))

    async def create(self, base: Experiment, request: SweepRequest) -> Sweep:
        owner = base.owner
        run_count = min(len(list_cells(request)) * request.seeds, limits.SWEEP_RUNS)
        async with self._owner_locks[owner]:
            self._require_none_running(owner)
            size_ratio = max(1, max(request.vary.samples or [0]) / len(base.data))
            source, data, states = await self._executor.run(
                owner,
                partial(plan_sweep, base.context, request),
                size_ratio * costs.estimate_sweep_start_seconds(base.run, base.data, run_count),
            )
            max_parameter_count = max(len(state.context.run.parameters) for state in states)
            self._quotas.require_parameter_count(owner, max_parameter_count)
            members = [Experiment.create("", owner, base.name, state) for state in states]
            if data.key == base.data.key:  # A worker returns a copy, which would double the memory.
                members = [
                    replace(member, data=base.data) if member.data is data else member
                    for member in members
                ]
                data = base.data
            item = SweepListItem(
                id=generate_id(),
                status="paused",
                created=get_timestamp(),
                network=base.id,
                name=base.name,
                widths=base.run.network.widths,
                request=request,
            )
            sweep = Sweep(owner, base.compute_settings_hash(), item, source, data, members)
            curve_bytes = len(members) * request.epochs * members[0].timeline.curve.nbytes
            await self._quotas.require_space(owner, sweep.nbytes + curve_bytes)
            await self._save(sweep)
            self._start_task(sweep)
        return sweep

    async def get_or_raise(self, id: str, user_id: str, access: Access) -> Sweep:
        sweep = self._get_if_loaded(id)
        if sweep is None and (stored_sweep := await self._store.load(id)):
            sweep = self._cache[id] = self._get_if_loaded(id) or Sweep(*stored_sweep)
        if sweep is None or not can_access(user_id, sweep.owner, access):
            raise NotFoundError("sweep")
        return sweep

    async def list_by_owner(self, owner: str, network: Experiment | None) -> list[SweepListItem]:
        """`is_current` marks the sweeps of the settings of `network`."""
        expected_hash, items = network and network.compute_settings_hash(), []
        for settings_hash, stored_item in await self._store.list_by_owner(owner):
            sweep = self._get_if_loaded(stored_item.id)
            item = sweep.item if sweep else stored_item
            items.append(item.model_copy(update={"is_current": settings_hash == expected_hash}))
        return items

    async def resume(self, id: str, owner: str) -> Sweep:
        async with self._owner_locks[owner]:
            sweep = await self.get_or_raise(id, owner, "write")
            if sweep.item.status == "paused":
                self._require_none_running(owner)
                self._start_task(sweep)
        return sweep

    async def cancel(self, id: str, owner: str) -> Sweep:
        async with self._owner_locks[owner]:
            sweep = await self.get_or_raise(id, owner, "write")
            if sweep.item.status in ("running", "paused"):
                await self._stop(sweep, "cancelled")
        return sweep

    async def pause_all(self, owners: set[str]) -> None:
        for owner in owners & self._running_by_owner.keys():
            async with self._owner_locks[owner]:
                if owner in self._running_by_owner:
                    await self._stop(self._running_by_owner[owner][0], "paused")

    async def delete(self, id: str, owner: str) -> None:
        """Does not load the sweep, so that a damaged one can be deleted."""
        async with self._owner_locks[owner]:
            if all(item.id != id for _, item in await self._store.list_by_owner(owner)):
                raise NotFoundError("sweep")
            await self._store.delete(id)
            if sweep := self._get_if_loaded(id):
                self._unload(sweep)

    def unload_owners(self, owners: set[str]) -> None:
        """For `owners` that have been deleted from the store."""
        running_sweeps = [sweep for sweep, _ in self._running_by_owner.values()]
        for sweep in [*self._cache.values(), *running_sweeps]:
            if sweep.owner in owners:
                self._unload(sweep)

    async def build_report(
        self, sweep: Sweep, wait: bool = False, is_admitted: bool = False
    ) -> str:
        """Returns JSON. With `wait`, first waits for a running sweep to stop, up to a timeout."""
        if wait and sweep.item.status == "running":
            with suppress(TimeoutError):
                await asyncio.wait_for(sweep.stopped.wait(), limits.STEP_SECONDS)
        members, request = sweep.members, sweep.item.request
        remaining_epoch_count = sum(map(sweep.count_remaining_epochs, members))
        datasets = {member.data.key: member.data for member in members}
        data_indices = {key: index for index, key in enumerate(datasets)}
        runs = [
            RunProgress(
                member.current_snapshot,
                data_indices[member.data.key],
                select_losses(member.timeline.curve, member.data),
                sweep.has_stopped_early(member),
            )
            for member in members
        ]
        fraction = 1 - remaining_epoch_count / (request.epochs * len(members))
        rows = [select_plotted_rows(data) for data in datasets.values()]
        progress = SweepProgress(
            sweep.item.model_copy(), fraction, sweep.source, sweep.data, rows, runs
        )
        job = partial(build_report, progress)
        seconds = costs.SECONDS_PER_REPORTED_RUN * len(members)
        return await self._executor.run(
            sweep.owner, partial(serialize_response, job), seconds, is_admitted=is_admitted
        )

    async def copy_run(self, id: str, run_index: int, user_id: str) -> NetworkSession:
        sweep = await self.get_or_raise(id, user_id, "read")
        require_index(run_index, len(sweep.members), ("path", "number"))
        experiment = sweep.members[run_index].copy(generate_id(), user_id)
        name = _create_run_name(sweep, run_index)
        return await self._registry.create(replace(experiment, name=name))

    def _get_if_loaded(self, id: str) -> Sweep | None:
        running_sweeps = (
            sweep for sweep, _ in self._running_by_owner.values() if sweep.item.id == id
        )
        return next(running_sweeps, None) or self._cache.get(id)

    def _require_none_running(self, owner: str) -> None:
        if owner in self._running_by_owner:
            raise ConflictError("sweep-under-way")

    def _start_task(self, sweep: Sweep) -> None:
        sweep.item.status = "running"
        sweep.stopped.clear()
        self._running_by_owner[sweep.owner] = sweep, asyncio.create_task(self._train(sweep))

    def _cancel_task(self, sweep: Sweep) -> None:
        running_sweep, task = self._running_by_owner.get(sweep.owner, (None, None))
        if running_sweep is sweep and task:
            del self._running_by_owner[sweep.owner]
            if task is not asyncio.current_task():
                task.cancel()

    def _unload(self, sweep: Sweep) -> None:
        self._cancel_task(sweep)
        self._cache.pop(sweep.item.id, None)
        sweep.item.status = "cancelled"
        sweep.stopped.set()

    async def _stop(self, sweep: Sweep, status: SweepStatus) -> None:
        """Succeeds even if the save fails, since the stored sweep can still be resumed."""
        self._cancel_task(sweep)
        sweep.item.status, self._cache[sweep.item.id] = status, sweep
        with suppress(StorageError, NotFoundError):
            await self._save(sweep)
        sweep.stopped.set()

    async def _save(self, sweep: Sweep) -> None:
        item, members = sweep.item.model_copy(), list(sweep.members)
        if item.status == "running":
            item.status = "paused"
        await self._store.save(
            StoredSweep(sweep.owner, sweep.settings_hash, item, sweep.source, sweep.data, members)
        )

    async def _save_periodically(self, sweep: Sweep) -> None:
        interval_seconds: float = MIN_SAVE_INTERVAL_SECONDS
        while True:
            await asyncio.sleep(interval_seconds)
            start_time = time.monotonic()
            async with self._owner_locks[sweep.owner]:  # So that no save follows a deletion.
                if sweep.item.status != "running":
                    return
                with suppress(StorageError, NotFoundError):
                    await self._save(sweep)
            duration_seconds = time.monotonic() - start_time
            interval_seconds = max(
                MIN_SAVE_INTERVAL_SECONDS, SAVE_INTERVAL_PER_DURATION * duration_seconds
            )

    async def _train(self, sweep: Sweep) -> None:
        """Each job trains a group of members, so that small runs share a round trip to a worker."""
        indices, worker_count = range(len(sweep.members)), self._executor.worker_count
        epoch_seconds = _estimate_epoch_seconds(sweep, indices)
        group_count = max(
            worker_count,
            math.ceil(epoch_seconds / MAX_GROUP_EPOCH_SECONDS),
            math.ceil(len(indices) / MAX_GROUP_SIZE),
        )
        semaphore = asyncio.Semaphore(min(worker_count, limits.STUDENT_JOBS // 2))
        status: SweepStatus = "done"
        save_task = asyncio.create_task(self._save_periodically(sweep))
        try:
            async with asyncio.TaskGroup() as tasks:
                for start in indices[:group_count]:
                    group = indices[start::group_count]  # Neighbouring members have similar costs.
                    tasks.create_task(self._train_group(sweep, group, semaphore))
        except* AppError:
            status = "failed"
        except* Exception:
            logger.exception("Sweep %s failed", sweep.item.id)
            status = "failed"
        finally:
            save_task.cancel()
        async with self._owner_locks[sweep.owner]:
            await self._stop(sweep, status)

    async def _train_group(self, sweep: Sweep, group: range, semaphore: asyncio.Semaphore) -> None:
        members = sweep.members
        slice_seconds = self._rate_policy.get_sweep_slice_seconds()
        epoch_seconds = _estimate_epoch_seconds(sweep, group)
        while active_indices := [
            index for index in group if sweep.count_remaining_epochs(members[index])
        ]:
            remaining_epoch_count = min(
                sweep.count_remaining_epochs(members[index]) for index in active_indices
            )
            epoch_count = min(max(1, int(slice_seconds / epoch_seconds)), remaining_epoch_count)
            inputs = [_create_slice_input(members[index]) for index in active_indices]
            async with semaphore:
                results = await self._executor.run(
                    sweep.owner,
                    partial(train_epochs, inputs, epoch_count),
                    epoch_seconds * epoch_count,
                    is_admitted=True,
                )
            if sweep.item.status != "running":  # Cancellation reaches this task an iteration later.
                return
            epoch_seconds = max(1e-5, sum(result.seconds for result in results) / epoch_count)
            for index, result in zip(active_indices, results, strict=True):
                trained_member = apply_slice(members[index], result)
                # Only the first checkpoint is kept, to bound memory. A copied run replays from it.
                timeline = replace(
                    trained_member.timeline, checkpoints=trained_member.timeline.checkpoints[:1]
                )
                members[index] = replace(trained_member, timeline=timeline)


def _create_slice_input(member: Experiment) -> SliceInput:
    best = member.find_best_epoch() if member.run.training.early_stopping else None
    return SliceInput(member.run, member.data, best)


def _estimate_epoch_seconds(sweep: Sweep, indices: range) -> float:
    members = (sweep.members[index] for index in indices)
    return sum(costs.estimate_epoch_seconds(member.run, member.data) for member in members)


def _get_cache_size(sweep: Sweep) -> int:
    return min(CACHE_BYTES, sweep.nbytes + 8_000 * len(sweep.members))


def _create_run_name(sweep: Sweep, run_index: int) -> str:
    """Such as "Moons · learning_rate=0.1, seed=2". It replaces an earlier sweep's suffix."""
    member, request = sweep.members[run_index], sweep.item.request
    settings = list_cells(request)[run_index // request.seeds] | {"seed": member.run.seed}
    suffix = ", ".join(f"{name}={_format_setting(value)}" for name, value in settings.items())
    return append_to_name(re.sub(r"(?:^| · )[^·]+, seed=\d+$", "", member.name), suffix)


def _format_setting(value: object) -> str:
    if isinstance(value, BaseModel):
        return " ".join(map(_format_setting, value.model_dump().values()))
    return "none" if value is None else str(value).removesuffix(".0")
