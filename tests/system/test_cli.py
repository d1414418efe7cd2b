"""The options and subcommands of `glassnet`."""

import subprocess

import httpx
import pytest

from tests.support.in_process import InProcessServer
from tests.support.processes import build_command, get_startup_error


def test_port_in_use_is_reported(server, tmp_path):
    assert f"Port {server.port} is already in use" in get_startup_error(
        tmp_path, "--port", str(server.port)
    )


def test_invalid_option_is_reported(tmp_path):
    assert "workers" in get_startup_error(tmp_path, "--workers", "0")


@pytest.mark.slow
def test_backup_of_a_running_server_opens(classroom_process, tmp_path):
    class_code = classroom_process.api.create_class()
    student = classroom_process.api.join(class_code, "Ada")
    network = student.create()
    network.step(epochs=3)
    weights = network.get_weights()
    playing = student.create()
    playing.post("/play", epochs_per_second=None)
    command = build_command(classroom_process.data_directory, "backup", tmp_path / "glassnet.db")
    subprocess.run(command, check=True)
    playing.post("/pause")
    assert "File exists" in subprocess.run(command, capture_output=True, text=True).stderr
    with InProcessServer.in_classroom_mode(tmp_path) as restored:
        response = restored.api.with_token(student.token).get(f"{network.path}/weights")
        assert (response.status_code, response.json()) == (httpx.codes.OK, {"weights": weights})
