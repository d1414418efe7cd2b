"""Latency of /landscape: the first request after training, which replays the path, and repeats."""

import statistics
import time

AXES = [{"layer": 1, "unit": 0, "input": 0}, {"layer": 1, "unit": 0, "input": 1}]
RACE = {
    "start": [1, 1],
    "optimizers": [
        {"optimizer": name, "learning_rate": 0.1} for name in ("sgd", "momentum", "adam")
    ],
}
MNIST = {"data": {"dataset": "mnist"}}
CASES = {
    "2-4-2-1, step 5,000": ({}, 5_000, {"axes": AXES, "size": 41}),
    "2-4-2-1, step 5,000, PCA": ({}, 5_000, {"axes": "pca", "size": 41}),
    "2-4-2-1, step 1,000,000": ({}, 1_000_000, {"axes": AXES, "size": 41}),
    "2-4-2-1, a race of 3 × 100 steps": ({}, 5_000, {"axes": AXES, "size": 2, "race": RACE}),
    "MNIST, PCA, `time_budget` 0.03": (MNIST, 1_000, {"axes": "pca", "time_budget": 0.03}),
    "MNIST, PCA, the defaults": (MNIST, 1_000, {"axes": "pca"}),
}
REPEAT_COUNT = 5


def time_request(network, body):
    start_time = time.perf_counter()
    result = network.post("/landscape", **body)
    return 1000 * (time.perf_counter() - start_time), result


def measure(server):
    print("| Case | Grid | Samples | Path points | New path | Cached path |")
    print("|---|---|---|---|---|---|")
    for name, (spec, step_count, body) in CASES.items():
        network, step = server.api.create(**spec), 0
        while step < step_count:
            step = network.step(steps=step_count - step)["step"]
        first_durations, repeat_durations = [], []
        for _ in range(REPEAT_COUNT):
            network.step(steps=1)
            first_durations.append(time_request(network, body)[0])
            duration, result = time_request(network, body)
            repeat_durations.append(duration)
        size = len(result["risk"])
        print(
            f"| {name} | {size} × {size} | {result['sample_count']:,} | {len(result['path'])} "
            f"| {statistics.median(first_durations):.0f} ms "
            f"| {statistics.median(repeat_durations):.0f} ms |"
        )
