"""A real Dask scheduler and two workers, on loopback."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.cluster import start_dask_cluster
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess, build_command, find_free_port


@pytest.mark.slow
def test_cluster_is_bit_identical_and_recovers_from_lost_processes(api, tmp_path):
    with (
        start_dask_cluster(tmp_path) as cluster,
        ServerProcess(tmp_path, "--scheduler", cluster.address) as server,
    ):
        assert server.list_workers() == []
        local, remote = (client.create(data={"dataset": "spiral"}) for client in (api, server.api))
        assert remote.step(epochs=50)["test_loss"] == local.step(epochs=50)["test_loss"]

        other_networks = [server.api.create(seed=seed) for seed in range(3)]
        for network in other_networks:  # So that both workers are busy.
            network.post("/play", epochs_per_second=None)
        with ThreadPoolExecutor() as threads:
            long_step = threads.submit(remote.step, epochs=1500)
            wait_until(lambda: remote.get()["epoch"] > 50)
            cluster.workers[0].kill()
            assert [network.post("/pause")["paused_by"] for network in other_networks] == [None] * 3
            local.step(epochs=1500)
            assert long_step.result()["stopped_by"] == "count"
        assert remote.get_weights() == local.get_weights()

        cluster.workers[1].kill()
        response = server.api.post(f"{remote.path}/step")
        assert (response.status_code, "cluster" in response.text) == (503, True)
        assert (remote.post("/pause")["epoch"], server.api.get("/health").status_code) == (
            1550,
            503,
        )

        cluster.scheduler.kill()
        cluster.scheduler.wait()
        cluster.restart()
        wait_until(lambda: server.api.get("/health").is_success, 60)
        assert remote.step(epochs=1)["epoch"] == 1551


@pytest.mark.slow
def test_unreachable_scheduler_is_reported(tmp_path):
    address = f"tcp://127.0.0.1:{find_free_port()}"
    command = build_command(tmp_path, "serve", "--port", "0", "--scheduler", address)
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (
        1,
        f"glassnet: No Dask scheduler answers at {address}.\n",
    )
