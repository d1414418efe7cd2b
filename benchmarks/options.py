"""The time of a step with each training option, as a multiple of plain SGD's with tanh.

.venv/bin/python -m benchmarks.options

A slice is one call of `advance`, as a worker makes it, and includes the shuffle and the metrics of
each epoch. Slices of an option and of plain SGD alternate, and the median ratio of their CPU times
is reported. In brackets is the ratio to plain SGD plus the option's own arithmetic: the extra time
that NumPy needs for its textbook formula, on as many values as a step has. That is measured on
blocks that fit in the cache, so it includes almost no call overhead or memory traffic.
"""

import time
from dataclasses import replace
from statistics import median
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from engine.data.generators import generate_dataset
from engine.hyperparameters import EarlyStopping, Schedule
from engine.nn.network import count_parameters
from engine.training.advance import advance
from engine.training.early_stopping import BestEpoch
from tests.support.runs import create_run

ROUND_COUNT = 15
SLICE_SECONDS = 0.013
WARM_UP_EPOCH_COUNT = 2
BLOCK_LENGTH, BLOCK_COUNT = 4_096, 20
DROPOUT = 0.2


class Size(NamedTuple):
    hidden_widths: tuple[int, ...]
    batch_size: int
    sample_count: int  # Half are for training.


SIZES = [Size((4, 2), 10, 500), Size((32, 32), 32, 2_048), Size((256, 256), 64, 2_048)]

_rng = np.random.default_rng(0)
z, g, m, w = _rng.normal(size=(4, BLOCK_LENGTH))
v = g**2


def update_adam():
    m_new, v_new = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
    return w - 0.01 * m_new / (np.sqrt(1.5 * v_new) + 1e-8)


def apply_dropout():
    mask = (_rng.random(BLOCK_LENGTH, np.float32) >= DROPOUT) * (1 / (1 - DROPOUT))
    return z * mask, g * mask


def compute_gelu_gate():
    return 0.5 + 0.5 * np.tanh(z * (0.79788 + 0.035677 * z * z))


# The update of each parameter.
UPDATES = {
    "sgd": lambda: w - 0.01 * g,
    "momentum": lambda: w - 0.01 * (0.9 * m + g),
    "nesterov": lambda: w - 0.01 * (g + 0.9 * (0.9 * m + g)),
    "adagrad": lambda: w - 0.01 * g / (np.sqrt(v + g * g) + 1e-10),
    "rmsprop": lambda: w - 0.01 * g / (np.sqrt(0.99 * v + 0.01 * g * g) + 1e-8),
    "adam": update_adam,
    "adamw": lambda: update_adam() - 1e-4 * w,
}
# Each activation, and its derivative from the values of the forward pass, for which m and w stand.
ACTIVATIONS = {
    "tanh": (lambda: np.tanh(z), lambda: 1 - m * m),
    "elu": (lambda: np.maximum(z, 0) + np.expm1(np.minimum(z, 0)), lambda: 1 + np.minimum(m, 0)),
    "gelu": (
        lambda: z * compute_gelu_gate(),
        lambda: w + m * (1 - w) * (1.5958 + 0.21406 * z * z),
    ),
    "silu": (lambda: z / (1 + np.exp(-z)), lambda: w + m * (1 - w)),
    "step": (lambda: (z > 0).astype(float), lambda: np.zeros_like(z)),
}
SCHEDULES = [
    Schedule("step", epochs=100, gamma=0.5),
    Schedule("exponential", gamma=0.999),
    Schedule("cosine", epochs=1_000),
]


class Option(NamedTuple):
    """`formulas` are its arithmetic, less plain SGD's: a sign, a formula, and its kind of value."""

    name: str
    settings: dict
    formulas: tuple = ()


def list_options():
    for name in list(UPDATES)[1:]:
        formulas = (1, UPDATES[name], "parameters"), (-1, UPDATES["sgd"], "parameters")
        yield Option(f"`{name}`", {"optimizer": name}, formulas)
    for schedule in SCHEDULES:
        yield Option(f"`{schedule.kind}` schedule", {"schedule": schedule})
    yield Option(f"Dropout {DROPOUT}", {"dropout": DROPOUT}, ((1, apply_dropout, "trained"),))
    formulas = ((1, lambda: w - np.clip(w, -1e-4, 1e-4), "parameters"),)
    yield Option("Proximal L1", {"l1": 1e-4, "l1_update": "proximal"}, formulas)
    # The validation samples replace test samples, so an epoch has the same steps and evaluations.
    settings = {"validation_fraction": 0.2, "early_stopping": EarlyStopping(10**9)}
    yield Option("Validation with early stopping", settings)
    for name in list(ACTIVATIONS)[1:]:
        formulas = tuple(
            (sign, formula, kind)
            for sign, activation in ((1, name), (-1, "tanh"))
            for formula, kind in zip(ACTIVATIONS[activation], ("forward", "trained"), strict=True)
        )
        yield Option(f"`{name}`", {"activation": name}, formulas)


def measure_cpu_seconds(function, call_count=1):
    start_time = time.thread_time()
    for _ in range(call_count):
        function()
    return (time.thread_time() - start_time) / call_count


def create_trainer(size, activation="tanh", dropout=0, validation_fraction=0, **training):
    """Returns a function that trains a number of epochs, always from the same state."""
    data = generate_dataset("moons", size.sample_count, noise=0.1)
    data = replace(data, validation_count=round(validation_fraction * size.sample_count))
    layers = [*((units, activation, dropout) for units in size.hidden_widths), (1, "sigmoid")]
    training |= {"batch_size": size.batch_size, "learning_rate": 0.01}
    run = create_run(data, *layers, loss="cross_entropy", **training)
    steps_per_epoch = run.training.get_steps_per_epoch(data.train_count)
    run = advance(run, data, WARM_UP_EPOCH_COUNT * steps_per_epoch).run

    def train_epochs(epoch_count):
        best = BestEpoch() if validation_fraction else None
        assert advance(run, data, epoch_count * steps_per_epoch, best=best).stopped_by == "count"

    return train_epochs


def count_epoch_values(size):
    """The numbers of parameter updates, and of hidden activations with and without a gradient."""
    widths, train_count = (2, *size.hidden_widths, 1), size.sample_count // 2
    return {
        "parameters": count_parameters(widths) * (train_count // size.batch_size),
        "trained": sum(size.hidden_widths) * train_count,
        "forward": sum(size.hidden_widths) * (train_count + size.sample_count),
    }


def measure_option(size, option):
    """Plain SGD's seconds a step, and the option's ratios to it without and with the arithmetic."""
    train_plain, train_option = create_trainer(size), create_trainer(size, **option.settings)
    epoch_count = max(1, round(SLICE_SECONDS * 3 / measure_cpu_seconds(lambda: train_plain(3))))
    value_counts, rounds = count_epoch_values(size), []
    for _ in range(ROUND_COUNT):
        plain_seconds = measure_cpu_seconds(lambda: train_plain(epoch_count)) / epoch_count
        seconds = measure_cpu_seconds(lambda: train_option(epoch_count)) / epoch_count
        arithmetic_seconds = sum(
            sign * measure_cpu_seconds(formula, BLOCK_COUNT) * value_counts[kind] / BLOCK_LENGTH
            for sign, formula, kind in option.formulas
        )
        baseline_seconds = plain_seconds + max(0, arithmetic_seconds)
        step_seconds = plain_seconds / (size.sample_count // 2 // size.batch_size)
        rounds.append((step_seconds, seconds / plain_seconds, seconds / baseline_seconds))
    return [median(column) for column in zip(*rounds, strict=True)]


def measure(server=None):
    """It needs no server: it calls the engine in this process."""
    titles = (
        f"2-{'-'.join(map(str, size.hidden_widths))}-1, batch {size.batch_size}" for size in SIZES
    )
    print(f"| Option | {' | '.join(titles)} |\n|---|---|---|---|")
    plain_rows = []
    with threadpool_limits(1):
        for option in list_options():
            results = [measure_option(size, option) for size in SIZES]
            cells = (
                f"{ratio:.2f}" + (f" ({own_ratio:.2f})" if option.formulas else "")
                for _, ratio, own_ratio in results
            )
            print(f"| {option.name} | {' | '.join(cells)} |", flush=True)
            plain_rows.append([step_seconds for step_seconds, _, _ in results])
    cells = (f"{1e6 * seconds:,.1f} µs" for seconds in np.median(plain_rows, axis=0))
    print(f"| A step of plain SGD | {' | '.join(cells)} |")


if __name__ == "__main__":
    measure()
