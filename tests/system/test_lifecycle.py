"""Shutdown, restart, and the loss of worker processes."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.api import Network, parse_success
from tests.support.database import query_database
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess, has_exited

ADAM = {"training": {"optimizer": "adam", "learning_rate": 0.01, "batch_size": 7}}

requires_signals = pytest.mark.skipif(
    sys.platform == "win32", reason="terminate() kills on Windows"
)


def test_networks_continue_bit_identically_after_kill_9(api, tmp_path):
    with ServerProcess(tmp_path) as server:
        stepped, playing = server.api.create(name="西瓜", **ADAM), server.api.create(**ADAM)
        playing.post("/play", epochs_per_second=100)
        query = f"SELECT standing ->> 'step' FROM networks WHERE id = '{playing.id}'"
        wait_until(lambda: query_database(tmp_path, query)[0][0])
        stepped.step(steps=333)
        acknowledged = stepped.patch(training={"l2": 0.001})
        children = server.list_children()
        server.kill()
        wait_until(lambda: all(has_exited(child) for child in children))

    with ServerProcess(tmp_path) as server:
        stepped, playing = Network(server.api, stepped.id), Network(server.api, playing.id)
        assert stepped.get() == acknowledged
        stepped.step(steps=500)
        reference = api.create(**ADAM)
        (
            reference.step(steps=333),
            reference.patch(training={"l2": 0.001}),
            reference.step(steps=500),
        )
        assert stepped.get_weights() == reference.get_weights()
        assert stepped.get("/history") == reference.get("/history")

        reference = api.create(**ADAM)
        assert reference.step(steps=playing.step(steps=100)["step"])["step"] > 100
        assert playing.get_weights() == reference.get_weights()


@requires_signals
def test_sigterm_saves_playing_networks_and_stops_the_workers(tmp_path):
    with ServerProcess(tmp_path) as server:
        network = server.api.create()
        network.post("/play", epochs_per_second=None)
        observed_step, children = wait_until(lambda: network.get()["step"]), server.list_children()
    wait_until(lambda: all(has_exited(child) for child in children))
    assert server.log_path.read_text() == ""
    with ServerProcess(tmp_path) as server:
        assert Network(server.api, network.id).get()["step"] >= observed_step


@requires_signals
@pytest.mark.slow
def test_sigterm_ends_a_long_step_request_with_its_stored_step(tmp_path):
    with ServerProcess(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        network = server.api.create()
        future = pool.submit(network.step, epochs=10**6)
        wait_until(lambda: network.get()["step"])
        server.process.terminate()
        summary = future.result()
        server.process.wait()
    assert (summary["stopped_by"], server.log_path.read_text()) == ("time", "")
    with ServerProcess(tmp_path) as server:
        assert Network(server.api, network.id).get()["step"] == summary["step"]


@pytest.mark.slow
def test_killed_workers_lose_no_progress_under_load(api, tmp_path):
    with ServerProcess(tmp_path, workers=2) as server, ThreadPoolExecutor(3) as pool:
        playing = [server.api.create(seed=seed, **ADAM) for seed in range(8)]
        stepped = [server.api.create(seed=seed, **ADAM) for seed in range(3)]
        for network in playing:
            network.post("/play", epochs_per_second=30)
        futures = [pool.submit(network.step, epochs=600) for network in stepped]
        for _ in range(2):
            observed_step = playing[0].get()["step"]
            wait_until(
                lambda observed_step=observed_step: playing[0].get()["step"] > observed_step + 200
            )
            server.list_workers()[0].kill()
        assert [future.result()["epoch"] for future in futures] == [600] * 3
        assert {network.get()["status"] for network in playing} == {"playing"}
        summaries = {network: network.post("/pause") for network in playing + stepped}
        for network, summary in summaries.items():
            reference = api.create(seed=summary["seed"], **ADAM)
            reference.step(steps=summary["step"])
            assert network.get_weights() == reference.get_weights()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.slow
def test_open_file_limit_is_raised(tmp_path):
    launcher = "sh", "-c", 'ulimit -S -n 64 && exec "$0" "$@"'
    with ServerProcess(tmp_path, launcher=launcher) as server, ExitStack() as sockets:
        for _ in range(100):
            sockets.enter_context(server.open_socket())
        assert server.api.create().step()["step"] == 1


@pytest.mark.slow
def test_sweep_resumes_after_a_restart_with_the_same_result(api, tmp_path):
    request = {"vary": {"width": [8, 16]}, "seeds": 2, "epochs": 2000}
    with ServerProcess(tmp_path) as server:
        path = "/sweeps/" + server.api.create().post("/sweeps", **request)["id"]
        wait_until(lambda: server.api.get(path).json()["progress"] > 0)
    with ServerProcess(tmp_path) as server:
        assert [sweep["status"] for sweep in server.api.get("/sweeps").json()] == ["paused"]
        parse_success(server.api.post(f"{path}/resume"))
        resumed = parse_success(server.api.get(f"{path}?wait=true"))
    reference = api.create().post("/sweeps?wait=true", **request)
    assert resumed["status"] == "done"
    assert [cell["runs"] for cell in resumed["cells"]] == [
        cell["runs"] for cell in reference["cells"]
    ]
