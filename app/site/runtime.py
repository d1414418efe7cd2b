"""Packs what the worker downloads: Pyodide, the Python packages, and the application."""

import gzip
import io
import marshal
import tarfile
import warnings
from importlib.metadata import version
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from app import assets
from app.site.packages import CONFIG, Files, matches_any, read_wheel
from engine.data.bundled import FILE_DIRECTORY

APP_DIRECTORY, ENGINE_DIRECTORY = Path(assets.__file__).parent, FILE_DIRECTORY.parent.parent
SERVER_ONLY_PATTERNS = "app/site/**", "app/static/**", "engine/graph/native/**"
MNIST_PATH = "engine/data/files/mnist.npz"
PYC_HEADER = MAGIC_NUMBER + bytes(12)  # Without a source file, the other fields are not checked.


class Runtime(NamedTuple):
    """`bundles` are gzipped, since a static host need not compress anything."""

    bundles: Files
    notices: list[str]


def build_runtime(wheel_paths: dict[str, Path], lesson_files: Files) -> Runtime:
    trees: dict[str, Files] = {name: {} for name in CONFIG.bundles}
    notices = []
    for name, requirements in CONFIG.bundles.items():
        for requirement in requirements:
            files, licence = read_wheel(wheel_paths[requirement])
            trees[name] |= files
            notices.append(f"{requirement.replace('==', ' ')}\n\n{licence}")
    trees["core"] |= _read_application()
    trees["mnist"] = {MNIST_PATH: trees["core"].pop(MNIST_PATH)}
    trees["onnx"]["ml_dtypes.py"] = trees["core"].pop("app/browser/ml_dtypes.py")
    bundles = {name: _pack_tar(_compile_sources(files)) for name, files in trees.items()}
    bundles["lessons"] = _pack_tar(lesson_files)
    bundles["stdlib"] = _compile_stdlib(assets.SITE_DIST / "python_stdlib.zip")
    bundles["interpreter"] = (assets.SITE_DIST / "pyodide.asm.wasm").read_bytes()
    return Runtime(
        {name: gzip.compress(content, mtime=0) for name, content in bundles.items()}, notices
    )


def _read_application() -> Files:
    """The layout of an installed wheel, without the pages."""
    sources = (
        ("app", APP_DIRECTORY, "*.py"),
        ("engine", ENGINE_DIRECTORY, "*.py"),
        ("engine", ENGINE_DIRECTORY, "*.npz"),
        ("app/templates", assets.TEMPLATES, "*.*"),
    )
    files = {
        name: content
        for prefix, directory, pattern in sources
        for name, content in read_directory(directory, pattern, f"{prefix}/").items()
        if not matches_any(name, SERVER_ONLY_PATTERNS)
    }
    files["glassnet.dist-info/METADATA"] = (
        f"Name: glassnet\nVersion: {version('glassnet')}\n".encode()
    )
    return files | read_directory(assets.LOCALES, "*.ftl", "app/static/locales/")


def read_directory(directory: Path, pattern: str, prefix: str) -> Files:
    return {
        prefix + path.relative_to(directory).as_posix(): path.read_bytes()
        for path in sorted(directory.rglob(pattern))
    }


def _compile_sources(files: Files) -> Files:
    """Replaces each module with its bytecode, which the browser would compile at each start."""
    compiled_files = {}
    for name, content in files.items():
        is_module = name.endswith(".py")
        if not is_module or matches_any(name, CONFIG.source_patterns):
            compiled_files[name] = content
            continue
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            code = compile(content, name, "exec", dont_inherit=True, optimize=2)
        compiled_files[f"{name}c"] = PYC_HEADER + marshal.dumps(code)
    return compiled_files


def _compile_stdlib(path: Path) -> bytes:
    with ZipFile(path) as archive:
        files = {
            name: archive.read(name)
            for name in archive.namelist()
            if not matches_any(name, CONFIG.excluded_stdlib_patterns)
        }
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in _compile_sources(files).items():
            archive.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def _pack_tar(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()
