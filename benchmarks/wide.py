"""Latency of training, reads, exports, dashboards and start-up, at several sizes."""

import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from engine.nn.activations import ACTIVATIONS
from engine.training.optimizers import OPTIMIZERS
from tests.support.api import parse_success
from tests.support.processes import ServerProcess

SIZES = {"usual": (500, [5, 3]), "ten times": (5_000, [50, 30]), "large": (20_000, [300, 200])}


def measure_milliseconds(call, times=7):
    durations = []
    for _ in range(times):
        start_time = time.perf_counter()
        call()
        durations.append(time.perf_counter() - start_time)
    return 1000 * statistics.median(durations)


def create_network(api, size, activation="tanh", **training):
    samples, hidden_widths = SIZES[size]
    layers = [
        *({"units": units, "activation": activation} for units in hidden_widths),
        {"units": 1, "activation": "sigmoid"},
    ]
    return api.create(
        data={"dataset": "moons", "samples": samples},
        layers=layers,
        training={"learning_rate": 0.01, **training},
    )


def print_row(name, measure_value):
    print(f"| {name} | {' | '.join(f'{measure_value(size):,.1f}' for size in SIZES)} |", flush=True)


def measure(server):
    api = server.api

    def measure_step_microseconds(size, **settings):
        network, steps = create_network(api, size, **settings), 5000 if size == "usual" else 2000
        return (
            1000
            * measure_milliseconds(lambda: network.step(steps=steps), 1 if size == "large" else 3)
            / steps
        )

    print(f"| | {' | '.join(SIZES)} |\n|---|---|---|---|")
    for name in sorted(ACTIVATIONS.keys() - {"softmax"}):
        print_row(
            f"µs a step, {name}",
            lambda size, name=name: measure_step_microseconds(size, activation=name),
        )
    for name in OPTIMIZERS:
        print_row(
            f"µs a step, {name}",
            lambda size, name=name: measure_step_microseconds(size, optimizer=name),
        )
    for batch in (1, 7, 97):
        print_row(
            f"µs a step, batch {batch}",
            lambda size, batch=batch: measure_step_microseconds(size, batch_size=batch),
        )

    networks = {size: create_network(api, size) for size in SIZES}
    for network in networks.values():
        network.step(steps=5000)
    points, steps = (
        np.random.default_rng(0).normal(size=(20_000, 2)).tolist(),
        iter(range(101, 5000, 193)),
    )
    calls = {
        "one step": lambda network, _: network.step(),
        "change the rate": lambda network, _: network.patch(
            training={"learning_rate": np.random.rand() / 99}
        ),
        "trace of 10": lambda network, _: api.post(
            f"{network.path}/trace", json={"samples": list(range(10))}
        ),
        "predict as many": lambda network, samples: api.post(
            f"{network.path}/predict", json={"x": points[:samples]}
        ),
        "an earlier step": lambda network, _: network.get(step=next(steps)),
        **{
            f"export {kind}": lambda network, _, kind=kind: api.get(
                f"{network.path}/export?format={kind}"
            )
            for kind in ("json", "onnx", "numpy")
        },
    }
    for name, call in calls.items():
        print_row(
            f"ms, {name}",
            lambda size, call=call: measure_milliseconds(
                lambda: call(networks[size], SIZES[size][0])
            ),
        )
    print()
    measure_dashboards(api)
    measure_startup()


def measure_dashboards(api):
    for size in (100, 1000):
        code = parse_success(api.post("/classes", json={"name": "c", "capacity": size}))["code"]
        for number in range(size):
            api.join(code, f"s{number}").create(seed=number).step()
        cold_ms, warm_ms, progress_ms = (
            measure_milliseconds(
                lambda path=path, code=code: api.get(f"/classes/{code}/{path}"), times
            )
            for path, times in [("wall", 1), ("wall", 7), ("progress", 3)]
        )
        print(
            f"{size} students: wall {cold_ms:.0f} then {warm_ms:.0f} ms; "
            f"progress {progress_ms:.0f} ms"
        )


def measure_startup():
    with tempfile.TemporaryDirectory() as directory:
        for stored_count in (0, 10_000):
            start_time = time.perf_counter()
            with ServerProcess(Path(directory), workers=2) as server:
                seconds = time.perf_counter() - start_time
                list_ms = measure_milliseconds(
                    lambda server=server: server.api.get("/networks?limit=50")
                )
                print(
                    f"{stored_count:,} stored: ready in {seconds:.2f} s, a list in {list_ms:.1f} ms"
                )
                network = server.api.create()
                for _ in range(10_000 - stored_count):
                    network.post("/fork")
