"""A 64-run sweep of the default network, compared with scikit-learn and with Dask."""

import statistics
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.neural_network import MLPClassifier

from tests.support.api import parse_success
from tests.support.cluster import start_dask_cluster
from tests.support.processes import ServerProcess

RATES, SEEDS, EPOCHS = [0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3], 8, 200


def time_sweep(network, vary, seeds=SEEDS, **options):
    body, durations = {"vary": vary, "seeds": seeds, "epochs": EPOCHS, **options}, []
    for _ in range(3):
        start_time = time.perf_counter()
        report = parse_success(network.api.post(f"{network.path}/sweeps?wait=true", json=body))
        durations.append(time.perf_counter() - start_time)
        assert report["status"] == "done"
    return statistics.median(durations)


def fit_scikit_learn(x, y, rate, seed, epochs=EPOCHS):
    warnings.simplefilter("ignore")
    settings = {
        "solver": "sgd",
        "alpha": 0,
        "batch_size": 10,
        "momentum": 0,
        "nesterovs_momentum": False,
    }
    epoch_settings = {"max_iter": epochs, "n_iter_no_change": epochs}
    return (
        MLPClassifier(
            (4, 2), "tanh", learning_rate_init=rate, random_state=seed, **settings, **epoch_settings
        )
        .fit(x, y)
        .loss_
    )


def measure(server):
    network = server.api.create()
    glassnet_seconds = time_sweep(network, {"learning_rate": RATES})
    x, y = (np.array(values) for values in network.get("/data")["train"].values())
    with Parallel(2) as parallel:
        parallel(delayed(fit_scikit_learn)(x, y[:, 0], 0.1, seed, 1) for seed in range(4))
        start_time = time.perf_counter()
        parallel(
            delayed(fit_scikit_learn)(x, y[:, 0], rate, seed)
            for rate in RATES
            for seed in range(SEEDS)
        )
        scikit_learn_seconds = time.perf_counter() - start_time
    print(
        f"8 rates × 8 seeds: {glassnet_seconds:.2f} s; "
        f"scikit-learn {scikit_learn_seconds:.1f} s "
        f"({scikit_learn_seconds / glassnet_seconds:.0f}×)"
    )
    mixed_axes = {"width": [2, 3, 5, 9], "activation": ["tanh", "relu", "sigmoid", "sine"]}
    print(f"4 widths × 4 activations × 4 seeds: {time_sweep(network, mixed_axes, 4):.2f} s")
    print(f"4 rates × 4 seeds: {time_sweep(network, {'learning_rate': RATES[:4]}, 4):.2f} s")
    curve_network = server.api.create(data={"dataset": "sine_1d", "samples": 100, "noise": 0.3})
    resampled_seconds = time_sweep(curve_network, {"width": list(range(1, 33))}, resample=True)
    print(f"32 widths × 8 resampled seeds, on one input: {resampled_seconds:.2f} s")
    print(f"Local: {describe_speeds(server)}")
    with (
        tempfile.TemporaryDirectory() as directory,
        start_dask_cluster(Path(directory)) as cluster,
        ServerProcess(Path(directory), "--scheduler", cluster.address) as dask_server,
    ):
        print(f"Dask: {describe_speeds(dask_server)}")


def describe_speeds(server):
    network = server.api.create()
    sweep_seconds = time_sweep(network, {"learning_rate": RATES})
    start_time = time.perf_counter()
    for _ in range(50):
        network.get("/deltas")
    read_seconds, start_time = (time.perf_counter() - start_time) / 50, time.perf_counter()
    steps_per_second = network.step(epochs=5000)["step"] / (time.perf_counter() - start_time)
    return (
        f"sweep {sweep_seconds:.2f} s, a read {1000 * read_seconds:.1f} ms, "
        f"one run {steps_per_second:,.0f} steps/s"
    )
