"""Write tests/fixtures/reference/trajectories.json, by training small networks in PyTorch.

.venv/bin/pip install torch
.venv/bin/python -m scripts.record_trajectories

Only the order of the batches comes from glassnet's engine.
"""

import json
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch.optim import lr_scheduler

from engine.randomness import get_epoch_order

Settings = dict[str, Any]

OUTPUT_PATH = Path(__file__).resolve().parent.parent / "tests/fixtures/reference/trajectories.json"
SEED = 5
WIDTHS = (2, 3, 2, 2)
SAMPLE_COUNT, BATCH_SIZE, EPOCH_COUNT = 7, 3, 6  # The last batch of an epoch has one sample.
RECORDED_STEPS = (1, 8, 18)  # The first, one within an epoch, and the last.

ACTIVATIONS = {
    "tanh": torch.tanh,
    "elu": F.elu,
    "gelu": partial(F.gelu, approximate="tanh"),
    "silu": F.silu,
    "step": lambda z: torch.relu(torch.sign(z)),
}
CUSTOM_COEFFICIENTS = {
    "sgd": {},
    "momentum": {"momentum": 0.6},
    "nesterov": {"momentum": 0.7},
    "adagrad": {},
    "rmsprop": {"beta2": 0.8},
    "adam": {"beta1": 0.5, "beta2": 0.9},
    "adamw": {"beta1": 0.8, "beta2": 0.95, "weight_decay": 0.3},
}
SCHEDULES = [
    {"kind": "step", "epochs": 2, "gamma": 0.5},
    {"kind": "exponential", "gamma": 0.7},
    {"kind": "cosine", "epochs": 4},
]


def list_cases() -> Iterator[tuple[str, str, Settings]]:
    """Each case's name, hidden activation and training settings."""
    for optimizer, coefficients in CUSTOM_COEFFICIENTS.items():
        yield optimizer, "tanh", {"optimizer": optimizer}
        yield f"{optimizer}-custom-l2", "tanh", {"optimizer": optimizer, "l2": 0.05} | coefficients
    yield "momentum-zero", "tanh", {"optimizer": "momentum", "momentum": 0}
    yield "adamw-zeros", "tanh", {"optimizer": "adamw", "beta1": 0, "beta2": 0, "weight_decay": 0}
    for schedule in SCHEDULES:
        for optimizer in ("sgd", "nesterov", "adamw"):
            training = {"optimizer": optimizer, "l2": 0.05, "schedule": schedule}
            yield f"{optimizer}-{schedule['kind']}-schedule", "tanh", training
    for activation in ("elu", "gelu", "silu", "step"):
        yield activation, activation, {"optimizer": "nesterov", "l2": 0.05}


def create_optimizer(parameters: list[torch.Tensor], training: Settings) -> torch.optim.Optimizer:
    """Passes only the coefficients that `training` has, so the others are PyTorch's defaults."""
    name, options = training["optimizer"], {"lr": training["learning_rate"]}
    if name in ("momentum", "nesterov"):  # torch.optim.SGD has no default momentum.
        options |= {"momentum": training.get("momentum", 0.9), "nesterov": name == "nesterov"}
    if "beta1" in training:
        options["betas"] = float(training["beta1"]), float(training["beta2"])
    elif "beta2" in training:
        options["alpha"] = training["beta2"]
    if "weight_decay" in training:
        options["weight_decay"] = training["weight_decay"]
    class_names = {"adagrad": "Adagrad", "rmsprop": "RMSprop", "adam": "Adam", "adamw": "AdamW"}
    return getattr(torch.optim, class_names.get(name, "SGD"))(parameters, **options)


def create_scheduler(
    optimizer: torch.optim.Optimizer, schedule: Settings
) -> lr_scheduler.LRScheduler:
    if schedule["kind"] == "step":
        return lr_scheduler.StepLR(optimizer, schedule["epochs"], schedule["gamma"])
    if schedule["kind"] == "exponential":
        return lr_scheduler.ExponentialLR(optimizer, schedule["gamma"])
    return lr_scheduler.CosineAnnealingLR(optimizer, schedule["epochs"])


def train_network(problem: Settings, activation: str, training: Settings) -> Iterator[Settings]:
    """After each step: its number, its learning rate, and each layer's [b | W], row by row."""
    to_tensor = partial(torch.tensor, dtype=torch.float64)
    x, y = to_tensor(problem["data"]["x"]), to_tensor(problem["data"]["y"])
    layers = [
        [to_tensor(layer[name], requires_grad=True) for name in ("W", "b")]
        for layer in problem["weights"]
    ]
    optimizer = create_optimizer([tensor for layer in layers for tensor in layer], training)
    schedule, step = training.get("schedule"), 0
    scheduler = schedule and create_scheduler(optimizer, schedule)
    for epoch in range(EPOCH_COUNT):
        order = torch.tensor(get_epoch_order(SEED, epoch, SAMPLE_COUNT, BATCH_SIZE, 0))
        for batch in order.split(BATCH_SIZE):
            a = x[batch]
            for W, b in layers[:-1]:
                a = ACTIVATIONS[activation](F.linear(a, W, b))
            loss = F.cross_entropy(F.linear(a, *layers[-1]), y[batch])
            penalty = training.get("l2", 0) / 2 * sum(W.square().sum() for W, _ in layers)
            optimizer.zero_grad()
            (loss + penalty).backward()
            optimizer.step()
            step += 1
            values = torch.cat([torch.column_stack([b, W]).ravel() for W, b in layers]).tolist()
            yield {
                "step": step,
                "learning_rate": optimizer.param_groups[0]["lr"],
                "parameters": [round(value, 13) for value in values],
            }
        # PyTorch's cosine would rise again after its minimum.
        if schedule and (schedule["kind"] != "cosine" or epoch < schedule["epochs"]):
            scheduler.step()


def create_problem() -> Settings:
    """The fields of `POST /networks` that every case shares."""
    rng = np.random.default_rng(SEED)

    def sample(*shape: int) -> list[Any]:
        return rng.normal(size=shape).round(2).tolist()

    labels = np.arange(SAMPLE_COUNT) % WIDTHS[-1]
    return {
        "seed": SEED,
        "loss": "cross_entropy",
        "data": {"x": sample(SAMPLE_COUNT, WIDTHS[0]), "y": np.eye(WIDTHS[-1])[labels].tolist()},
        "weights": [
            {"W": sample(units, inputs), "b": sample(units)} for inputs, units in pairwise(WIDTHS)
        ],
    }


def write_trajectories() -> None:
    problem, cases = create_problem(), []
    for name, activation, settings in list_cases():
        training = {"learning_rate": 0.05, "batch_size": BATCH_SIZE} | settings
        layers = [{"units": units, "activation": activation} for units in WIDTHS[1:-1]]
        layers.append({"units": WIDTHS[-1], "activation": "softmax"})
        points = train_network(problem, activation, training)
        expected = [point for point in points if point["step"] in RECORDED_STEPS]
        cases.append({"name": name, "layers": layers, "training": training, "expected": expected})
    case_lines = ",\n".join(map(json.dumps, cases))
    OUTPUT_PATH.write_text(
        f'{{"source": "PyTorch {torch.__version__}",\n"problem": {json.dumps(problem)},\n'
        f'"cases": [\n{case_lines}\n]}}\n'
    )


if __name__ == "__main__":
    write_trajectories()
