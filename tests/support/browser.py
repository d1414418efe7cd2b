"""Starts Chromium, in which every `*.test` host resolves to loopback."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

# $CHROMIUM, else the headless shell on PATH, else Playwright's own browser.
CHROMIUM_OPTIONS = {
    "executable_path": os.environ.get("CHROMIUM") or shutil.which("chromium-headless-shell"),
    "args": [
        "--disable-gpu",
        "--disable-background-networking",
        "--no-proxy-server",
        "--host-resolver-rules=MAP *.test 127.0.0.1",
    ],
}


@contextmanager
def launch_chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(**CHROMIUM_OPTIONS) as browser:
        yield browser


def launch_persistent_chromium(playwright, profile_directory):
    """Returns the context of a new browser process, which keeps its site data on disk."""
    return playwright.chromium.launch_persistent_context(profile_directory, **CHROMIUM_OPTIONS)
