"""An unusable data directory is reported, and left unchanged."""

import os
import shutil
import sys

import pytest

from tests.support.api import Network
from tests.support.database import query_database
from tests.support.in_process import InProcessServer
from tests.support.processes import ServerProcess, get_startup_error

IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
UNPRIVILEGED_LAUNCHER = ["setpriv", "--bounding-set", "-dac_override"] if IS_ROOT else []


@pytest.fixture(scope="module")
def template_database(tmp_path_factory):
    with InProcessServer(tmp_path_factory.mktemp("original")) as server:
        for name in ("first", "second"):
            server.api.create(name=name).step(epochs=2)
    query_database(server.data_directory, "PRAGMA wal_checkpoint(TRUNCATE)")
    return server.data_directory / "glassnet.db"


@pytest.fixture
def database_path(template_database, tmp_path):
    return shutil.copy(template_database, tmp_path / "glassnet.db")


def test_locked_directory_is_reported(server_process):
    assert "Another glassnet server" in get_startup_error(server_process.data_directory)


def test_newer_database_is_rejected_unchanged(database_path):
    query_database(database_path.parent, "PRAGMA user_version = 99")
    before = database_path.read_bytes()
    assert "newer glassnet" in get_startup_error(database_path.parent)
    assert database_path.read_bytes() == before


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda content: b"not a database, " * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content[:-20_480] + bytes(16_384) + content[-4_096:],
    ],
    ids=["overwritten", "truncated", "zeroed inside"],
)
@pytest.mark.slow
def test_corrupt_database_is_rejected_unchanged(database_path, corrupt):
    database_path.write_bytes(corrupted := corrupt(database_path.read_bytes()))
    assert f"{database_path} is damaged" in get_startup_error(database_path.parent)
    assert database_path.read_bytes() == corrupted


def test_corrupt_network_leaves_the_others_usable(database_path):
    (first,), (second,) = query_database(
        database_path.parent, "SELECT id FROM networks ORDER BY name"
    )
    query_database(
        database_path.parent, f"UPDATE parts SET value = x'c1' WHERE network = '{first}'"
    )
    with InProcessServer(database_path.parent) as server:
        response = server.api.get(f"/networks/{first}")
        assert (response.status_code, "damaged" in response.json()["detail"]) == (507, True)
        assert Network(server.api, second).step(epochs=1)["epoch"] == 3


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores a directory's mode")
@pytest.mark.parametrize("read_only_name", ["glassnet.db", "."])
@pytest.mark.slow
def test_read_only_file_or_directory_is_rejected_unchanged(database_path, read_only_name):
    before = database_path.read_bytes()
    (database_path.parent / read_only_name).chmod(0o500)
    message = get_startup_error(database_path.parent, launcher=UNPRIVILEGED_LAUNCHER)
    (database_path.parent / read_only_name).chmod(0o700)
    assert "Cannot use the data directory" in message
    assert "Permission denied" in message
    assert database_path.read_bytes() == before
    with ServerProcess(database_path.parent, launcher=UNPRIVILEGED_LAUNCHER) as server:
        assert len(server.api.get("/networks").json()) == 2
