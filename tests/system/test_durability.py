"""Acknowledged changes survive SIGKILL and a full disk."""

import itertools
import os
import random
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.support.api import Network
from tests.support.history import EDITS, read_state, run_script
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess, has_exited, start_classroom_process

KILL_COUNT = int(os.environ.get("KILLS", "3"))


def write_until_disconnected(api, acknowledged):
    with suppress(httpx.TransportError):
        network = api.create()
        for number in itertools.count():
            acknowledged[network.id] = network.step(steps=7)
            acknowledged[network.id] = network.patch(name=str(number))


@pytest.mark.slow
def test_kill_9_during_writes_loses_no_acknowledged_change(tmp_path):
    acknowledged, rng = {}, random.Random(0)
    for kill_number in range(1, KILL_COUNT + 1):
        with ServerProcess(tmp_path, workers=2) as server, ThreadPoolExecutor(3) as pool:
            writers = [
                pool.submit(write_until_disconnected, server.api, acknowledged) for _ in range(3)
            ]
            wait_until(lambda expected=3 * kill_number: len(acknowledged) == expected)
            children = server.list_children()
            time.sleep(rng.uniform(0, 0.2))
            server.kill()
            for writer in writers:
                writer.result()
            wait_until(lambda processes=children: all(map(has_exited, processes)))

    with ServerProcess(tmp_path) as server:
        for id, acknowledged_summary in acknowledged.items():
            network, reference = Network(server.api, id), server.api.create()
            summary = network.get()
            assert (
                acknowledged_summary["step"] <= summary["step"] <= acknowledged_summary["step"] + 7
            )
            assert int(summary["name"] or -1) >= int(acknowledged_summary["name"] or -1)
            reference.step(steps=summary["step"])
            assert network.get_weights() == reference.get_weights()


@pytest.mark.skipif(sys.platform != "linux", reason="sets RLIMIT_FSIZE of another process")
def test_full_disk_is_reported_and_changes_nothing(tmp_path):
    with ServerProcess(tmp_path) as server:
        network, process = server.api.create(name="kept"), psutil.Process(server.process.pid)
        network.step(epochs=3)
        before, weights = network.get(), network.get_weights()
        original_limit = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, original_limit[1]))
        for method, path, body in [
            ("POST", "/networks", {}),
            ("PATCH", network.path, {"name": "lost"}),
            ("POST", f"{network.path}/reset", {}),
            ("DELETE", network.path, None),
        ]:
            response = server.api.request(method, path, json=body)
            assert response.status_code == 507, path
            assert "disk" in response.json()["detail"]
            assert (network.get(), network.get_weights()) == (before, weights), path
        process.rlimit(psutil.RLIMIT_FSIZE, original_limit)
        after = network.step(epochs=1)
        server.kill()
    with ServerProcess(tmp_path) as server:
        assert Network(server.api, network.id).get()["step"] == after["step"] == 100


def test_networks_and_tokens_survive_kill_9(tmp_path):
    with start_classroom_process(tmp_path) as server:
        class_code = server.api.create_class()
        student = server.api.join(class_code, "Ada")
        loss = student.create().step(epochs=3)["train_loss"]
        student_id = student.get("/me").json()["student_id"]
        second_token = server.api.post(f"/classes/{class_code}/students/{student_id}/token").json()
        server.kill()
    with start_classroom_process(tmp_path) as restarted:
        assert restarted.token == server.token
        for token in (student.token, second_token["token"]):
            assert restarted.api.with_token(token).get("/networks").json()[0]["train_loss"] == loss
        assert (
            restarted.api.get(f"/classes/{class_code}/wall").json()["seats"][0]["work"]["epoch"]
            == 3
        )


def test_rewound_timeline_and_share_survive_kill_9(tmp_path):
    with ServerProcess(tmp_path) as server:
        network = run_script(server.api, [(300, EDITS[:1]), (300, EDITS[-1:]), (300, [])])
        states = {step: read_state(network, step=step) for step in (0, 450, 700, 900)}
        network.post("/rewind", step=450)
        share_id = network.post("/share")["id"]
        server.kill()
    with ServerProcess(tmp_path) as server:
        network = Network(server.api, network.id)
        assert {step: read_state(network, step=step) for step in states} == states
        assert network.get()["step"] == server.api.get(f"/shares/{share_id}").json()["step"] == 450
