import os
import re
import subprocess
import sys
import tarfile
import zipfile

import httpx
import pytest

from tests.support.paths import ROOT
from tests.support.processes import ServerProcess


@pytest.fixture
def _unpacked_wheel(tmp_path, monkeypatch):
    """In the working directory. The build hook is disabled, so it has the existing pages."""
    monkeypatch.setenv("HATCH_BUILD_NO_HOOKS", "1")
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path)]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("glassnet-*.whl"))) as wheel:
        wheel.extractall(tmp_path / "wheel")
    monkeypatch.chdir(tmp_path / "wheel")


@pytest.mark.usefixtures("_unpacked_wheel")
def test_wheel_builds_the_same_site_as_a_clone(tmp_path, site_directory):
    subprocess.run([sys.executable, "-m", "app", "build-site", tmp_path / "site"], check=True)
    actual, expected = (list_bundled_files(path) for path in (tmp_path / "site", site_directory))
    assert actual == expected


@pytest.mark.usefixtures("_unpacked_wheel")
def test_client_in_a_wheel_starts_the_wheels_server(tmp_path):
    (tmp_path / "wheel/app/templates/playground.html").write_text("from the wheel")
    code = "import glassnet, httpx\nwith glassnet.connect(data_directory='data') as client:\n"
    code += "    print(httpx.get(client.url).text, client.create_network().step()['step'])"
    environment = os.environ | {"GLASSNET_PORT": "0", "NO_PROXY": "*"}
    output = subprocess.check_output([sys.executable, "-c", code], text=True, env=environment)
    assert output == "from the wheel 1\n"


def list_bundled_files(site_directory):
    with tarfile.open(next(site_directory.glob("static/core-*"))) as core:
        return {*core.getnames(), *(path.name.split("-")[0] for path in site_directory.rglob("*"))}


@pytest.mark.usefixtures("_unpacked_wheel")
def test_wheel_serves_its_own_pages(tmp_path):
    (tmp_path / "wheel/app/templates/playground.html").write_text(
        "from the wheel {{ files.script }}"
    )
    with (
        ServerProcess(tmp_path) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        *words, script = client.get("/").text.split()
        assert words == ["from", "the", "wheel"]
        assert "immutable" in client.get(script).headers["cache-control"]
        assert server.api.get("/networks/none").json()["detail"] == "There is no such network."


def test_media_types_ignore_the_system_registry(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    )
    with (
        ServerProcess(tmp_path, PYTHONPATH=str(tmp_path)) as server,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        script = re.search(r'src="(.+?)"', client.get("/").text)[1]
        assert client.get(script).headers["content-type"].startswith("text/javascript")
