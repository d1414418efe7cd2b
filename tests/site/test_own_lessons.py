"""A teacher's lesson in a built site."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.support.lessons import build_image, build_lesson_source
from tests.support.site import FileServer

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="70" height="20"/>'


def test_lesson_shows_its_formula_and_images(create_context, tmp_path):
    text = "$x^2$ ![A](图.png) ![B](b.svg)"
    source = build_lesson_source(en={"title": "A", "text": text})
    (tmp_path / "mine.yaml").write_text(source, "utf-8")
    (tmp_path / "图.png").write_bytes(build_image())
    (tmp_path / "b.svg").write_text(SVG)
    arguments = "build-site", tmp_path / "site", "--lessons", tmp_path
    subprocess.run([sys.executable, "-m", "app", *arguments], check=True, capture_output=True)
    with FileServer(tmp_path / "site") as server:
        page = create_context().new_page()
        page.goto(f"{server.url}lessons.html")
        expect(page.locator(".lessons li").nth(12)).to_contain_text("Mine", timeout=120_000)
        expect(page.get_by_role("link", name="Write lessons")).to_have_count(0)
        page.locator(".lessons li").nth(12).get_by_role("button").click()
        expect(page.locator(".prose .katex")).to_be_visible(timeout=120_000)
        for image, width in zip(page.locator(".prose img").all(), (120, 70), strict=True):
            expect(image).to_have_js_property("naturalWidth", width, timeout=60_000)
