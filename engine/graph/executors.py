"""Chooses the executor. The choice depends only on the installation, so results are repeatable."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Protocol, get_args

import numpy as np

from engine.arrays import Array, DType, Indices
from engine.graph import numpy_executor
from engine.graph.compiler import compile_graph
from engine.graph.program import Program
from engine.graph.tracer import Graph


class Executor(Protocol):
    def __call__(
        self,
        program: Program,
        memory: Array,
        schedule: Indices,
        table: Array,
        row_indices: Indices,
        stream: Array | None = None,
    ) -> Array: ...


_cache_builder: Callable[[Path], None] | None = None
_load_lock = threading.Lock()


def set_cache_builder(build_cache: Callable[[Path], None]) -> None:
    """If Numba's cache misses, `build_cache` gets its directory, and may fill it from elsewhere."""
    global _cache_builder
    _cache_builder = build_cache


@cache
def get_default_executor() -> Executor:
    """The first call compiles the Numba executor, or loads it from its cache."""
    if sys.platform == "emscripten":
        from engine.graph import javascript_executor

        return javascript_executor.run_program
    if find_spec("numba") is None:
        return numpy_executor.run_program
    # In another thread, so that this one-time cost is not measured as the caller's CPU time.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_load_numba_executor).result()


def _load_numba_executor() -> Executor:
    from engine.graph.native import executor

    with _load_lock:
        if _cache_builder and (cache_directory := executor.get_cache_directory()):
            try:
                with executor.reject_compilation():
                    _run_empty_programs(executor.run_program)
            except executor.CacheMissError:
                _cache_builder(cache_directory)
        _run_empty_programs(executor.run_program)
    return executor.run_program


def _run_empty_programs(executor: Executor) -> None:
    indices = np.zeros(1, np.intp)
    for dtype in get_args(DType):
        graph = Graph(dtype, table_width=1)
        graph.start_function()
        program = compile_graph(graph)
        executor(program, program.create_memory(), indices, np.zeros((1, 1), dtype), indices)
