"""The static site: its download, its start-up beside Pyodide's own, and its speed."""

import shutil
import tempfile
from pathlib import Path
from statistics import median

from app.site.build import build_site
from benchmarks import page as page_benchmark
from tests.support.browser import launch_chromium
from tests.support.page import get_button
from tests.support.paths import ROOT
from tests.support.site import FileServer, open_site

REPEAT_COUNT = 3
PAUSE_COUNT = 10
# Each resolves to the milliseconds since navigation began.
START_PYODIDE_SCRIPT = """() => new Promise((resolve) => {
    const worker = new Worker("start-pyodide.mjs", { type: "module" });
    worker.onmessage = () => resolve(performance.now());
})"""
PYODIDE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
PLAY_AT_ONCE_SCRIPT = """window.startupTimes = new Promise((resolve) => {
    const times = [];
    new MutationObserver(() => {
        if (!times.length && document.querySelector(".tile")) {
            times.push(performance.now());
            document.querySelector("button.play").click();
        }
        if (times.length === 1 && document.getElementById("step").textContent !== "0")
            resolve([times[0], performance.now()]);
    }).observe(document, { childList: true, characterData: true, subtree: true });
})"""
MEASURE_PAUSE_SCRIPT = """() => new Promise((resolve) => {
    const [button, start] = [document.querySelector("button.play"), performance.now()];
    const observer = new MutationObserver(() => resolve(performance.now() - start));
    observer.observe(button, { attributeFilter: ["aria-label"] });
    button.click();
})"""


def measure(_server):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        build_site(directory, None, lambda _: None)
        shutil.copytree(ROOT / "static/node_modules/pyodide", directory / "pyodide")
        (directory / "pyodide/start-pyodide.mjs").write_text(PYODIDE_WORKER)
        (directory / "pyodide/index.html").write_text("<!doctype html>")
        measure_startup(directory)
        with FileServer(directory) as server, launch_chromium() as browser:
            page = open_site(
                browser.new_context(viewport={"width": 1366, "height": 768}), server.url
            )
            page.wait_for_function("() => navigator.serviceWorker.controller")
            page_benchmark.measure_playback(page, server.url)
            measure_pause(page, server.url)


def measure_startup(directory):
    """Each start is in a new browser, with empty caches."""
    rows = []
    for _ in range(REPEAT_COUNT):
        with FileServer(directory) as server, launch_chromium() as browser:
            page = browser.new_page()
            page.goto(f"{server.url}pyodide/")
            pyodide_time = page.evaluate(START_PYODIDE_SCRIPT)
        with FileServer(directory) as server, launch_chromium() as browser:
            page = browser.new_page(service_workers="block")  # It would start after Python.
            page.add_init_script(PLAY_AT_ONCE_SCRIPT)
            page.goto(server.url)
            times = page.evaluate("startupTimes")
            byte_count = server.count_compressed_bytes()
            page.reload()
            rows.append([pyodide_time, *times, page.evaluate("startupTimes")[0], byte_count])
    pyodide_time, screen_time, ready_time, reload_time, byte_count = map(
        median, zip(*rows, strict=True)
    )
    print(f"Download before the first Play: {byte_count / 1e6:.1f} MB")
    print(f"First screen: {screen_time:.0f} ms. After a reload: {reload_time:.0f} ms")
    print(f"First training step: {ready_time:.0f} ms")
    print(f"Pyodide alone: {pyodide_time:.0f} ms. Ratio: {ready_time / pyodide_time:.1f}\n")


def measure_pause(page, url):
    page.goto(f"{url}?speed=10")
    durations = []
    for _ in range(PAUSE_COUNT):
        get_button(page, "Play").click()
        get_button(page, "Pause").wait_for()
        page.wait_for_timeout(700)
        durations.append(page.evaluate(MEASURE_PAUSE_SCRIPT))
    typical, slowest = median(durations), max(durations)
    print(f"\nPause at unlimited speed: median {typical:.0f} ms, slowest {slowest:.0f} ms")
