"""Assembles the site: its pages, the worker's bundles and the service worker."""

import asyncio
import hashlib
import json
import sys
from base64 import b64encode
from pathlib import Path
from typing import Any

from app import assets
from app.api.pages import render_page
from app.errors import UnavailableError
from app.site.first_screen import record_first_screen
from app.site.lessons import read_lesson_files
from app.site.output import require_writable_directory, write_site
from app.site.packages import CONFIG, Files, ProgressReporter, download_wheels
from app.site.runtime import build_runtime, read_directory

PAGE_FILES = {
    "playground": "index.html",
    "gradients": "gradients.html",
    "approximation": "approximation.html",
    "lessons": "lessons.html",
}
NOTICE_SEPARATOR = f"\n\n{'=' * 80}\n\n"


def build_site(
    output_directory: Path, lesson_directory: Path | None, report_progress: ProgressReporter
) -> int:
    """Returns the size in bytes. Nothing is written unless everything could be built."""
    if not sys.version.startswith(f"{CONFIG.python}."):
        raise UnavailableError("site-python", version=CONFIG.python)
    require_writable_directory(output_directory)
    lesson_files = (
        asyncio.run(read_lesson_files(lesson_directory, report_progress))
        if lesson_directory
        else {}
    )
    wheel_paths = download_wheels(report_progress)
    report_progress("Compiling the Python packages")
    runtime = build_runtime(wheel_paths, lesson_files)
    report_progress("Recording the first screen")
    first_screen = asyncio.run(record_first_screen())

    files = read_directory(assets.SITE_DIST / "static", "*", "static/")
    files["static/notices.txt"] += "".join(
        NOTICE_SEPARATOR + text for text in runtime.notices
    ).encode()
    manifest = json.loads((assets.SITE_DIST / "manifest.json").read_bytes())
    config: dict[str, Any] = {
        "worker": manifest["worker"],
        "catalogue": _add_hashed_file(files, "catalogue.json", first_screen.catalogue),
        "firstFrame": _add_hashed_file(files, "frame.bin", first_screen.frame),
        # With .gz, some hosts would decompress the file in transit, and others would not.
        "bundles": {
            name: {"url": _add_hashed_file(files, f"{name}.bin", content), "size": len(content)}
            for name, content in runtime.bundles.items()
        },
    }
    for page, file_name in PAGE_FILES.items():
        files[file_name] = render_page(page, "en", "./", manifest[page], config).encode()
    files["service-worker.js"] = _build_service_worker(files)
    report_progress(f"Writing {len(files)} files")
    write_site(output_directory, files)
    return sum(map(len, files.values()))


def _add_hashed_file(files: Files, name: str, content: bytes) -> str:
    stem, _, suffix = name.partition(".")
    path = f"static/{stem}-{hashlib.sha256(content).hexdigest()[:12]}.{suffix}"
    files[path] = content
    return path


def _build_service_worker(files: Files) -> bytes:
    """With `integrity`, a half-uploaded build is never installed."""
    entries: list[dict[str, str | None]] = []
    for name, content in files.items():
        digest = b64encode(hashlib.sha256(content).digest()).decode()
        if name.endswith((".html", ".txt")):  # Not hashed by name, and some hosts rewrite HTML.
            entries.append({"url": name, "revision": digest})
        else:
            entries.append({"url": name, "revision": None, "integrity": f"sha256-{digest}"})
    script = (assets.SITE_DIST / "service-worker.js").read_bytes()
    return f"const PRECACHE_ENTRIES = {json.dumps(entries)};\n".encode() + script
