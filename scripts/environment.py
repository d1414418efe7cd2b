"""Creates the virtual environment .venv, and updates it when its input files change."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV_DIRECTORY = ROOT / ".venv"
BIN_DIRECTORY = VENV_DIRECTORY / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN_DIRECTORY / "python")
MIN_NODE_VERSION = 26
COMPILE_EXECUTOR = "from engine.graph import executors; executors.get_default_executor()"
INPUT_PATTERNS = (
    "pyproject.toml",
    "constraints.txt",
    "engine/graph/native/*.py",
    "static/package-lock.json",
    "static/*.mjs",
    "static/locales/**/*",
    "static/src/**/*",
)


def prepare_environment(*extras: str) -> None:
    stamp_path, expected_entries = VENV_DIRECTORY / "glassnet-stamp", {_hash_inputs(), *extras}
    is_built = (ROOT / "static" / "dist-site" / "manifest.json").exists()
    if is_built and stamp_path.exists() and expected_entries <= set(stamp_path.read_text().split()):
        return
    _require_node()
    print("Installing glassnet into .venv and building its pages...", flush=True)
    if not stamp_path.exists():
        run(_find_base_python(), "-m", "venv", "--clear", str(VENV_DIRECTORY))
    project = f".[{','.join(extras)}]" if extras else "."
    options = "--quiet", "--no-compile"  # Most of what is installed is never imported.
    run(PYTHON, "-m", "pip", "install", *options, "-c", "constraints.txt", "-e", project)
    run(PYTHON, "-c", COMPILE_EXECUTOR)  # Otherwise the first Play would wait for it.
    stamp_path.write_text(" ".join(expected_entries))


def run(*command: str, cwd: Path = ROOT) -> None:
    """Run `command` with BIN_DIRECTORY first on PATH, and exit if it fails."""
    path = os.pathsep.join([str(BIN_DIRECTORY), os.environ["PATH"]])
    exit_code = subprocess.call(command, cwd=cwd, env=os.environ | {"PATH": path})
    if exit_code:
        sys.exit(exit_code)


def npm(*arguments: str) -> None:
    # Windows finds npm.cmd only by its full name.
    run(shutil.which("npm") or "npm", *arguments, cwd=ROOT / "static")


def _require_node() -> None:
    """npm checks this too, but pip prints its message inside a long traceback."""
    node = shutil.which("node")
    node_version = (
        subprocess.check_output([node, "--version"], text=True).strip() if node else "none"
    )
    if not node or int(node_version[1:].split(".")[0]) < MIN_NODE_VERSION:
        sys.exit(
            f"Building glassnet's pages needs Node.js {MIN_NODE_VERSION} or newer. "
            f"Found: {node_version}."
        )


def _find_base_python() -> str:
    """The interpreter in .python-version, which has wheels for all dependencies, or this one."""
    version = (ROOT / ".python-version").read_text().strip()
    if python_path := shutil.which(f"python{version}"):
        return python_path
    if sys.version_info < tuple(map(int, version.split("."))):
        sys.exit(f"glassnet needs Python {version} or newer.")
    return sys.executable


def _hash_inputs() -> str:
    digest = hashlib.sha256(str(ROOT).encode())
    for path in sorted(path for pattern in INPUT_PATTERNS for path in ROOT.glob(pattern)):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()
