"""Runs each benchmark at a small scale, so that it stays compatible with the API and the page.

No measured value is checked. `peers` is only imported, since it installs a package from npm.
"""

import ast
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pkgutil import iter_modules

import pytest

import benchmarks
from tests.support.paths import ROOT

OPTIONAL_PACKAGES = {"joblib", "sklearn", "uvloop"}
MODULE_NAMES = {module.name for module in iter_modules(benchmarks.__path__)} - {"__main__", "soak"}
# Replacements for the module attributes that set the size of each benchmark.
SMALL_SCALE_OVERRIDES = {
    "labs": {},
    "client": {"REPEAT_COUNT": 1, "LOOP_STEP_COUNT": 10},
    "rewind": {"STEP_COUNT": 100},
    "idle": {"IDLE_SECONDS": 0.1},
    "microscope": {"CASES": {"default": ""}},
    "page": {"SECONDS": 1, "CASES": {"default": ""}},
    "site": {"REPEAT_COUNT": 1, "PAUSE_COUNT": 1},
    "sweeps": {"RATES": [0.1], "SEEDS": 1, "EPOCHS": 2},
    # `measure_dashboards` and `measure_startup` create thousands of students and networks.
    "wide": {
        "SIZES": {"usual": (50, [2])},
        "measure_dashboards": lambda _: None,
        "measure_startup": lambda: None,
    },
}


def import_benchmark(name):
    try:
        return import_module(f"benchmarks.{name}")
    except ModuleNotFoundError as error:
        if error.name in OPTIONAL_PACKAGES:
            pytest.skip(f"needs {error.name}")
        raise


def assert_prints_measurements(capsys, measure, *arguments):
    with ThreadPoolExecutor(1) as thread:  # Playwright keeps a loop running on the main thread.
        thread.submit(measure, *arguments).result()
    assert_has_measurements(capsys.readouterr().out)


def assert_has_measurements(output):
    assert re.search(r"\d (ms|s|MB|\|)", output), output
    assert not re.search(r"\b(nan|inf)\b", output), output


@pytest.mark.parametrize("name", sorted(MODULE_NAMES))
def test_benchmark_has_an_entry_point(name):
    assert callable(import_benchmark(name).measure)


def test_runner_lists_every_benchmark():
    runner = ast.parse((ROOT / "benchmarks/__main__.py").read_bytes())
    (names,) = (node for node in ast.walk(runner) if isinstance(node, ast.List))
    assert set(ast.literal_eval(names)) == MODULE_NAMES


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name == "rewind" else pytest.mark.slow)
        for name in SMALL_SCALE_OVERRIDES
    ],
)
def test_benchmark_runs_at_a_small_scale(server_process, monkeypatch, capsys, name):
    benchmark = import_benchmark(name)
    for attribute, value in SMALL_SCALE_OVERRIDES[name].items():
        monkeypatch.setattr(benchmark, attribute, value)
    assert_prints_measurements(capsys, benchmark.measure, server_process)


def test_tables_benchmark_runs_on_a_small_table(server_process, capsys):
    benchmark = import_benchmark("tables")
    content = benchmark.create_csv(50, 3)
    assert_prints_measurements(capsys, benchmark.measure_table, server_process, "small", content)


@pytest.mark.slow
def test_classroom_benchmark_runs_with_a_small_class():
    """In a subprocess, since the benchmark leaves its connections to be closed at exit."""
    import_benchmark("classroom")
    code = "from benchmarks import classroom as module\n"
    code += "module.WARM_UP_SECONDS, module.SECONDS = 0, 2; module.measure_class(3)"
    assert_has_measurements(subprocess.check_output([sys.executable, "-c", code], text=True))
