"""Runs a program on the page's TypeScript executor, when Python runs in a browser.

There each NumPy call costs as much as a whole small step does in JavaScript, and NumPy has no BLAS.
"""

import json
from functools import lru_cache

import glassnet_graph  # static/src/workers/python/graphModule.ts
import numpy as np

from engine.arrays import Array, Indices
from engine.graph.program import Program, describe_operations

PROGRAM_CACHE_SIZE = 512


def run_program(
    program: Program,
    memory: Array,
    schedule: Indices,
    table: Array,
    row_indices: Indices,
    stream: Array | None = None,
) -> Array:
    results = glassnet_graph.runProgram(
        _load_program(program),
        memory,
        schedule,
        table,
        row_indices,
        memory[:0] if stream is None else stream,
    )
    return np.frombuffer(results.to_bytes(), float)


@lru_cache(PROGRAM_CACHE_SIZE)
def _load_program(program: Program) -> object:
    return glassnet_graph.loadProgram(json.dumps(list(map(describe_operations, program.functions))))
