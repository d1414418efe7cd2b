"""The `build-site` command."""

import subprocess
import sys

import pytest

from app.errors import StorageError
from app.site.output import require_writable_directory, write_site
from app.site.packages import CONFIG
from tests.support.paths import ROOT


def get_build_error(*arguments):
    command = [sys.executable, "-m", "app", "build-site", *arguments]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    return result.stderr


def test_packages_have_the_servers_versions():
    constraints = (ROOT / "constraints.txt").read_text().split()
    requirements = {requirement for bundle in CONFIG.bundles.values() for requirement in bundle}
    assert [item.partition("==")[0] for item in requirements.difference(constraints)] == ["numpy"]


def test_directory_with_other_files_is_rejected(tmp_path):
    require_writable_directory(tmp_path)
    require_writable_directory(tmp_path / "new" / "site")
    (tmp_path / "index.html").write_text("mine")
    for path, reason in [(tmp_path, "site-directory"), (tmp_path / "index.html", "site-write")]:
        with pytest.raises(StorageError, match=reason):
            require_writable_directory(path)


def test_rebuild_removes_only_the_earlier_builds_files(tmp_path):
    directory = tmp_path / "site"
    write_site(directory, {"index.html": b"1", "static/old.js": b""})
    for path in (directory / "CNAME", tmp_path / "outside"):
        path.write_text("mine")
    with (directory / ".glassnet-site").open("a") as marker:
        marker.write("\n../outside")
    require_writable_directory(directory)
    write_site(directory, {"index.html": b"2", "static/new.js": b""})
    names = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert names == {".glassnet-site", "CNAME", "outside", "index.html", "new.js"}
    assert (directory / "index.html").read_text() == "2"


@pytest.mark.slow
def test_invalid_lesson_is_reported_with_its_line(tmp_path):
    assert "no .yaml lesson file" in get_build_error(tmp_path / "site", "--lessons", tmp_path)
    (tmp_path / "broken.yaml").write_text("en:\n  title: A\nsteps: 3\n")
    assert "broken.yaml, line 3" in get_build_error(tmp_path / "site", "--lessons", tmp_path)
    assert not (tmp_path / "site").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="moves the cache by XDG_CACHE_HOME")
def test_unavailable_package_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    error = get_build_error(tmp_path / "site")
    assert "could not be downloaded" in error
    assert "annotated-doc==" in error
    assert not (tmp_path / "site").exists()
