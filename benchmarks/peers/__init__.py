"""Training through REST, beside other tools on the same work.

All use tanh, cross-entropy, plain SGD, a new shuffle and the loss of both splits in every epoch,
and one thread. Each peer runs in a process of its own, on one core, and its imports are not timed.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

PEERS_DIRECTORY = Path(__file__).parent
ROUNDS = 3
# Data set, hidden layers, dtype, rate, batch, epochs
CASES = {
    "2-4-2-1": ("circle", [4, 2], "float64", 0.1, 10, 600),
    "2-(8×6)-1": ("spiral", [8] * 6, "float64", 0.03, 10, 400),
    "64-32-10": ("digits", [32], "float32", 0.1, 32, 200),
    "784-128-10": ("mnist", [128], "float32", 0.1, 64, 20),
    "2-20-20-3": ("spirals3", [20, 20], "float64", 0.05, 37, 1000),
    "2-256-256-1": ("moons", [256, 256], "float64", 0.03, 64, 200),
}
PEERS = ["scikit_learn", "pytorch", "jax_jit", "convnetjs"]
TOO_SLOW_FOR_CONVNETJS = ("784-128-10", "2-256-256-1", "2-20-20-3")


def measure(server):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        npm = shutil.which("npm")
        subprocess.run(
            [npm, "install", "--silent", "--ignore-scripts", "convnetjs@0.3.0"],
            cwd=directory,
            check=True,
        )
        print("Steps per second (final training loss)\n")
        print(f"| Network | glassnet | bare engine | {' | '.join(PEERS)} |\n|{'---|' * 7}")
        for title, case in CASES.items():
            compare_with_peers(server.api, directory, title, *case)
        measure_new_shape(server.api, directory)


def compare_with_peers(api, directory, title, dataset, hidden, dtype, rate, batch, epochs):
    output = api.create(data={"dataset": dataset}).get()["layers"][-1]
    spec = {
        "data": {"dataset": dataset},
        "layers": [*({"units": units} for units in hidden), output],
        "training": {"learning_rate": rate, "batch_size": batch},
        "dtype": dtype,
    }
    our_results = []
    for _ in range(ROUNDS):
        network, started = api.create(**spec), time.perf_counter()
        summary = network.step(epochs=epochs)
        our_results.append(summary["step"] / (time.perf_counter() - started))
    write_workload(
        directory,
        network,
        hidden=hidden,
        dtype=dtype,
        rate=rate,
        batch=batch,
        epochs=epochs,
        spec=spec,
    )
    cells = [f"{statistics.median(our_results):,.0f} ({summary['train_loss']:.2g})"]
    for peer in ["engine", *PEERS]:
        if peer == "convnetjs" and title in TOO_SLOW_FOR_CONVNETJS:
            cells.append("–")
            continue
        rounds = run_peer(peer, directory, ROUNDS + 1)[1:]  # The first warms up, and compiles.
        speed = statistics.median(result["steps"] / result["seconds"] for result in rounds)
        cells.append(f"{speed:,.0f} ({rounds[0]['loss']:.2g})")
    print(f"| {title}, batch {batch}, {dtype} | {' | '.join(cells)} |", flush=True)
    if dataset == "mnist":
        print_share_of_peak(
            statistics.median(our_results), summary, run_peer("matmul", directory, 3)[-1]
        )


def print_share_of_peak(speed, summary, peak):
    """Forward and ∂/∂W in every layer, δ below the output, and a forward pass for the scores."""
    data, weights = summary["data"], 784 * 128 + 128 * 10
    trained, scored = data["train_samples"], data["train_samples"] + data["test_samples"]
    per_epoch = 2 * (trained * (2 * weights + 128 * 10) + scored * weights)
    flops = speed / summary["steps_per_epoch"] * per_epoch
    print(f"| … that is {flops / 1e9:.0f} GFLOP/s, {flops / peak['flops']:.0%} of the peak |")


def measure_new_shape(api, directory):
    network, our_results = api.create(), []
    for width in (5, 6, 7):
        started = time.perf_counter()
        network.patch(
            layers=[{"units": width}, {"units": 3}, {"units": 1, "activation": "sigmoid"}]
        )
        network.step(epochs=200)
        our_results.append(time.perf_counter() - started)
    write_workload(
        directory, network, hidden=[6, 3], dtype="float64", rate=0.1, batch=10, epochs=200
    )
    first_seconds = {peer: run_peer(peer, directory, 1)[0]["seconds"] for peer in PEERS[:3]}
    print(
        f"\nFrom a new shape to 200 epochs: glassnet {statistics.median(our_results):.3f} s, ",
        end="",
    )
    print(", ".join(f"{peer} {seconds:.2f} s" for peer, seconds in first_seconds.items()))


def write_workload(directory, network, **workload):
    splits = {
        f"{name}_{part}": np.array(values, workload["dtype"])
        for name in ("train", "test")
        for part, values in network.get("/data")[name].items()
    }
    np.savez(directory / "data.npz", **splits)
    if splits["train_x"].shape[1] <= 64:
        workload["data"] = {name: values.tolist() for name, values in splits.items()}
    (directory / "work.json").write_text(json.dumps(workload))


def run_peer(peer, directory, rounds):
    command = [sys.executable, "-m", "benchmarks.peers.one", peer]
    if peer == "convnetjs":
        command = ["node", PEERS_DIRECTORY / "convnetjs.cjs"]
    one_thread = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
    process = subprocess.run(
        [*command, directory, str(rounds)],
        env=os.environ | one_thread,
        stdout=subprocess.PIPE,
        check=True,
    )
    return json.loads(process.stdout)
