"""Regenerate the screenshots in docs/: `.venv/bin/python -m scripts.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import launch_chromium
from tests.support.processes import ServerProcess

DOCS_DIRECTORY = Path(__file__).parent.parent / "docs"
SPIRALS_SPEC = {
    "data": {"dataset": "spirals3", "noise": 0.05},
    "layers": [{"units": 7}, {"units": 6}, {"units": 5}, {"units": 3, "activation": "softmax"}],
    "training": {"optimizer": "adam", "learning_rate": 0.01},
}
EPOCHS_PER_FRAME = [1] * 12 + [2] * 14 + [5] * 16

with (
    tempfile.TemporaryDirectory() as directory,
    ServerProcess(Path(directory), workers=2) as server,
    launch_chromium() as browser,
):
    spirals, circle = server.api.create(**SPIRALS_SPEC), server.api.create()
    circle.step(epochs=18)
    page = browser.new_page(viewport={"width": 1366, "height": 768})

    page.goto(f"{server.url}?network={circle.id}&stage=delta-1&show=delta&space=a-2")
    page.wait_for_timeout(1700)
    page.screenshot(path=DOCS_DIRECTORY / "microscope.png")

    page.goto(f"{server.url}?network={circle.id}&layout=basic")
    page.wait_for_timeout(1000)
    page.screenshot(path=DOCS_DIRECTORY / "basic.png")

    page.goto(f"{server.url}?network={circle.id}&layout=present&stage=delta-1&show=delta")
    page.wait_for_timeout(1700)
    page.screenshot(path=DOCS_DIRECTORY / "present.png")

    page.goto(f"{server.url}?network={spirals.id}")
    frames = []
    for epochs in EPOCHS_PER_FRAME:
        expect(page.locator("#epoch")).to_have_text(str(spirals.step(epochs=epochs)["epoch"]))
        page.wait_for_timeout(250)
        frames.append(Image.open(io.BytesIO(page.screenshot())))
    first_frame, *later_frames = frames
    durations = [110] * len(later_frames) + [2000]
    first_frame.save(
        DOCS_DIRECTORY / "playground.webp",
        append_images=later_frames,
        duration=durations,
        loop=0,
        quality=70,
    )
