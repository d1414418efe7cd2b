"""What the API calls a network: a run with its data, its timeline and its owner, as one value."""

import hashlib
import secrets
from dataclasses import astuple, dataclass, replace
from typing import Any, NamedTuple, Self

from app.domain.edits import Edit
from app.domain.timeline import Timeline
from app.schemas.data import Source
from engine.arrays import Array
from engine.data.dataset import Dataset
from engine.nn.initializers import Initialization
from engine.training.early_stopping import BestEpoch
from engine.training.metrics import Metrics
from engine.training.run import Run

MAX_UNDO_DEPTH = 8
MAX_UNDO_BYTES = 64_000_000


def generate_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, eq=False)
class RunContext:
    """A run with its data. `source` is the request for the data, or None if it was x and y."""

    source: Source | None
    data: Dataset
    init: Initialization
    run: Run
    metrics: Metrics


class InitialState(NamedTuple):
    """The start of a new generation. Only an import has a `timeline`."""

    context: RunContext
    statistics: Array
    timeline: Timeline | None = None
    diverged: bool = False


class RunSnapshot(NamedTuple):
    """A run at one step of its timeline."""

    run: Run
    metrics: Metrics
    diverged: bool = False


class Origin(NamedTuple):
    """The network and the step from which a fork was made."""

    id: str
    step: int


@dataclass(frozen=True, eq=False)
class Experiment:
    """Each restart increments `generation`; the store keeps the `undo_depth` generations before it.

    After a rewind, `future` is the snapshot at the end of the timeline, which is later than `run`.
    """

    id: str
    owner: str
    name: str
    source: Source | None
    data: Dataset
    init: Initialization
    run: Run
    metrics: Metrics
    timeline: Timeline
    diverged: bool = False
    future: RunSnapshot | None = None
    origin: Origin | None = None
    generation: int = 0
    undo_depth: int = 0

    @classmethod
    def create(cls, id: str, owner: str, name: str, initial_state: InitialState) -> Self:
        context, statistics, timeline, diverged = initial_state
        timeline = timeline or Timeline.create(context.run, context.metrics, statistics)
        return cls(id, owner, name, **vars(context), timeline=timeline, diverged=diverged)

    @property
    def context(self) -> RunContext:
        return RunContext(self.source, self.data, self.init, self.run, self.metrics)

    @property
    def current_snapshot(self) -> RunSnapshot:
        return RunSnapshot(self.run, self.metrics, self.diverged)

    @property
    def latest_snapshot(self) -> RunSnapshot:
        return self.future or self.current_snapshot

    @property
    def step_range(self) -> tuple[int, int]:
        """The first and the last step of the timeline, inclusive."""
        return self.timeline.checkpoints[0].step, self.latest_snapshot.run.step

    @property
    def has_progress(self) -> bool:
        """Whether the network has been trained, or a weight has been edited."""
        has_weight_edit = any("weights" in edit.changed for edit in self.timeline.edits)
        return self.latest_snapshot.run.step > 0 or has_weight_edit

    @property
    def nbytes(self) -> int:
        return self.data.nbytes + self.run.nbytes + self.timeline.nbytes

    def find_best_epoch(self) -> BestEpoch | None:
        """The epoch end with the lowest validation loss; None without a validation split."""
        return self.timeline.find_best_epoch() if self.data.validation_count else None

    def find_reachable_step(self, step: int) -> int:
        """`step` if it is in range and can be replayed, and otherwise a nearby step that can."""
        first_step, last_step = self.step_range
        step = min(max(step, first_step), last_step)
        if step in (self.run.step, last_step):
            return step
        return self.timeline.find_replayable_step(step)

    def build_list_fields(self) -> dict[str, Any]:
        """The fields of a `NetworkListItem` that are stored as JSON, and shared with a summary."""
        metrics = self.metrics._asdict()
        del metrics["penalty"], metrics["validation_loss"], metrics["validation_accuracy"]
        return metrics | {
            "status": "diverged" if self.diverged else "paused",
            "step": self.run.step,
            "epoch": self.run.epoch,
            "dataset": getattr(self.source, "dataset", None),
            "table_name": self.data.preprocessor and self.data.preprocessor.table_name,
            "forked_from": self.origin and self.origin._asdict(),
            "widths": self.run.network.widths,
        }

    def compute_settings_hash(self) -> str:
        """Equal for equal data, architecture, hyperparameters, seed and initialiser."""
        run = self.run
        settings = self.data.key, astuple(run.network), astuple(run.training), run.seed, self.init
        return hashlib.sha256(ascii(settings).encode()).hexdigest()

    def with_restart(self, initial_state: InitialState) -> Self:
        restarted = self.create(self.id, self.owner, self.name, initial_state)
        if self._is_rescaled_by(restarted):  # One drag of σ is one level of undo.
            return replace(restarted, generation=self.generation, undo_depth=self.undo_depth)
        max_depth = max(1, min(MAX_UNDO_DEPTH, MAX_UNDO_BYTES // self.nbytes))
        return replace(
            restarted,
            generation=self.generation + 1,
            undo_depth=min(self.undo_depth + 1, max_depth),
        )

    def _is_rescaled_by(self, other: Self) -> bool:
        """Whether this is an untouched restart, from which `other` differs only in `init.scale`."""
        return (
            self.undo_depth > 0
            and not (self.has_progress or self.timeline.edits)
            and self.init.name == other.init.name == "normal"
            and self.init != other.init
            and replace(other, init=self.init).compute_settings_hash()
            == self.compute_settings_hash()
        )

    def with_edit(self, edit: Edit, metrics: Metrics) -> Self:
        run = edit.apply_to(self.run)
        timeline = self.timeline.with_edit(edit, run)
        return replace(self, run=run, metrics=metrics, timeline=timeline, diverged=False)

    def with_snapshot(self, snapshot: RunSnapshot) -> Self:
        is_latest = snapshot.run.step == self.latest_snapshot.run.step
        future = None if is_latest else self.latest_snapshot
        return replace(self, **snapshot._asdict(), future=future)

    def without_future(self) -> Self:
        if self.future is None:
            return self
        return replace(self, future=None, timeline=self.timeline.truncate(self.run.step))

    def copy(self, id: str, owner: str) -> Self:
        """A new network with this timeline up to the current step."""
        return replace(
            self.without_future(), id=id, owner=owner, origin=None, generation=0, undo_depth=0
        )
