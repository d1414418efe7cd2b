"""Backups, file permissions, token replacement, and the database file after SIGHUP."""

import shutil
import signal
import subprocess
import sys

import pytest

from tests.support.api import Network, parse_success
from tests.support.database import query_database
from tests.support.documentation import EXAMPLE_LESSON
from tests.support.in_process import InProcessServer
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess, build_command, start_classroom_process

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs file modes and signals")


def run_command(data_directory, *arguments):
    command = build_command(data_directory, *arguments)
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@posix_only
def test_backup_is_private_and_restores_lessons(tmp_path):
    original_directory, restored_directory = tmp_path / "original", tmp_path / "restored"
    (original_directory / "lessons").mkdir(parents=True), restored_directory.mkdir()
    (original_directory / "lessons/9-moons.yaml").write_text(EXAMPLE_LESSON, "utf-8")
    (original_directory / "glassnet.db").touch(0o644)
    with start_classroom_process(original_directory) as server:
        student = server.api.join(server.api.create_class(), "Ada")
        network = student.create()
        expected = network.step(epochs=1)["train_loss"]
        report = run_command(original_directory, "backup", restored_directory / "glassnet.db")
        files = [*original_directory.glob("glassnet.*"), restored_directory / "glassnet.db"]
        assert {file.stat().st_mode & 0o777 for file in files} == {0o600}
    assert all(
        expected_text in report.lower() for expected_text in ("networks: 1", "lesson files: 1")
    )
    with InProcessServer.in_classroom_mode(restored_directory) as server:
        student = server.api.with_token(student.token)
        assert Network(student, network.id).get()["train_loss"] == expected
        assert student.get("/lessons").json()[-1]["id"] == "moons"


@pytest.mark.slow
def test_replace_token_revokes_the_old_token_on_a_running_server(tmp_path):
    with start_classroom_process(tmp_path) as server:
        student = server.api.join(server.api.create_class(), "Ada")
        token = run_command(tmp_path, "replace-token").partition("#token=")[2].split()[0]
        wait_until(lambda: server.api.get("/classes").status_code == 401)
        assert len(parse_success(server.api.with_token(token).get("/classes"))) == 1
        assert parse_success(student.get("/me"))["name"] == "Ada"


@posix_only
def test_sighup_checkpoints_everything_into_the_database_file(tmp_path):
    with ServerProcess(tmp_path) as server:
        network = server.api.create()
        network.post("/play", epochs_per_second=None)
        step = wait_until(lambda: network.get()["step"])
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(30)
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / "glassnet.db", copy)
    assert query_database(copy, "SELECT standing ->> 'step' FROM networks")[0][0] >= step
