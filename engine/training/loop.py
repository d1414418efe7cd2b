"""The training loop: `compute_step` and `evaluate_samples`, traced into one program.

The table of the program is the data set's rows. An epoch is a call of the step function for each
batch, then a call of the evaluation function for each chunk of each split. Its stream holds what
each step needs from outside the graph: a scheduled α, and the dropout masks.
"""

from collections.abc import Container
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import accumulate
from typing import Any, NamedTuple, get_args

import numpy as np

from engine.arrays import Array, Indices, ignore_float_errors
from engine.data.dataset import Dataset, SplitName
from engine.graph.compiler import compile_graph
from engine.graph.executors import Executor
from engine.graph.program import Program
from engine.graph.tracer import Graph
from engine.hyperparameters import Schedule, TrainingConfig
from engine.nn.dropout import Masks, count_masked_units, sample_mask_rows, split_masks
from engine.nn.network import Network
from engine.nn.penalty import compute_penalty
from engine.randomness import get_epoch_order
from engine.training.metrics import Metrics, evaluate_samples
from engine.training.optimizers import OPTIMIZERS
from engine.training.run import Run
from engine.training.step import compute_step

EVALUATION_CHUNK_SIZE = 256
PROGRAM_CACHE_SIZE = 512
# The stream of one call of the executor has about this many items, so that it stays in the cache.
MAX_STREAM_LENGTH = 65_536
# For each split, the columns of its loss and its accuracy in a row of metrics.
_SPLIT_COLUMNS = [
    (Metrics._fields.index(f"{name}_loss"), Metrics._fields.index(f"{name}_accuracy"))
    for name in get_args(SplitName)
]


class TrainingProgram(NamedTuple):
    """The variables are the parameters, the update count, α, and the optimiser's state.

    `step_functions` maps a batch size to its function. `evaluation` is the schedule that emits a
    loss sum and a correct count for each chunk, and then the penalty and the squared norm of θ.
    """

    program: Program
    step_functions: dict[int, int]
    evaluation: list[int]
    chunk_counts: list[int]  # For each split.


class StepVariables(NamedTuple):
    """The tracers of a `TrainingProgram`'s variables."""

    parameters: Any
    update_count: Any
    alpha: Any
    optimizer_state: list[Any]


class StepsResult(NamedTuple):
    """A row's train_loss is NaN if any of its numbers overflowed."""

    run: Run
    metric_rows: Array
    parameters_by_epoch: dict[int, Array]


def get_next_batch(run: Run, data: Dataset) -> Indices:
    """The training samples that the next step will use."""
    batch_size = run.training.get_batch_size(data.train_count)
    order = get_epoch_order(run.seed, run.epoch, data.train_count, batch_size, run.offset)
    return order[run.offset :][:batch_size]


def get_next_masks(run: Run, data: Dataset, sample_count: int) -> Masks:
    """The dropout masks that the next step applies to the first `sample_count` of its batch."""
    if not count_masked_units(run.network):
        return None
    batch_size = run.training.get_batch_size(data.train_count)
    rows = sample_mask_rows(run.network, run.seed, run.step, batch_size, sample_count)
    return split_masks(run.network, rows.T)


@ignore_float_errors
def run_steps(
    run: Run,
    data: Dataset,
    step_count: int,
    executor: Executor,
    has_metrics: bool = True,
    parameter_epochs: Container[int] = (),
) -> StepsResult:
    """With `has_metrics`, the result has a row of metrics for each epoch end and the last step.

    `step_count` may be 0. The parameters are copied at the end of each of `parameter_epochs`.
    """
    config, sample_count = run.training, data.train_count
    batch_size = config.get_batch_size(sample_count)
    batch_sizes = batch_size, sample_count % batch_size, (sample_count - run.offset) % batch_size
    split_sizes = sample_count, data.validation_count, data.test_count
    compiled = compile_training(
        run.network,
        _get_traced_config(config),
        frozenset(batch_sizes if step_count else ()) - {0},
        split_sizes,
    )
    program, table = compiled.program, data.get_table(run.network.dtype)
    memory = program.create_memory(
        run.parameters, run.updates, config.learning_rate, *run.optimizer_state
    )
    parameters, _, _, *state = (memory[variable] for variable in program.variables)
    evaluation = compiled.evaluation if has_metrics else []
    all_rows = np.arange(len(data) if has_metrics else 0)
    mask_length = batch_size * count_masked_units(run.network)
    max_call_steps = max(1, MAX_STREAM_LENGTH // mask_length) if mask_length else step_count

    results = []
    if not step_count:
        results.append(executor(program, memory, np.array(evaluation, np.intp), table, all_rows))
    schedule: list[int] = []
    row_indices: list[Indices] = []
    parameters_by_epoch = {}
    epoch, offset, step, end_step = run.epoch, run.offset, run.step, run.step + step_count
    call_start, call_end_step, order = run, min(step + max_call_steps, end_step), None
    while step < end_step:
        row_count = min((call_end_step - step) * batch_size, sample_count - offset)
        if order is None or not offset:
            order = get_epoch_order(run.seed, epoch, sample_count, batch_size, offset)
        row_indices.append(order[offset : offset + row_count])
        full_count, remainder = divmod(row_count, batch_size)
        schedule += [compiled.step_functions[batch_size]] * full_count
        if remainder:
            schedule.append(compiled.step_functions[remainder])
        step += full_count + (remainder > 0)
        completed_count, offset = divmod(offset + row_count, sample_count)
        epoch += completed_count
        if completed_count or step == end_step:
            schedule += evaluation
            row_indices.append(all_rows)

        is_parameter_epoch = completed_count and epoch in parameter_epochs
        if is_parameter_epoch or step == call_end_step:
            stream = None
            if config.schedule or mask_length:
                stream = _build_stream(call_start, sample_count, step - call_start.step)
                call_start = replace(run, step=step, epoch=epoch, offset=offset)
            functions = np.fromiter(schedule, np.intp, len(schedule))
            rows = np.concatenate(row_indices)
            results.append(executor(program, memory, functions, table, rows, stream))
            schedule, row_indices, call_end_step = [], [], min(step + max_call_steps, end_step)
        if is_parameter_epoch:
            parameters_by_epoch[epoch] = parameters.copy()

    optimizer_state = np.array(state, program.dtype).reshape(run.optimizer_state.shape)
    counters = run.updates + step_count, step, epoch, offset
    after = Run(run.network, run.training, run.seed, parameters.copy(), optimizer_state, *counters)
    metric_rows = _collect_metrics(np.concatenate(results), compiled, split_sizes, data.classes > 0)
    return StepsResult(after, metric_rows, parameters_by_epoch)


@lru_cache(maxsize=PROGRAM_CACHE_SIZE)
def _get_traced_config(config: TrainingConfig) -> TrainingConfig:
    """Without the settings that the graph does not depend on, so that they share one program."""
    schedule = config.schedule and Schedule("exponential", gamma=1)
    return replace(config, learning_rate=0, batch_size=None, schedule=schedule, early_stopping=None)


def _build_stream(run: Run, sample_count: int, step_count: int) -> Array:
    """For each of the next steps: α if it has a schedule, then the masks of a full batch."""
    config, parts = run.training, []
    if config.schedule:
        steps_per_epoch = config.get_steps_per_epoch(sample_count)
        first_index = steps_per_epoch - run.count_steps_to_finish(1, sample_count)
        epoch_offsets = np.arange(first_index, first_index + step_count) // steps_per_epoch
        rates = config.compute_learning_rates(run.epoch + np.arange(epoch_offsets[-1] + 1))
        parts.append(rates.astype(run.network.dtype)[epoch_offsets, None])
    if count_masked_units(run.network):
        batch_size = config.get_batch_size(sample_count)
        rows = sample_mask_rows(
            run.network, run.seed, run.step, batch_size, step_count * batch_size
        )
        parts.append(rows.reshape(step_count, -1))
    return (np.hstack(parts) if len(parts) > 1 else parts[0]).ravel()


def create_step_variables(graph: Graph, network: Network, optimizer: str) -> StepVariables:
    size, state_row_count = network.parameter_count, OPTIMIZERS[optimizer].state_row_count
    return StepVariables(
        graph.create_variable(size),
        graph.create_variable(),
        graph.create_variable(),
        [graph.create_variable(size) for _ in range(state_row_count)],
    )


@lru_cache(maxsize=PROGRAM_CACHE_SIZE)
def compile_training(
    network: Network,
    config: TrainingConfig,
    batch_sizes: frozenset[int],
    split_sizes: tuple[int, ...],
) -> TrainingProgram:
    graph = Graph(network.dtype, table_width=network.inputs + network.widths[-1])
    parameters, update_count, alpha, state = create_step_variables(graph, network, config.optimizer)

    def take_samples(count: int) -> tuple[Any, Any]:
        columns = graph.take_rows(count).T
        return columns[: network.inputs], columns[network.inputs :]

    step_functions = {}
    for size in batch_sizes:
        step_functions[size] = graph.start_function()
        t = update_count + 1
        rate, masks = graph.read_stream() if config.schedule else alpha, None
        if unit_count := count_masked_units(network):
            rows = graph.read_stream(max(batch_sizes), unit_count)
            masks = split_masks(network, rows[:size].T.copy())
        step = compute_step(network, config, parameters, state, t, rate, *take_samples(size), masks)
        new_values = step.parameters, t, *step.optimizer_state
        for variable, value in zip((parameters, update_count, *state), new_values, strict=True):
            graph.assign(variable, value)

    chunks_by_split = [
        [
            len(range(count)[start:][:EVALUATION_CHUNK_SIZE])
            for start in range(0, count, EVALUATION_CHUNK_SIZE)
        ]
        for count in split_sizes
    ]
    chunk_sizes = [size for chunks in chunks_by_split for size in chunks]
    chunk_functions = {}
    for size in set(chunk_sizes):
        chunk_functions[size] = graph.start_function()
        for value in evaluate_samples(network, parameters, *take_samples(size)):
            graph.emit(value)
    evaluation = [chunk_functions[size] for size in chunk_sizes]
    evaluation.append(graph.start_function())
    graph.emit(compute_penalty(network, parameters, config.l2, config.l1))
    graph.emit((parameters**2).sum())
    return TrainingProgram(
        compile_graph(graph), step_functions, evaluation, list(map(len, chunks_by_split))
    )


def _collect_metrics(
    results: Array, compiled: TrainingProgram, split_sizes: tuple[int, ...], has_classes: bool
) -> Array:
    """Converts the values that each `compiled.evaluation` emitted to the fields of `Metrics`."""
    results = results.reshape(-1, 2 * len(compiled.evaluation))
    rows = np.full((len(results), len(Metrics._fields)), np.nan)
    rows[:, Metrics._fields.index("penalty")] = results[:, -2]
    chunk_ends = accumulate(compiled.chunk_counts)
    splits = zip(_SPLIT_COLUMNS, split_sizes, compiled.chunk_counts, chunk_ends, strict=True)
    for (loss_column, accuracy_column), sample_count, chunk_count, end in splits:
        if sample_count:
            # Unlike ndarray.sum, this adds in the same order for any number of rows.
            chunks = (
                results[:, 2 * index : 2 * index + 2] for index in range(end - chunk_count, end)
            )
            means = reduce(np.add, chunks) / sample_count
            rows[:, loss_column] = means[:, 0]
            if has_classes:
                rows[:, accuracy_column] = means[:, 1]
    # This includes the norm of θ, since saturated units can keep the loss finite as θ diverges.
    rows[~np.isfinite(results.sum(axis=1)), 0] = np.nan
    return rows
