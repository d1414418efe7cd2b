"""Runs one Python peer on the workload in a directory. Each returns a function that trains."""

import json
import sys
import time
import warnings
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil


def engine(workload, data):
    from app.jobs.building import build_initial_state
    from app.schemas.networks import NetworkSpec
    from engine.training.advance import advance

    context = build_initial_state(NetworkSpec(**workload.spec)).context
    steps = context.run.count_steps_to_finish(workload.epochs, context.data.train_count)
    return lambda: (steps, advance(context.run, context.data, steps).metrics.train_loss)


def scikit_learn(workload, data):
    from sklearn.neural_network import MLPClassifier

    labels = data.train_y[:, 0] if data.train_y.shape[1] == 1 else data.train_y.argmax(axis=1)
    all_x = np.vstack([data.train_x, data.test_x])
    warnings.simplefilter("ignore")

    def train():
        model = MLPClassifier(
            workload.hidden,
            "tanh",
            solver="sgd",
            alpha=0,
            batch_size=workload.batch,
            learning_rate_init=workload.rate,
            momentum=0,
            nesterovs_momentum=False,
            max_iter=workload.epochs,
            n_iter_no_change=workload.epochs,
            random_state=0,
        ).fit(data.train_x, labels)
        for _ in range(
            workload.epochs
        ):  # Afterwards, since partial_fit in each epoch would be slower.
            model.predict_proba(all_x)
        return model.n_iter_ * -(-len(labels) // workload.batch), model.loss_

    return train


def pytorch(workload, data):
    import torch
    from torch import nn

    torch.set_num_threads(1)
    x, y, test_x, test_y = map(
        torch.from_numpy, (data.train_x, data.train_y, data.test_x, data.test_y)
    )
    widths = [x.shape[1], *workload.hidden, y.shape[1]]
    criterion = nn.BCEWithLogitsLoss() if y.shape[1] == 1 else nn.CrossEntropyLoss()
    if y.shape[1] > 1:
        y, test_y = y.argmax(1), test_y.argmax(1)
    torch.optim.SGD([torch.zeros(1, requires_grad=True)]).step()  # Its first use imports more.

    def train():
        layers = [nn.Linear(*pair, dtype=x.dtype) for pair in pairwise(widths)]
        for layer in layers:
            nn.init.xavier_uniform_(layer.weight)
        model = nn.Sequential(
            *(part for layer in layers[:-1] for part in (layer, nn.Tanh())), layers[-1]
        )
        optimizer, steps = torch.optim.SGD(model.parameters(), workload.rate, fused=True), 0
        for _ in range(workload.epochs):
            order = torch.randperm(len(x))
            for inputs, targets in zip(
                x[order].split(workload.batch), y[order].split(workload.batch), strict=True
            ):
                optimizer.zero_grad()
                criterion(model(inputs), targets).backward()
                optimizer.step()
                steps += 1
            with torch.inference_mode():
                loss, _ = criterion(model(x), y).item(), criterion(model(test_x), test_y).item()
        return steps, loss

    return train


def jax_jit(workload, data):
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", workload.dtype == "float64")
    arrays = [
        jnp.asarray(array) for array in (data.train_x, data.train_y, data.test_x, data.test_y)
    ]
    widths, batches = (
        [data.train_x.shape[1], *workload.hidden, data.train_y.shape[1]],
        len(data.train_x) // workload.batch,
    )

    def compute_loss(layers, a, y):
        for W, b in layers[:-1]:
            a = jnp.tanh(a @ W + b)
        z = a @ layers[-1][0] + layers[-1][1]
        terms = jax.nn.softplus(z) - y * z if y.shape[1] == 1 else -y * jax.nn.log_softmax(z)
        return terms.sum(axis=1).mean()

    @jax.jit
    def epoch(layers, order, x, y, test_x, test_y):
        def step(layers, rows):
            gradient = jax.grad(compute_loss)(layers, x[rows], y[rows])
            return jax.tree.map(
                lambda value, gradient_part: value - workload.rate * gradient_part, layers, gradient
            ), None

        layers, _ = jax.lax.scan(step, layers, order)
        return layers, compute_loss(layers, x, y), compute_loss(layers, test_x, test_y)

    def train():
        rng = np.random.default_rng(0)
        layers = [
            (
                rng.uniform(-1, 1, pair).astype(workload.dtype) * (6 / sum(pair)) ** 0.5,
                np.zeros(pair[1], workload.dtype),
            )
            for pair in pairwise(widths)
        ]
        for _ in range(workload.epochs):
            order = rng.permutation(len(data.train_x))[: batches * workload.batch].reshape(
                batches, -1
            )
            layers, loss, _ = epoch(layers, order, *arrays)
        return workload.epochs * batches, float(loss)

    return train


def matmul(workload, data):
    square = np.ones((1500, 1500), workload.dtype)
    return lambda: (2 * len(square @ square) ** 3, 0)


def time_training(train):
    started = time.perf_counter()
    steps, loss = train()
    seconds = time.perf_counter() - started
    return {"steps": steps, "loss": float(loss), "seconds": seconds, "flops": steps / seconds}


if __name__ == "__main__":
    peer, directory, rounds = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
    if hasattr(
        process := psutil.Process(), "cpu_affinity"
    ):  # The only sure limit on JAX's threads.
        process.cpu_affinity(process.cpu_affinity()[:1])
    settings = SimpleNamespace(**json.loads((directory / "work.json").read_text()))
    trainer = globals()[peer](settings, SimpleNamespace(**np.load(directory / "data.npz")))
    print(json.dumps([time_training(trainer) for _ in range(rounds)]))
