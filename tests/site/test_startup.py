import re

from playwright.sync_api import expect

from tests.support.page import get_button, read_canvas, read_number
from tests.support.polling import wait_until
from tests.support.site import create_site_api, open_site, wait_for_python

MAX_STARTUP_BYTES = 14_000_000
LAZY_BUNDLE_PATTERN = re.compile("onnx|mnist|calamine|charset|jinja")


def test_first_screen_is_real_and_remembers_early_commands(create_context, file_server):
    file_server.hold_downloads("core-")
    page = create_context().new_page()
    page.goto(file_server.url)
    expect(page.locator(".startup-progress")).to_contain_text(re.compile(r"\d / 1\d\.\d MB"))
    first_loss, first_map = page.inner_text("#train-loss"), read_canvas(page, "#decision-map")
    page.get_by_role("combobox", name="Learning rate").select_option("0.03")
    get_button(page, "Play").click()
    expect(get_button(page, "Pause")).to_be_visible()

    file_server.release_downloads()
    wait_for_python(page)
    wait_until(lambda: read_number(page, "#step") > 100)
    get_button(page, "Reset to the first weights").click()
    expect(page.locator("#train-loss")).to_have_text(first_loss)
    wait_until(lambda: read_canvas(page, "#decision-map") == first_map)
    assert "rate=0.03" in page.url


def test_link_to_other_settings_never_shows_the_default_network(create_context, file_server):
    file_server.hold_downloads("core-")
    page = create_context().new_page()
    page.goto(f"{file_server.url}?dataset=spiral")
    expect(page.locator(".startup-progress")).to_contain_text("MB")
    wait_until(lambda: page.evaluate("performance.now()") > 2_000)
    expect(page.locator(".tile")).to_have_count(0)
    file_server.release_downloads()
    page.wait_for_selector(".tile")


def test_first_play_needs_only_the_startup_bundles(browser, file_server):
    with browser.new_context(service_workers="block") as context:
        page = open_site(context, file_server.url)
        get_button(page, "Play").click()
        wait_until(lambda: read_number(page, "#step") > 0)
        expect(page.get_by_role("link", name="Class")).to_have_count(0)
    assert not any(map(LAZY_BUNDLE_PATTERN.search, file_server.requested_paths))
    assert file_server.count_compressed_bytes() < MAX_STARTUP_BYTES


def test_failed_startup_download_is_named_and_can_be_retried(create_context, file_server):
    file_server.blocked_name = "stdlib-"
    page = create_context().new_page()
    page.goto(file_server.url)
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("stdlib-.*HTTP 404"))
    file_server.blocked_name = None
    with page.expect_navigation():
        get_button(page, "Reload").click()
    wait_for_python(page)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert create_site_api(page).create().step()["step"] == 1


def test_failed_lazy_download_is_named_and_can_be_retried(browser, file_server):
    file_server.blocked_name = "mnist-"
    with browser.new_context(service_workers="block") as context:
        api = create_site_api(open_site(context, file_server.url))
        response = api.post("/networks", json={"data": {"dataset": "mnist"}})
        assert (response.status_code, "“mnist”" in response.json()["detail"]) == (503, True)
        file_server.blocked_name = None
        assert api.create(data={"dataset": "mnist"}).get()["data"]["inputs"] == 784
