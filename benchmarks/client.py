"""The Python client: a large trace, small calls, and the cost of logging a PyTorch loop."""

import time
from contextlib import nullcontext
from importlib.util import find_spec
from statistics import median
from timeit import repeat

import numpy as np

import glassnet

REPEAT_COUNT = 7
CALL_COUNT = 30
LOOP_STEP_COUNT = 2_000


def measure(server):
    with glassnet.connect(server.url) as client:
        layers = [{"units": 128}, {"units": 10, "activation": "softmax"}]
        large = client.create_network(data={"dataset": "mnist"}, layers=layers)
        x, y = map(np.vstack, zip(large.get_data("train"), large.get_data("test"), strict=True))
        small, point = client.create_network(), np.array([0.5, -1])
        small.step()
        calls = {
            "Tracing 5,000 MNIST images through 784-128-10": (lambda: large.trace(x, y), 1),
            "Tracing one sample of 2-4-2-1": (lambda: small.trace(point, 1), CALL_COUNT),
            "Predicting one sample": (lambda: small.predict(point), CALL_COUNT),
            "Reading the weights": (small.get_weights, CALL_COUNT),
            "One step": (small.step, CALL_COUNT),
        }
        for name, (call, count) in calls.items():
            seconds = median(repeat(call, number=1, repeat=REPEAT_COUNT * count))
            print(f"{name}: {1000 * seconds:.1f} ms")
        if find_spec("torch"):
            for widths, batch_size in [((2, 8, 2), 10), ((64, 32, 10), 32), ((784, 128, 10), 64)]:
                measure_logging(client, widths, batch_size)


def measure_logging(client, widths, batch_size):
    import torch

    torch.set_num_threads(1)
    x, y = torch.randn(1_000, widths[0]), torch.randint(widths[2], (1_000,))

    def time_loop(is_watched):
        first, last = torch.nn.Linear(*widths[:2]), torch.nn.Linear(*widths[1:])
        model = torch.nn.Sequential(first, torch.nn.Tanh(), last)
        optimizer = torch.optim.SGD(model.parameters(), 0.1)
        with client.watch(model, x, y) if is_watched else nullcontext() as recorder:
            started = time.perf_counter()
            for step in range(1, LOOP_STEP_COUNT + 1):
                batch = torch.randint(len(x), (batch_size,))
                optimizer.zero_grad()
                torch.nn.functional.cross_entropy(model(x[batch]), y[batch]).backward()
                optimizer.step()
                if recorder:
                    recorder.log(step)
            return time.perf_counter() - started

    ratios = [time_loop(True) / time_loop(False) for _ in range(2 * REPEAT_COUNT)]
    print(f"Logging a loop of {'-'.join(map(str, widths))}: {median(ratios) - 1:+.1%}")
