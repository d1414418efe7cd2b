"""Numba's cache, and the executor that an installation without Numba gets."""

import os
import subprocess
import sys

import pytest

from app.workers.worker_process import COMPILE_NOTICE
from tests.support.paths import ROOT
from tests.support.processes import ServerProcess

TRAIN = """
from app.jobs.building import build_initial_state
from app.schemas.networks import NetworkSpec
from engine.training.advance import advance
context = build_initial_state(NetworkSpec()).context
assert "numba" not in {name for name, module in sys.modules.items() if module}
print(advance(context.run, context.data, 100).metrics.train_loss)
"""
COUNT_CACHE_HITS = """
from engine.graph.native.executor import _get_interpreter
print(sum(_get_interpreter().stats.cache_hits.values()))
"""


def run_python(code, **variables):
    command = [sys.executable, "-c", f"import sys\n{code}"]
    output = subprocess.check_output(command, cwd=ROOT, env=os.environ | variables, text=True)
    return [float(word) for word in output.split()]


@pytest.mark.slow
def test_second_process_loads_the_compiled_executor_and_gets_the_same_bits(tmp_path):
    first, second = (
        run_python(TRAIN + COUNT_CACHE_HITS, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2)
    )
    assert (first[1], second[1]) == (0, 2)  # One signature for each dtype.
    assert first[0] == second[0]


@pytest.mark.slow
def test_server_compiles_once_and_its_workers_load_the_cache(tmp_path):
    environment = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "NUMBA_DEBUG_CACHE": "1"}
    with ServerProcess(tmp_path, workers=2, PYTHONUNBUFFERED="1", **environment) as server:
        # A sweep has a job for each worker.
        server.api.create().post("/sweeps?wait=true", vary={"width": [2, 3]}, epochs=2000)
        server.process.terminate()
        output = server.process.stdout.read()
    assert output.count(COMPILE_NOTICE) == 1
    # One signature for each dtype, saved once and loaded by both workers.
    assert (output.count("data saved to"), output.count("data loaded from")) == (2, 4)
    assert server.log_path.read_text() == ""


@pytest.mark.slow
def test_training_works_with_no_writable_cache_directory():
    no_locators = "from numba.core.caching import CacheImpl\nCacheImpl._locator_classes = []\n"
    code = TRAIN.replace("print(", f"{no_locators}print(") + COUNT_CACHE_HITS
    assert run_python(code) == [*run_python(TRAIN), 0]


def test_training_without_numba_agrees_to_within_rounding():
    assert run_python(f"sys.modules['numba'] = None\n{TRAIN}") == pytest.approx(
        run_python(TRAIN), 1e-12
    )
