import sys
import tempfile
from importlib import import_module
from pathlib import Path

from tests.support.processes import ServerProcess

BENCHMARK_NAMES = [
    "peers",
    "options",
    "page",
    "site",
    "client",
    "sweeps",
    "classroom",
    "term",
    "wide",
    "tables",
    "microscope",
    "rewind",
    "landscape",
    "labs",
    "idle",
]

for name in sys.argv[1:] or BENCHMARK_NAMES:
    print(f"\n## {name}\n", flush=True)
    with (
        tempfile.TemporaryDirectory() as directory,
        ServerProcess(Path(directory), workers=2) as server,
    ):
        import_module(f"benchmarks.{name}").measure(server)
