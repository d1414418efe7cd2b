"""Recovery from accidental input, failed requests and unknown URLs."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import find_violations
from tests.support.page import get_button


def test_double_click_does_not_confirm_deletion(open_page, api):
    network = api.create()
    page = open_page()
    get_button(page, "My networks").click()
    get_button(page, "Delete").first.dblclick()
    expect(get_button(page, "Delete for good")).to_be_visible()
    assert api.get(network.path).status_code == 200


def test_confirmation_persists_when_the_pointer_leaves(open_page, api):
    api.create()
    page = open_page(width=390)
    get_button(page, "My networks").click()
    get_button(page, "Delete").first.click()
    page.mouse.move(0, 0)
    expect(get_button(page, "Delete for good")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    expect(get_button(page, "Delete for good")).to_have_count(0)


def test_failed_chunk_load_offers_a_reload(open_page):
    page = open_page(expected_errors=["ERR_FAILED"])
    page.route("**/*.js", lambda route: route.abort())
    get_button(page, "My networks").click()
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    page.unroute("**/*.js")
    with page.expect_navigation():
        get_button(page, "Reload").click()
    get_button(page, "My networks").click()
    expect(page.locator("dialog")).to_be_visible()


def test_url_updates_are_throttled_and_the_last_is_applied(create_user):
    page = create_user().open_page("gradients")  # The clock applies to all of a user's pages.
    page.clock.install()
    page.reload()  # So that no real timer is left from the first load.
    expect(page.locator("#value")).to_be_visible()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for tab in ("Symbolic", "Static and dynamic", "Numerical"):
        get_button(page, tab).click()
    assert page.evaluate("location.search").endswith("tab=symbolic")
    page.clock.run_for(1000)
    expect(page).to_have_url(re.compile("tab=numerical"))


@pytest.mark.server_only
def test_not_found_page_links_to_the_playground(browser, server, api):
    with browser.new_page() as page:
        assert page.goto(f"{server.url}no/such/page").status == 404
        assert find_violations(page, "html[data-theme]") == []
        page.get_by_role("link", name="Playground").click()
        expect(page.locator(".tile").first).to_be_visible()
    assert api.get("/nothing", headers={"accept": "text/html"}).json() == {"detail": "Not Found"}
