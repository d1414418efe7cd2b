"""Latency of /rewind to random steps of a run of 1,000,000 steps."""

import random
import sqlite3
import statistics
import time
from contextlib import closing

STEP_COUNT = 1_000_000
CASES = {
    "2-4-2-1, SGD": {},
    "2-(8×6)-1, Adam": {
        "layers": [{"units": 8}] * 6 + [{"units": 1, "activation": "sigmoid"}],
        "training": {"optimizer": "adam", "learning_rate": 0.001},
    },
}


def measure(server):
    print("| Network | Median | Slowest of 60 | Stored |\n|---|---|---|---|")
    for name, body in CASES.items():
        network, step = server.api.create(**body), 0
        while step < STEP_COUNT:
            step = network.step(steps=STEP_COUNT - step)["step"]
        durations = []
        for target_step in random.Random(0).sample(range(STEP_COUNT), 60):
            start_time = time.perf_counter()
            network.post("/rewind", step=target_step)
            durations.append(1000 * (time.perf_counter() - start_time))
        with closing(sqlite3.connect(server.data_directory / "glassnet.db")) as db:
            query = "SELECT sum(length(value)) / 1e6 FROM parts WHERE network = ?"
            (megabytes,) = db.execute(query, [network.id]).fetchone()
        result_cells = (
            f"{statistics.median(durations):.0f} ms | {max(durations):.0f} ms | {megabytes:.2f} MB"
        )
        print(f"| {name} | {result_cells} |")
