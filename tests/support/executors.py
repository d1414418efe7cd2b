"""The executors that run on a server."""

from engine.graph import numpy_executor
from engine.graph.native import executor as numba_executor

EXECUTORS = {"numba": numba_executor.run_program, "numpy": numpy_executor.run_program}
