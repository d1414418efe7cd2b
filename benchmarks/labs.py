"""The labs through REST. Each formula is new to the server, so nothing comes from a cache."""

from itertools import count

from benchmarks.wide import measure_milliseconds
from tests.support.api import parse_success

LONG_FORMULA = " + ".join(f"sin(x{n % 20} x{(n + 7) % 20})" for n in range(60))


def measure(server):
    unique_numbers = count(1)

    def post(path, expression, **body):
        body["expression"] = f"{expression} + {next(unique_numbers)}"
        return parse_success(server.api.post(path, json=body))

    def create_check_call(network):
        wrong_answers = [{}] * (len(network.get()["layers"]) - 1) + [{"db": [7]}]
        return lambda: network.post(
            "/check", samples=list(range(10)), layers=wrong_answers, digits=4
        )

    deep_network = server.api.create(
        layers=[{"units": 8}] * 6 + [{"units": 1, "activation": "sigmoid"}]
    )
    calls = {
        "A typical formula, explained": lambda: post(
            "/derivatives", "ln(x) + x y - sin(y)", default=2, explain=True
        ),
        "60 terms in 20 variables, explained": lambda: post(
            "/derivatives", LONG_FORMULA, default=2, explain=True
        ),
        "Checking 10 samples, 2-4-2-1": create_check_call(server.api.create()),
        "Checking 10 samples, 2-(8×6)-1": create_check_call(deep_network),
        "Three gradients, 2-(8×6)-1": lambda: deep_network.post(
            "/gradients", samples=list(range(8))
        ),
        "Approximating a new f, m = 50": lambda: post("/approximations", "sin(9x)", m=50),
    }
    print("| Call | Median |\n|---|---|")
    for name, call in calls.items():
        print(f"| {name} | {measure_milliseconds(call, times=11):.0f} ms |")
