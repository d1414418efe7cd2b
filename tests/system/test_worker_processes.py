"""Sends every kind of job to worker processes. The inline executor pickles nothing."""

import json

import msgpack
import pytest

from app.jobs.export.formats import FORMATS
from tests.support.api import parse_success
from tests.support.exports import download_export
from tests.support.routes import ACCESS_RULES, ValidRequest
from tests.support.sample_table import upload_table


@pytest.fixture(scope="module")
def student(classroom_process):
    return classroom_process.api.join(classroom_process.api.create_class(), "Ada")


@pytest.mark.parametrize("route", [route for route in ACCESS_RULES if "DELETE" not in route])
def test_route_succeeds(classroom_process, route):
    response = ValidRequest(classroom_process.api, route).send()
    assert response.is_success, response.text


def test_table_network_is_replayed_exported_and_resplit(student):
    network = student.create(data={"table": upload_table(student)["id"]})
    network.step(steps=30)
    assert network.get(step=7)["step"] == 7
    assert network.post("/predict", rows=[{"area": 50}])["labels"]
    for format in FORMATS:
        assert download_export(network, format)
    assert network.patch(data={"test_fraction": 0.5})["data"]["test_samples"] == 60


def test_frames_are_rendered(classroom_process, student):
    network, other_network = student.create(), student.create(seed=1)
    network.step(steps=30)
    view = {"step": 7, "sample": 0, "gradients": True, "hidden_space": {"layer": 1, "side": "a"}}
    watch = {"type": "watch", "network": network.id, "compare": other_network.id, "view": view}
    with classroom_process.open_socket(student.token) as socket:
        socket.send(json.dumps(watch))
        while (message := msgpack.unpackb(socket.recv(10)))["type"] == "replay":
            pass
    assert (message["type"], message["network"]["step"]) == ("frame", 7)


def test_table_challenge_is_created_and_scored(classroom_process):
    teacher = classroom_process.api
    class_code = teacher.create_class()
    student = teacher.join(class_code, "Ada")
    upload_table(student, "area,b\n1,x\n2,y\n")  # A shared column triggers the leak check.
    body = {"title": "Table", "steps": 10, "data": {"table": upload_table(teacher)["id"]}}
    challenge = parse_success(teacher.post(f"/classes/{class_code}/challenges", json=body))
    entry = {"layers": [{"units": 1, "activation": "sigmoid"}]}
    result = parse_success(student.post(f"/challenges/{challenge['id']}/entries", json=entry))
    assert result["entries"] == 1


@pytest.mark.parametrize(
    ("step_path", "attempt"),
    [
        ("approximation/steps/more-terms", {"approximation": {"m": 3}}),
        ("differentiation/steps/symbolic", {"derivatives": {"expression": "x", "at": {"x": 1}}}),
        ("backpropagation/steps/vanishing", {}),
        ("backpropagation/steps/output", {"answer": 0}),
        ("layers/steps/exercise", {}),
    ],
)
def test_lesson_goal_is_evaluated(student, step_path, attempt):
    parse_success(student.post(f"/lessons/{step_path}/open"))
    assert not parse_success(student.post(f"/lessons/{step_path}/check", json=attempt))["met"]


@pytest.mark.parametrize(
    ("path", "body", "expected_type"),
    [
        ("/networks", {"seed": -1}, "greater_than_equal"),
        ("/derivatives", {"expression": "1/0"}, "undefined"),
    ],
    ids=["InvalidBodyError", "InputError"],
)
def test_error_raised_in_a_worker_reaches_the_client(student, path, body, expected_type):
    response = student.post(path, json=body)
    assert (response.status_code, response.json()["detail"][0]["type"]) == (422, expected_type)
