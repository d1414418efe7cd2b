"""Creates, lists, edits and deletes networks."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.domain import costs
from app.domain.experiment import Experiment, InitialState, generate_id
from app.errors import ConflictError, StorageError
from app.jobs import building, editing
from app.jobs.datasets import get_table_id
from app.jobs.executor import JobExecutor
from app.jobs.inspection import read_weights
from app.jobs.onnx_import.jobs import build_from_onnx, summarize_onnx
from app.schemas.networks import NetworkListItem, NetworkPatch, NetworkSpec, WeightEdit, Weights
from app.schemas.onnx_files import OnnxFile, OnnxImport, OnnxSummary
from app.schemas.raw_body import RawBody
from app.services.connections import ConnectionRegistry
from app.services.history import HistoryService
from app.services.inspection import InspectionService
from app.services.registry import SessionRegistry
from app.services.session import NetworkSession
from app.services.summaries import build_list_item
from app.services.tables import TableService
from app.services.training import TrainingService
from app.storage.database import Write
from app.storage.experiments import ExperimentStore


class NetworkService:
    def __init__(
        self,
        executor: JobExecutor,
        registry: SessionRegistry,
        store: ExperimentStore,
        history: HistoryService,
        training: TrainingService,
        inspection: InspectionService,
        tables: TableService,
        connections: ConnectionRegistry,
    ) -> None:
        self._executor, self._registry, self._store = executor, registry, store
        self._history, self._training, self._inspection = history, training, inspection
        self._tables, self._connections = tables, connections

    async def create(self, owner: str, spec: NetworkSpec, is_draft: bool = False) -> NetworkSession:
        table = await self._tables.load_encoded(get_table_id(spec.data), owner)
        job = partial(building.build_initial_state, spec, table)
        state = await self._executor.run(owner, job, costs.estimate_preprocessing_seconds(table))
        return await self._register(owner, building.BuiltNetwork(spec.name, state), is_draft)

    async def create_from_body(
        self, owner: str, body: RawBody[NetworkSpec], is_draft: bool = False
    ) -> NetworkSession:
        seconds = costs.estimate_json_seconds(len(body.content))
        return await self._build(owner, partial(building.build_from_body, body), seconds, is_draft)

    async def create_from_onnx(self, owner: str, body: RawBody[OnnxImport]) -> NetworkSession:
        seconds = costs.estimate_upload_seconds(body.content)
        return await self._build(owner, partial(build_from_onnx, body), seconds, is_draft=False)

    async def summarize_onnx(self, owner: str, body: RawBody[OnnxFile]) -> OnnxSummary:
        seconds = costs.estimate_upload_seconds(body.content)
        return await self._executor.run(owner, partial(summarize_onnx, body), seconds)

    async def get_readable(self, id: str, user_id: str) -> NetworkSession:
        return await self._registry.get_or_raise(id, user_id, "read")

    async def get_writable(self, id: str, user_id: str) -> NetworkSession:
        """Also makes it the user's current network, and prioritises the user's jobs.

        A command waits for the network's queued slice, and then for its own job.
        """
        session = await self._registry.get_or_raise(id, user_id, "write")
        self._executor.prioritize(user_id)
        self._connections.set_last_network_id(user_id, id)
        return session

    async def find_current(self, owner: str) -> NetworkSession | None:
        """The network that `owner` last viewed or changed."""
        with suppress(StorageError):  # One damaged network must not prevent signing in.
            last_id = self._connections.get_last_network_id(owner)
            if last_id and (session := await self._registry.load(last_id)):
                return session
            for item in (await self._store.find_current({owner: None})).values():
                self._connections.set_last_network_id(owner, item.id)
                return await self._registry.load(item.id)
        return None

    async def list_by_owner(self, owner: str, limit: int | None = None) -> list[NetworkListItem]:
        items = await self._store.list_by_owner(owner, limit)
        return [build_list_item(item, self._registry.get_if_loaded(item.id)) for item in items]

    async def update(self, session: NetworkSession, changes: NetworkPatch) -> None:
        name = changes.name if "name" in changes.model_fields_set else None
        async with session.lock() as old_experiment:
            table_id = editing.find_patch_table_id(old_experiment.source, changes)
            table = await self._tables.load_encoded(table_id, old_experiment.owner)
            seconds = costs.estimate_edit_seconds(old_experiment.run, old_experiment.data)
            if table:
                seconds = costs.estimate_preprocessing_seconds(table)
            job = partial(editing.apply_patch, old_experiment.context, changes, table)
            await self._commit_edit(
                session, await self._executor.run(old_experiment.owner, job, seconds), name
            )

    async def set_one_weight(self, session: NetworkSession, edit: WeightEdit) -> None:
        async with session.lock() as old_experiment:
            job = partial(editing.set_one_weight, old_experiment.context, edit)
            seconds = costs.estimate_edit_seconds(old_experiment.run, old_experiment.data)
            await self._commit_edit(
                session, await self._executor.run(old_experiment.owner, job, seconds)
            )

    async def set_weights(self, session: NetworkSession, weights: Weights) -> str:
        """Returns the new weights as JSON, built before the commit so that no error follows it."""
        async with session.lock() as old_experiment:
            job = partial(editing.set_weights, old_experiment.context, weights)
            seconds = costs.estimate_edit_seconds(old_experiment.run, old_experiment.data)
            result = await self._executor.run(old_experiment.owner, job, seconds)
            edited_experiment = replace(
                old_experiment, run=result.edit.apply_to(old_experiment.run)
            )
            response = await self._inspection.read(edited_experiment, read_weights)
            await self._commit_edit(session, result)
        return response

    async def reset(self, session: NetworkSession) -> None:
        async with session.lock() as old_experiment:
            if (
                old_experiment.latest_snapshot.run.step
                or old_experiment.timeline.edits
                or old_experiment.diverged
            ):
                job = partial(
                    building.reset_run,
                    old_experiment.context,
                    old_experiment.timeline.first_parameters,
                )
                await self._commit_edit(
                    session, await self._executor.run(old_experiment.owner, job)
                )
            self._training.stop(session, "edited")

    async def rewind(self, session: NetworkSession, step: int) -> None:
        async with session.lock():
            await self._registry.commit(session, await self._history.get_at_step(session, step))
            self._training.stop(session, "edited")

    async def undo(self, session: NetworkSession) -> None:
        async with session.lock() as current_experiment:
            previous_experiment = None
            if current_experiment.undo_depth:
                previous_experiment = await self._store.load(
                    current_experiment.id, current_experiment.generation - 1
                )
            if previous_experiment is None:
                raise ConflictError("nothing-to-undo")
            previous_experiment = replace(
                previous_experiment, undo_depth=current_experiment.undo_depth - 1
            )
            fork = await self._history.preserve_as_fork(current_experiment)
            await self._registry.commit(session, previous_experiment, fork)
            self._training.stop(session, "edited")

    async def replace_network(
        self, old_session: NetworkSession, new_experiment: Experiment, *writes: Write
    ) -> NetworkSession:
        """Delete `old_session`, preserving its run as a fork, and create `new_experiment`."""
        async with old_session.lock() as experiment:
            fork = await self._history.preserve_as_fork(experiment)
            session = await self._registry.replace_network(
                old_session, new_experiment, fork, *writes
            )
            self._training.stop(old_session)
        return session

    async def delete(self, id: str, user_id: str) -> None:
        try:
            session = await self._registry.get_or_raise(id, user_id, "write")
        except StorageError:  # A damaged network cannot be loaded, but its owner can delete it.
            if await self._store.get_owner(id) != user_id:
                raise
            return await self._store.delete(id)
        async with session.lock():
            await self._registry.delete(session)
            self._training.stop(session)

    async def _build(
        self,
        owner: str,
        job: Callable[[bytes | None], building.BuiltNetwork | building.TableReference],
        seconds: float,
        is_draft: bool,
    ) -> NetworkSession:
        result = await self._executor.run(owner, partial(job, None), seconds)
        while isinstance(result, building.TableReference):
            table = await self._tables.load_encoded(result.id, owner)
            seconds = costs.estimate_preprocessing_seconds(table)
            result = await self._executor.run(owner, partial(job, table), seconds)
        return await self._register(owner, result, is_draft)

    async def _register(
        self, owner: str, network: building.BuiltNetwork, is_draft: bool
    ) -> NetworkSession:
        experiment = Experiment.create(generate_id(), owner, *network)
        session = await self._registry.create(experiment, is_draft=is_draft)
        if not is_draft:
            self._connections.set_last_network_id(owner, experiment.id)
        return session

    async def _commit_edit(
        self,
        session: NetworkSession,
        result: editing.EditResult | InitialState,
        name: str | None = None,
    ) -> None:
        old_experiment = new_experiment = session.experiment
        fork = None
        if isinstance(result, InitialState):
            new_experiment, fork = (
                old_experiment.with_restart(result),
                await self._history.preserve_as_fork(old_experiment),
            )
        elif result.edit.changed:
            current_experiment, fork = await self._history.detach_future(old_experiment)
            new_experiment = current_experiment.with_edit(*result)
        await self._registry.commit(
            session, new_experiment if name is None else replace(new_experiment, name=name), fork
        )
        if new_experiment is not old_experiment:
            session.mark_edited()
