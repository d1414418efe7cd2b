"""A pause, an edit or a disconnection interrupts a long /step, and `stopped_by` reports which."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.support.api import parse_success
from tests.support.polling import wait_until

LONG_STEP_REQUEST = {"epochs": 10**6}
INTERRUPTIONS = [
    ("POST", "{network}/pause", {}, "paused"),
    ("POST", "/classes/{code}/pause", {}, "paused"),
    ("POST", "{network}/reset", {}, "edited"),
    ("POST", "{network}/rewind", {"step": 1}, "edited"),
    ("PATCH", "{network}", {"layers": [{"units": 1, "activation": "sigmoid"}]}, "edited"),
    ("PATCH", "{network}", {"training": {"learning_rate": 0.2}}, "edited"),
    ("PATCH", "{network}/weights", {"layer": 1, "unit": 0, "value": 1}, "edited"),
    ("DELETE", "/classes/{code}/students/{student}/tokens", None, "paused"),
    ("PATCH", "/classes/{code}", {"state": "closed"}, "paused"),
]


@pytest.mark.parametrize(("method", "path", "body", "expected"), INTERRUPTIONS)
def test_long_step_request_is_interrupted(
    classroom_server, class_code, method, path, body, expected
):
    student = classroom_server.api.join(class_code, "Ada")
    network, caller = student.create(), classroom_server.api if "classes" in path else student
    student_id = student.get("/me").json()["student_id"]
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(network.step, **LONG_STEP_REQUEST)
        assert (
            wait_until(lambda: (summary := network.get())["step"] and summary)["status"]
            == "playing"
        )
        path = path.format(network=network.path, code=class_code, student=student_id)
        assert caller.request(method, path, json=body).is_success
        step = parse_success(classroom_server.api.get(network.path))["step"]
        assert future.result()["stopped_by"] == expected
    after = parse_success(classroom_server.api.get(network.path))
    assert (after["step"], after["status"]) == (step, "paused")


def test_disconnection_interrupts_a_step_request_and_keeps_its_progress(api):
    network = api.create()
    with pytest.raises(httpx.ReadTimeout):
        api.post(f"{network.path}/step", json=LONG_STEP_REQUEST, timeout=1)
    wait_until(lambda: network.get()["status"] == "paused", 10)
    reference = api.create()
    reference.step(steps=network.get()["step"])
    assert network.get_weights() == reference.get_weights()


def test_renaming_does_not_interrupt_a_step_request(api):
    network = api.create()
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(network.step, **LONG_STEP_REQUEST)
        wait_until(lambda: network.get()["step"])
        step = network.patch(name="Renamed")["step"]
        wait_until(lambda: network.get()["step"] > step)
        network.post("/pause")
        assert future.result()["stopped_by"] == "paused"
