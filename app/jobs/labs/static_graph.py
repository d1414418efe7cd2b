"""One training step as a static graph, timed beside the same step on arrays."""

import timeit
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from app.domain.costs import estimate_pass_seconds
from app.domain.experiment import RunContext
from app.jobs.labs.step_graph import list_step_values
from app.schemas.calculus import StaticGraph
from engine.arrays import Array, ignore_float_errors
from engine.graph import numpy_executor
from engine.graph.executors import get_default_executor
from engine.training.loop import TrainingProgram, compile_training
from engine.training.run import Run
from engine.training.step import compute_step

RUN_COUNT = 5
MAX_PASS_SECONDS = 0.01
# A run repeats a short step, as training does, so that the cost of calling the executor is shared.
RUN_SECONDS, MAX_STEPS_PER_RUN = 0.002, 100
# Both kinds of run last about as long, so that preemption does not inflate only the dynamic time.
STATIC_STEPS_PER_DYNAMIC_STEP = 25


@ignore_float_errors
def measure_static_graph(context: RunContext) -> StaticGraph:
    """The step is shown and timed at a constant learning rate, and without dropout."""
    run, data = context.run, context.data
    layers = tuple(replace(layer, dropout=0) for layer in run.network.layers)
    run = run.with_settings(
        replace(run.network, layers=layers), replace(run.training, schedule=None)
    )
    training_batch_size = batch_size = run.training.get_batch_size(data.train_count)
    while batch_size > 1 and estimate_pass_seconds(run, batch_size) > MAX_PASS_SECONDS:
        batch_size //= 2
    pass_seconds = estimate_pass_seconds(run, batch_size)
    step_count = min(MAX_STEPS_PER_RUN, max(1, int(RUN_SECONDS / pass_seconds)))
    rows = data.get_table(run.network.dtype)[:batch_size]

    def compile_step() -> TrainingProgram:
        """Bypasses the cache, and traces no evaluation of the splits."""
        batch_sizes = frozenset({batch_size})
        return compile_training.__wrapped__(run.network, run.training, batch_sizes, (0, 0))

    return StaticGraph(
        values=list_step_values(run, batch_size),
        batch_size=batch_size,
        training_batch_size=training_batch_size,
        executor="NumPy" if get_default_executor() is numpy_executor.run_program else "Numba",
        compile_microseconds=_measure_microseconds(compile_step),
        static_microseconds=_measure_static_step(run, compile_step(), rows, step_count),
        dynamic_microseconds=_measure_dynamic_step(run, rows, step_count),
    )


def _measure_static_step(
    run: Run, compiled: TrainingProgram, rows: Array, step_count: int
) -> float:
    # With α = 0 each repetition reads the same parameters, as it does on arrays.
    memory = compiled.program.create_memory(run.parameters, run.updates, 0, *run.optimizer_state)
    schedule = np.full(step_count, compiled.step_functions[len(rows)], np.intp)
    row_indices = np.tile(np.arange(len(rows)), step_count)
    executor = get_default_executor()
    microseconds = _measure_microseconds(
        lambda: executor(compiled.program, memory, schedule, rows, row_indices)
    )
    return microseconds / step_count


def _measure_dynamic_step(run: Run, rows: Array, step_count: int) -> float:
    network, state = run.network, list(run.optimizer_state)
    x, y = rows.T[: network.inputs].copy(), rows.T[network.inputs :].copy()
    t, alpha = np.array(run.updates + 1, network.dtype), np.zeros((), network.dtype)
    return _measure_microseconds(
        lambda: compute_step(network, run.training, run.parameters, state, t, alpha, x, y),
        max(1, step_count // STATIC_STEPS_PER_DYNAMIC_STEP),
    )


def _measure_microseconds(function: Callable[[], object], call_count: int = 1) -> float:
    """The time of one call, in the best of `RUN_COUNT` runs after a warm-up call."""
    function()
    return 1e6 * min(timeit.repeat(function, repeat=RUN_COUNT, number=call_count)) / call_count


def estimate_measurement_seconds(run: Run, train_count: int) -> float:
    """Six passes are two steps, a static one and a dynamic one."""
    pass_seconds = estimate_pass_seconds(run, run.training.get_batch_size(train_count))
    return 6 * (RUN_COUNT + 1) * min(max(pass_seconds, RUN_SECONDS), MAX_PASS_SECONDS)
