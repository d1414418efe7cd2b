"""Under a memory cap, each limit accepts its largest input and rejects larger ones."""

import json
import sys

import pytest

from tests.support.processes import MEMORY_CAP_LAUNCHER, start_classroom_process

pytestmark = pytest.mark.slow

ONE_SAMPLE = {"x": [[1]], "y": [[0]]}


def build_layers(*widths):
    return [{"units": units} for units in widths] + [{"units": 1, "activation": "sigmoid"}]


def build_zeros_json(rows, columns):
    return "[" + ",".join(["[" + ",".join("0" * columns) + "]"] * rows) + "]"


def post_json_text(api, path, text):
    return api.post(path, content=text, headers={"Content-Type": "application/json"})


def step_if_created(api, response):
    """Trains an accepted network for one step, which must also fit in memory."""
    if not response.is_success:
        return response
    return api.post(f"/networks/{response.json()['id']}/step", json={})


def post_network(api, **body):
    return step_if_created(api, api.post("/networks", json=body))


def post_samples(api, rows, inputs, hidden=(1,)):
    data = f'{{"x": {build_zeros_json(rows, inputs)}, "y": {build_zeros_json(rows, 1)}}}'
    body = f'{{"data": {data}, "layers": {json.dumps(build_layers(*hidden))}}}'
    return step_if_created(api, post_json_text(api, "/networks", body))


def post_table(api, rows, columns, cell=lambda row: row % 7):
    lines = [",".join(f"c{index}" for index in range(columns))]
    lines += [",".join([str(cell(row))] * columns) for row in range(rows)]
    return api.post("/tables", files={"file": ("t.csv", "\n".join(lines).encode())})


def post_categories(api, count, as_target):
    text = "word,number\n" + "".join(f"w{size % count},{size}.5\n" for size in range(3 * count))
    id = api.post("/tables", files={"file": ("t.csv", text.encode())}).json()["id"]
    response = api.patch(f"/tables/{id}", json={"kinds": {"word": "category"}})
    target, input = ("word", "number") if as_target else ("number", "word")
    data = {"table": id, "target": target, "inputs": [input]}
    return post_network(api, data=data) if response.is_success else response


def post_to_new_network(api, path, body, **settings):
    return api.post(api.create(**settings).path + path, json=body)


def post_formula(api, text):
    return api.post("/derivatives", json={"expression": text, "at": {"x": 0.5}, "explain": True})


def post_variables(api, count):
    point = {f"x{size}": 1 for size in range(count)}
    return api.post(
        "/derivatives", json={"expression": "+".join(point), "at": point, "explain": True}
    )


def post_sweep(api, settings, **request):
    response = post_to_new_network(api, "/sweeps", request, **settings)
    if response.is_success:
        assert api.post(f"/sweeps/{response.json()['id']}/cancel").json()["status"] != "failed"
    return response


def post_challenge(api, **rules):
    return api.post(f"/classes/{api.create_class()}/challenges", json={"title": "c", **rules})


# For each limit: the maximum size, a far larger size, and a function that sends a request.
LIMITS = {
    "layers": (
        32,
        10**5,
        lambda api, size: post_network(api, layers=build_layers(*[2] * (size - 1))),
    ),
    "units": (2_048, 10**12, lambda api, size: post_network(api, layers=build_layers(size))),
    "inputs": (4_096, 10**7, lambda api, size: post_samples(api, 1, size)),
    "parameters": (
        1_217,
        2_048,
        lambda api, size: post_network(api, data=ONE_SAMPLE, layers=build_layers(2_048, size)),
    ),
    "examined parameters": (
        497,
        1_500,
        lambda api, size: post_to_new_network(
            api, "/microscope", {"samples": [0]}, layers=build_layers(size, size)
        ),
    ),
    "generated samples": (
        20_000,
        10**12,
        lambda api, size: post_network(api, data={"samples": size}),
    ),
    "given samples": (200_000, 5 * 10**6, lambda api, size: post_samples(api, size, 1)),
    "drawn points": (
        2_000,
        10**6,
        lambda api, size: post_network(api, data={"points": [[0, 1]] * size, "labels": [1] * size}),
    ),
    "drawn classes": (
        12,
        10**9,
        lambda api, size: post_network(api, data={"points": [[0, 1]], "labels": [size - 1]}),
    ),
    "values in the data": (2_500, 8_000, lambda api, size: post_samples(api, size, 3_999)),
    "samples × parameters": (
        704,
        1_500,
        lambda api, size: post_network(
            api, data={"samples": 20_000}, layers=build_layers(size, size)
        ),
    ),
    "samples × units": (498, 2_048, lambda api, size: post_samples(api, 200_000, 1, [size])),
    "batch size × units": (
        4_000,
        10_000,
        lambda api, size: post_network(
            api, data={"samples": 20_000}, layers=build_layers(997), training={"batch_size": size}
        ),
    ),
    "traced samples × units": (
        500,
        200_000,
        lambda api, size: post_to_new_network(
            api, "/trace", {"samples": [0] * size}, layers=build_layers(997)
        ),
    ),
    "checking": (
        431,
        10**5,
        lambda api, size: post_to_new_network(
            api,
            "/check",
            {"samples": [0] * size, "layers": [{}, {"db": [9]}]},
            layers=build_layers(997),
        ),
    ),
    "size of a number": (
        1e30,
        1e300,
        lambda api, size: post_network(api, data={"x": [[size]], "y": [[0]]}),
    ),
    "name": (100, 10**7, lambda api, size: post_network(api, name="n" * size)),
    "table rows": (200_000, 3 * 10**6, lambda api, size: post_table(api, size, 2)),
    "table columns": (1_000, 10**6, lambda api, size: post_table(api, 3, size)),
    "table cells": (10_000, 16_000, lambda api, size: post_table(api, size, 1_000)),
    "categories": (1_000, 50_000, lambda api, size: post_categories(api, size, as_target=False)),
    "classes": (100, 1_000, lambda api, size: post_categories(api, size, as_target=True)),
    "formula length": (1_000, 10**7, lambda api, size: post_formula(api, "x".ljust(size))),
    "formula depth": (200, 999, lambda api, size: post_formula(api, "-" * (size - 1) + "x")),
    "formula variables": (20, 200, post_variables),
    "terms": (100, 10**9, lambda api, size: api.post("/approximations", json={"m": size})),
    "sweep runs": (
        16,
        64,
        lambda api, size: post_sweep(api, {}, vary={"width": list(range(1, 17))}, seeds=size),
    ),
    "sweep epochs": (
        2_000,
        10**9,
        lambda api, size: post_sweep(api, {}, vary={"l2": [0]}, epochs=size),
    ),
    "sweep parameters": (
        2,
        64,
        lambda api, size: post_sweep(
            api,
            {"data": ONE_SAMPLE, "layers": build_layers(997, 997)},
            vary={"l2": [0]},
            seeds=size,
        ),
    ),
    "class size": (
        1_000,
        10**9,
        lambda api, size: api.post("/classes", json={"name": "c", "capacity": size}),
    ),
    "nickname": (
        40,
        10**4,
        lambda api, size: api.post(
            f"/classes/{api.create_class()}/join", json={"name": "n" * size}
        ),
    ),
    "challenge parameters": (
        20_000,
        10**9,
        lambda api, size: post_challenge(api, max_parameters=size),
    ),
    "challenge steps": (100_000, 10**12, lambda api, size: post_challenge(api, steps=size)),
}


@pytest.fixture(scope="module")
def capped_server(tmp_path_factory):
    launcher = MEMORY_CAP_LAUNCHER if sys.platform == "linux" else ()
    with start_classroom_process(
        tmp_path_factory.mktemp("capped"), launcher=launcher, RUST_BACKTRACE="0"
    ) as server:
        yield server
    assert server.log_path.read_text() == ""


@pytest.mark.parametrize("name", LIMITS)
def test_limit_accepts_its_maximum_and_rejects_more(capped_server, name):
    maximum, far_above, send_request = LIMITS[name]
    accepted = send_request(capped_server.api, maximum)
    assert accepted.is_success, accepted.text[:300]
    just_above = maximum + 1 if isinstance(maximum, int) else maximum * 1.001
    for amount in (just_above, far_above):
        rejected = send_request(capped_server.api, amount)
        assert rejected.status_code in (413, 422), f"{amount}: {rejected.text[:300]}"
        assert len(rejected.content) < 2_000


@pytest.mark.parametrize(
    ("path", "field_count", "expected_text"),
    [
        ("/step", 40_000, "Extra inputs"),
        ("/step", 800_000, "more than 50,000 named fields"),
        ("/predict", 990_000, "990,000 fields are unknown"),
        ("/predict", 5_000_000, "more than 1,000,000 named fields"),
    ],
)
def test_body_with_too_many_fields_is_rejected(capped_server, path, field_count, expected_text):
    body = "{" + ",".join(f'"{size:x}":0' for size in range(field_count)) + "}"
    assert (
        expected_text
        in post_json_text(capped_server.api, capped_server.api.create().path + path, body).text
    )


def test_body_with_too_many_values_or_lists_is_rejected(capped_server):
    assert (
        "13,000,000 values"
        in post_json_text(capped_server.api, "/networks", build_zeros_json(1, 30_000_000)).text
    )
    assert (
        "600,000 lists"
        in post_json_text(capped_server.api, "/networks", build_zeros_json(10_000_000, 1)).text
    )
