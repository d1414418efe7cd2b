"""Concurrent requests, against real workers and the database thread."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.support.api import Network, parse_success
from tests.support.database import query_database
from tests.support.messages import decode_message
from tests.support.polling import wait_until
from tests.support.sample_table import build_sample_csv


def test_concurrent_step_requests_are_serialized(server_process):
    api = server_process.api
    network, reference = api.create(), api.create()
    with ThreadPoolExecutor(4) as pool:
        responses = list(pool.map(lambda _: network.step(steps=3000), range(4)))
    reference.step(steps=12_000)
    assert sorted(response["step"] for response in responses) == [3000, 6000, 9000, 12_000]
    assert network.get_weights() == reference.get_weights()


def test_long_step_requests_block_no_others_and_end_on_deletion(server_process):
    api = server_process.api
    busy_networks = [api.create() for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        futures = [
            pool.submit(api.post, f"{network.path}/step", json={"epochs": 10**6})
            for network in busy_networks
        ]
        wait_until(lambda: all(network.get()["step"] for network in busy_networks))
        assert api.create().step(epochs=3)["epoch"] == 3
        assert not any(future.done() for future in futures)
        for network in busy_networks:
            api.delete(network.path)
        assert [future.result().status_code for future in futures] == [404] * 3


def test_concurrent_steps_edits_and_deletion_are_serialized(server_process):
    api = server_process.api
    for _ in range(5):
        path = api.create().path
        calls = [("POST", f"{path}/step", {"steps": 100}), ("PATCH", path, {"name": "n"})] * 8
        calls.insert(10, ("DELETE", path, None))
        with ThreadPoolExecutor(8) as pool:
            responses = list(pool.map(lambda call: api.request(*call[:2], json=call[2]), calls))
        assert {response.status_code for response in responses} <= {200, 204, 404}
        steps = [
            response.json()["step"]
            for response in responses
            if response.is_success and response.url.path.endswith("/step")
        ]
        assert sorted(steps) == list(range(100, 100 * len(steps) + 1, 100))
        assert api.get(path).status_code == 404


def test_join_concurrent_with_a_handout_receives_it_once(classroom_process):
    class_code = classroom_process.api.create_class()
    network = classroom_process.api.create(name="Sent")
    with ThreadPoolExecutor(8) as pool:
        joins = [
            pool.submit(classroom_process.api.join, class_code, f"First {index}")
            for index in range(8)
        ]
        handout = pool.submit(
            classroom_process.api.post,
            f"/classes/{class_code}/handouts",
            json={"network": network.id},
        )
        joins += [
            pool.submit(classroom_process.api.join, class_code, f"Second {index}")
            for index in range(8)
        ]
    parse_success(handout.result())
    for join in joins:
        assert [item["name"] for item in join.result().get("/networks").json()] == ["Sent"]


def test_deleting_a_student_during_requests_leaves_no_orphan_rows(classroom_process):
    class_code = classroom_process.api.create_class()
    for delay_seconds in (0, 0.01, 0.03):
        student = classroom_process.api.join(class_code, "Ada")
        id, network = student.get("/me").json()["student_id"], student.create()
        requests = [
            ("/networks", {"json": {"data": {"dataset": "digits"}}}),
            ("/tables", {"files": {"file": build_sample_csv().encode()}}),
            ("/exercises", {"json": {}}),
            (f"{network.path}/share", {}),
            (f"{network.path}/sweeps", {"json": {"vary": {"l2": [0]}}}),
            (f"{network.path}/step", {"json": {"epochs": 100_000}}),
        ]
        with ThreadPoolExecutor(len(requests)) as pool:
            responses = [pool.submit(student.post, path, **options) for path, options in requests]
            time.sleep(delay_seconds)
            assert (
                classroom_process.api.delete(f"/classes/{class_code}/students/{id}").status_code
                == 204
            )
        assert all(response.result().status_code < 500 for response in responses)
        for table in ("networks", "tables", "exercises", "sweeps"):
            query = f"SELECT id FROM {table} WHERE owner LIKE '%{id}'"
            assert query_database(classroom_process.data_directory, query) == []


def test_under_load_sockets_get_progress_messages_between_frames(classroom_process):
    class_code = classroom_process.api.create_class()
    students = [classroom_process.api.join(class_code, f"s{index}") for index in range(12)]
    networks = [student.create(seed=index) for index, student in enumerate(students)]
    for network in networks:
        network.post("/play")
    with classroom_process.open_socket(students[0].token) as socket:
        socket.send(json.dumps({"type": "watch", "network": networks[0].id}))
        while (message := decode_message(socket.recv(10)))["type"] != "progress":
            socket.send('{"type": "ready"}')
    classroom_process.api.post(f"/classes/{class_code}/pause")
    # A network that is trained in a batch with others is bit-identical to one trained alone.
    reference = classroom_process.api.create(seed=0)
    step, _, train_loss, *_ = message["animation"]["keyframes"][-9:]
    assert reference.step(steps=int(step))["train_loss"] == train_loss
    parameters = [
        np.column_stack([layer["b"], layer["W"]]).ravel() for layer in reference.get_weights()
    ]
    assert (
        message["animation"]["parameters"]
        .tobytes()
        .endswith(np.concatenate(parameters).astype("f4").tobytes())
    )


def test_cancelling_a_sweep_keeps_its_progress(classroom_process):
    student = classroom_process.api.join(classroom_process.api.create_class(), "Ada")
    base, body = student.create(), {"vary": {"batch_size": [1, 2]}, "seeds": 32, "epochs": 2000}
    path = "/sweeps/" + base.post("/sweeps", **body)["id"]
    assert "still running" in student.post(f"{base.path}/sweeps", json=body).text
    wait_until(lambda: student.get(path).json()["cells"][0]["runs"][0]["epoch"])
    report = student.post(f"{path}/cancel").json()
    assert (report["status"], 0 < report["progress"] < 1) == ("cancelled", True)
    first_run = parse_success(student.post(f"{path}/runs/0/network"))
    assert (
        Network(student, first_run["id"]).get()["epoch"] == report["cells"][0]["runs"][0]["epoch"]
    )
    assert student.get(path).json() == report
