"""`connect()` with no URL, and the example notebooks."""

import subprocess
import sys

import httpx
import psutil
import pytest

import glassnet
from tests.support.paths import ROOT
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess, has_exited

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _student_directory(tmp_path, monkeypatch):
    for name in ("app", "engine"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the student file was imported')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GLASSNET_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("GLASSNET_PORT", "0")
    monkeypatch.setenv("GLASSNET_WORKERS", "1")


def test_client_stops_only_the_server_that_it_started():
    with glassnet.connect() as first:
        network_id = first.create_network().id
        with glassnet.connect() as second:
            assert second.url == first.url
        assert first.get_network(network_id).step()["step"] == 1
        survivor = glassnet.connect()
    with pytest.raises(httpx.ConnectError):
        httpx.get(first.url, trust_env=False)
    with survivor:  # It starts a server of its own.
        assert survivor.get_network(network_id).get_summary()["step"] == 1


def test_running_server_is_found_and_left_running(tmp_path):
    with ServerProcess(tmp_path, PYTHONSAFEPATH="1") as server:
        with glassnet.connect(data_directory=tmp_path) as client:
            assert client.url == server.url
        assert server.api.get("/health").is_success


def test_server_stops_when_its_client_is_killed():
    code = "import glassnet; client = glassnet.connect(); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        process.stdout.readline()
        children = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert children
    wait_until(lambda: all(map(has_exited, children)), 60)


def test_failed_start_names_the_cause(tmp_path):
    with pytest.raises(glassnet.ServerConnectionError, match=r"app\.py"):
        glassnet.connect(data_directory=tmp_path / "app.py")


def test_import_loads_only_httpx_and_numpy():
    code = "import sys, glassnet; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"app", "engine", "fastapi", "pydantic", "sklearn", "torch", "IPython"}.isdisjoint(
        modules
    )


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("docs/notebooks/*.ipynb")), ids=lambda path: path.stem
)
def test_notebook_runs(path, tmp_path):
    command = [sys.executable, "-m", "jupyter", "execute", path, "--output", tmp_path / "out.ipynb"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    assert "<iframe" in (tmp_path / "out.ipynb").read_text()
