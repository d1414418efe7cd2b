"""The risk R and its gradient at many points of a plane, through the static graph."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from engine.analysis.planes import Plane
from engine.arrays import Array, ignore_float_errors
from engine.data.dataset import Dataset
from engine.graph.compiler import compile_graph
from engine.graph.executors import get_default_executor
from engine.graph.program import Program
from engine.graph.tracer import Graph
from engine.hyperparameters import TrainingConfig
from engine.nn.network import Network, flatten
from engine.nn.penalty import compute_penalty, compute_penalty_gradient
from engine.nn.propagation import backward, compute_losses, forward
from engine.training.loop import EVALUATION_CHUNK_SIZE, PROGRAM_CACHE_SIZE

# Bounds the row indices of one call of the executor.
MAX_CALL_ROWS = 100_000


@dataclass(frozen=True, eq=False)
class Landscape:
    """R on `plane`, over `sample_count` training samples. `training` has the penalty."""

    network: Network
    training: TrainingConfig
    data: Dataset
    plane: Plane
    sample_count: int

    def compute_risks(self, points: Array) -> Array:
        """R for each row (u, v) of `points`. It is infinite or NaN where it overflows."""
        return self._evaluate(points, has_gradient=False)[:, 0]

    def compute_gradients(self, points: Array) -> Array:
        """Rows of R, ∂R/∂u and ∂R/∂v. As in training, a proximal L1 term has no gradient."""
        return self._evaluate(points, has_gradient=True)

    @ignore_float_errors
    def _evaluate(self, points: Array, has_gradient: bool) -> Array:
        config, count = self.training, self.sample_count
        penalties = config.l2, config.l1, config.gradient_l1
        program, functions = _compile_evaluation(self.network, *penalties, count, has_gradient)
        memory = program.create_memory(0, self.plane.origin, *self.plane.directions)
        table = self.data.get_table(self.network.dtype)
        rows = np.arange(count) * self.data.train_count // count
        batch_size, results = max(1, MAX_CALL_ROWS // count), []
        for start in range(0, len(points), batch_size):
            batch = points[start : start + batch_size].astype(program.dtype)
            schedule = np.tile(np.array(functions, np.intp), len(batch))
            row_indices = np.tile(rows.astype(np.intp), len(batch))
            results.append(
                get_default_executor()(program, memory, schedule, table, row_indices, batch.ravel())
            )
        terms = np.concatenate(results).reshape(len(points), len(functions), -1)
        values: Array = terms[:, 0] + terms[:, 1:].sum(axis=1) / count
        return values


def build_grid(ranges: Array, size: int) -> Array:
    """size² points with the ends included, in which the second coordinate varies faster."""
    u, v = (np.linspace(low, high, size) for low, high in ranges)
    return np.column_stack([np.repeat(u, size), np.tile(v, size)])


@lru_cache(maxsize=PROGRAM_CACHE_SIZE)
def _compile_evaluation(
    network: Network,
    l2: float,
    l1: float,
    gradient_l1: float,
    sample_count: int,
    has_gradient: bool,
) -> tuple[Program, list[int]]:
    """The program, and the functions to call for one point, which the stream provides.

    The first function sets θ and emits the penalty. Each other emits a chunk's sum of losses.
    """
    graph = Graph(network.dtype, table_width=network.inputs + network.widths[-1])
    theta, origin, *directions = (graph.create_variable(network.parameter_count) for _ in range(4))

    def emit_projections(gradient: Any) -> None:
        for direction in directions:
            graph.emit((gradient * direction).sum())

    first_function = graph.start_function()
    point = graph.read_stream(2)
    graph.assign(theta, origin + point[0] * directions[0] + point[1] * directions[1])
    graph.emit(compute_penalty(network, theta, l2, l1))
    if has_gradient:
        emit_projections(compute_penalty_gradient(network, theta, l2, gradient_l1))

    starts = range(0, sample_count, EVALUATION_CHUNK_SIZE)
    chunk_sizes = [min(EVALUATION_CHUNK_SIZE, sample_count - start) for start in starts]
    chunk_functions = {}
    for size in set(chunk_sizes):
        chunk_functions[size] = graph.start_function()
        columns = graph.take_rows(size).T
        x, y = columns[: network.inputs], columns[network.inputs :]
        values = forward(network, theta, x)
        graph.emit(compute_losses(network, values[-1], y).sum())
        if has_gradient:
            gradients = backward(network, theta, x, y, values)
            emit_projections(flatten((layer.dW, layer.db) for layer in gradients))
    return compile_graph(graph), [first_function, *map(chunk_functions.__getitem__, chunk_sizes)]
