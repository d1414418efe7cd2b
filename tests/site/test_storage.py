"""Work survives a reload, a closed browser, a second tab and a failure of storage."""

import json

from playwright.sync_api import expect

from tests.support.api import Network
from tests.support.browser import launch_persistent_chromium
from tests.support.page import get_button
from tests.support.site import (
    DEDICATED_WORKER_SCRIPT,
    PATH_PREFIX,
    create_site_api,
    open_site,
    train_one_epoch,
    wait_for_python,
)

OPEN_STORE_SCRIPT = f"""
    const request = indexedDB.open("glassnet {PATH_PREFIX}");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const transaction = request.result.transaction(["blocks", "writer"], "readwrite");
    const finish = (request) => new Promise((resolve) => {{
        transaction.oncomplete = () => resolve(request.result);
    }});
"""


def use_store(page, expression):
    return page.evaluate(f"async () => {{ {OPEN_STORE_SCRIPT} return finish({expression}); }}")


def reload_site(page):
    page.reload()
    wait_for_python(page)


def list_network_ids(page):
    return {item["id"] for item in create_site_api(page).get("/networks").json()}


def test_work_survives_a_restart_of_the_browser(playwright, site_server, tmp_path):
    with launch_persistent_chromium(playwright, tmp_path) as context:
        page = open_site(context, site_server.url)
        network, api = train_one_epoch(page), create_site_api(page)
        # The file grows, shrinks and grows again.
        api.delete(api.create(data={"dataset": "digits"}).path).raise_for_status()
        other = api.create(data={"dataset": "iris"})
        other.step(epochs=30)
        url, exports = page.url, {item.id: item.get("/export") for item in (network, other)}
    with launch_persistent_chromium(playwright, tmp_path) as context:
        page = open_site(context, url)
        expect(page.locator("#step")).to_have_text("25")
        api = create_site_api(page)
        assert {id: Network(api, id).get("/export") for id in list_network_ids(page)} == exports


def test_two_tabs_share_one_application(create_context, file_server):
    context = create_context()
    first = open_site(context, file_server.url)
    train_one_epoch(first)
    second = open_site(context, first.url)
    get_button(second, "Epoch").click()
    expect(first.locator("#step")).to_have_text("50")
    first.close()
    reload_site(second)
    get_button(second, "Step").click()
    expect(second.locator("#step")).to_have_text("51")


def test_without_shared_workers_the_newest_tab_takes_over(create_context, site_server):
    context = create_context(DEDICATED_WORKER_SCRIPT)
    first = open_site(context, site_server.url)
    train_one_epoch(first)
    second = open_site(context, first.url)
    expect(first.get_by_role("dialog")).to_contain_text("open in another tab")
    get_button(second, "Epoch").click()
    expect(second.locator("#step")).to_have_text("50")

    with first.expect_navigation():
        get_button(first, "Reload").click()
    wait_for_python(first)
    expect(first.locator("#step")).to_have_text("50")
    expect(second.get_by_role("dialog")).to_contain_text("open in another tab")


def test_superseded_worker_cannot_write_even_if_it_was_not_told(create_context, site_server):
    page = open_site(create_context(), site_server.url)
    train_one_epoch(page)
    use_store(page, 'transaction.objectStore("writer").put(99, "id")')
    get_button(page, "Epoch").click()
    expect(page.get_by_role("dialog")).to_contain_text("open in another tab")
    reload_site(page)
    expect(page.locator("#step")).to_have_text("25")


def test_full_storage_offers_the_export_and_saves_once_there_is_room(create_context, site_server):
    context = create_context(service_workers="block")  # The cached site would fill the quota.
    page = context.new_page()
    devtools, origin = context.new_cdp_session(page), site_server.url.removesuffix(PATH_PREFIX)
    page.goto(f"{site_server.url}static/notices.txt")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 600_000})
    page.goto(f"{site_server.url}?layout=full")
    wait_for_python(page)
    small = train_one_epoch(page)
    large = create_site_api(page).create(data={"dataset": "mnist"})
    warning = page.locator(".site-notices .warning")
    expect(warning).to_contain_text("storage is full")
    with page.expect_download() as download:
        warning.get_by_role("button", name="Export").click()
    assert json.loads(download.value.path().read_bytes()) == small.get("/export")

    large.api.delete(large.path).raise_for_status()
    expect(warning).to_have_count(0)
    reload_site(page)
    assert list_network_ids(page) == {small.id}


def test_unreadable_database_is_left_unchanged(create_context, site_server):
    page = open_site(create_context(DEDICATED_WORKER_SCRIPT), site_server.url)
    train_one_epoch(page)
    use_store(page, 'transaction.objectStore("blocks").put(new Uint8Array(16384).fill(7), 0)')
    page.goto(site_server.url)
    wait_for_python(page)
    expect(page.locator(".site-notices .warning")).to_contain_text("damaged")
    train_one_epoch(page)
    assert set(use_store(page, 'transaction.objectStore("blocks").get(0)')) == {7}
