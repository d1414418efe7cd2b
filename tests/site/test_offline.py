"""The service worker: offline use, and an upgrade."""

import shutil
import subprocess
import sys

from playwright.sync_api import expect

from app.assets import TEMPLATES
from tests.support.browser import launch_persistent_chromium
from tests.support.page import get_button
from tests.support.site import (
    FileServer,
    create_site_api,
    open_site,
    train_one_epoch,
    wait_for_python,
)


def wait_for_cache(page):
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=90_000)


def test_site_works_offline_after_one_visit(playwright, file_server, tmp_path):
    with launch_persistent_chromium(playwright, tmp_path) as context:
        page = open_site(context, file_server.url)
        train_one_epoch(page)
        wait_for_cache(page)
        url = page.url
    file_server.is_online = False
    with launch_persistent_chromium(playwright, tmp_path) as context:
        page = open_site(context, url)
        expect(page.locator("#step")).to_have_text("25")
        network = create_site_api(page).create(data={"dataset": "mnist"})
        assert network.api.get(f"{network.path}/export?format=onnx").is_success
        page.get_by_role("link", name="Gradients").click()
        expect(page.locator("#value")).to_be_visible(timeout=60_000)


def test_new_build_is_taken_up_with_the_work(create_context, site_directory, tmp_path):
    served_directory, lesson_directory = tmp_path / "site", tmp_path / "lessons"
    shutil.copytree(site_directory, served_directory)
    lesson_directory.mkdir()
    shutil.copy(TEMPLATES / "lessons/01-neuron.yaml", lesson_directory / "9-我的课.yaml")
    with FileServer(served_directory) as server:
        context = create_context()
        page = open_site(context, server.url)
        network = train_one_epoch(page)
        wait_for_cache(page)
        old_tab, export = open_site(context, page.url), network.get("/export")

        arguments = "build-site", served_directory, "--lessons", lesson_directory
        subprocess.run([sys.executable, "-m", "app", *arguments], check=True, capture_output=True)
        page.reload()
        expect(page.locator(".site-notices")).to_contain_text("new version", timeout=60_000)
        with page.expect_navigation():
            get_button(page, "Reload").click()
        wait_for_python(page)
        assert network.api.get("/lessons").json()[-1]["id"] == "我的课"
        assert network.get("/export") == export
        expect(old_tab.get_by_role("dialog")).to_contain_text("open in another tab")
