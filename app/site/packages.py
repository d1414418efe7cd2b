"""Downloads the wheels that packages.toml lists, and selects the files that the site needs."""

import re
import subprocess
import sys
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from platformdirs import user_cache_path
from pydantic import BaseModel

from app.errors import UnavailableError

# File contents by relative POSIX path.
Files = dict[str, bytes]
ProgressReporter = Callable[[str], object]

LICENCE_PATTERN = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)")


class PackageConfig(BaseModel):
    python: str
    platform: str
    fallback_platform: str
    fallback_packages: list[str]
    source_patterns: list[str]
    excluded_patterns: list[str]
    retained_patterns: list[str]
    excluded_stdlib_patterns: list[str]
    bundles: dict[str, list[str]]


CONFIG = PackageConfig(
    **tomllib.loads(Path(__file__).with_name("packages.toml").read_text("utf-8"))
)


def download_wheels(report_progress: ProgressReporter) -> dict[str, Path]:
    """Returns the wheel of each requirement. pip downloads those that are not in the cache."""
    requirements = [requirement for bundle in CONFIG.bundles.values() for requirement in bundle]
    wheel_paths: dict[str, Path] = {}
    for platform in CONFIG.platform, CONFIG.fallback_platform:
        directory = user_cache_path("glassnet", appauthor=False) / "wheels" / platform
        selected = [item for item in requirements if _get_platform(item) == platform]
        if missing := sorted(set(selected) - _list_wheels(directory).keys()):
            report_progress(f"Downloading {len(missing)} Python packages into {directory}")
            _run_pip_download(missing, platform, directory)
        cached_paths = _list_wheels(directory)
        wheel_paths |= {requirement: cached_paths[requirement] for requirement in selected}
    return wheel_paths


def read_wheel(path: Path) -> tuple[Files, str]:
    """Returns the files that are needed at run time, and the text of the licences."""
    try:
        with ZipFile(path) as wheel:
            names = [name for name in wheel.namelist() if not name.endswith("/")]
            licences = [wheel.read(name) for name in names if LICENCE_PATTERN.search(name)]
            is_wasm = CONFIG.platform in path.name
            files = {name: wheel.read(name) for name in names if _is_needed(name, is_wasm)}
    except BadZipFile as error:
        path.unlink()
        raise UnavailableError("site-wheel", file=path.name) from error
    return files, b"\n\n".join(licences).decode(errors="replace")


def matches_any(name: str, patterns: Iterable[str]) -> bool:
    return any(map(PurePosixPath(name).full_match, patterns))


def _is_needed(name: str, is_wasm: bool) -> bool:
    if ".dist-info/" in name:
        return name.endswith("/entry_points.txt")
    if name.endswith(".so") and not is_wasm:
        return False
    is_excluded = matches_any(name, CONFIG.excluded_patterns)
    return not is_excluded or matches_any(name, CONFIG.retained_patterns)


def _get_platform(requirement: str) -> str:
    is_fallback = requirement.partition("==")[0] in CONFIG.fallback_packages
    return CONFIG.fallback_platform if is_fallback else CONFIG.platform


def _list_wheels(directory: Path) -> dict[str, Path]:
    """By requirement, as in `python-dotenv==1.2.5`."""
    wheel_paths = {}
    for path in directory.glob("*.whl"):
        name, version, *_ = path.name.split("-")
        wheel_paths[f"{re.sub(r'[_.]', '-', name).lower()}=={version}"] = path
    return wheel_paths


def _run_pip_download(requirements: list[str], platform: str, directory: Path) -> None:
    """pip applies the user's mirror and proxy settings, and prints its own progress."""
    options = "--no-deps", "--only-binary=:all:", "--retries=2", "--disable-pip-version-check"
    target = f"--platform={platform}", f"--python-version={CONFIG.python}", f"--dest={directory}"
    command = [sys.executable, "-m", "pip", "download", *options, *target, *requirements]
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")  # noqa: S603
    if result.returncode:
        last_lines = result.stderr.strip().splitlines()[-3:]
        raise UnavailableError("site-download", cause="\n".join(last_lines))
