"""Embed mode, and the read-only page of a guest."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, wait_for_url_update

LIST_OVERFLOWING_SCRIPT = """() =>
    [document.documentElement, ...document.querySelectorAll(
        '.card, .card > *, .diagram-scroll, .equations, .phases, .truncate')]
    .filter((element) => element.checkVisibility() && (
        element.scrollWidth > element.clientWidth + 1
        || element.scrollHeight > element.clientHeight + 1))
    .map((element) => element.className || element.tagName)"""
BLOCK_STORAGE_SCRIPT = """for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError') }})"""


def list_panels(page):
    return page.locator(".card:visible").evaluate_all(
        "cards => cards.map((card) => card.classList[1])"
    )


def test_embed_shows_only_the_chosen_parts_and_keeps_them(open_page):
    parameters = "embed=1&panels=network,output&controls=play,learning_rate"
    page = open_page(f"?{parameters}&dataset=moons", 600, 400)
    assert list_panels(page) == ["network", "output"]
    expect(page.locator("header.site, .introduction")).to_have_count(0)
    expect(page.get_by_role("combobox")).to_have_count(1)
    assert page.evaluate(LIST_OVERFLOWING_SCRIPT) == []

    page.get_by_role("combobox").select_option("0.3")
    expect(page).to_have_url(re.compile(rf"\?{parameters}&network=.*rate=0\.3"))
    page.add_init_script(BLOCK_STORAGE_SCRIPT)
    page.reload()
    get_button(page, "Play").click()
    expect(page.locator("#epoch")).not_to_have_text("0")
    get_button(page, "Pause").click()
    expect(get_button(page, "Play")).to_be_visible()
    assert list_panels(page) == ["network", "output"]

    with page.context.expect_page() as new_page:
        page.get_by_role("link", name="Open in the full page").click()
    expect(new_page.value.locator("header.site")).to_be_visible()
    expect(new_page.value.locator("#step")).to_have_text(page.locator("#step").inner_text())


def test_unknown_names_are_reported(open_page):
    page = open_page("?embed=1&panels=<b>nett,&controls=Play,,constructor", 600, 400)
    expect(page.locator(".notice")).to_contain_text("“panels”: <b>nett.")
    expect(page.locator(".notice")).to_contain_text("“controls”: constructor.")
    expect(get_button(page, "Play")).to_be_visible()
    assert list_panels(page) == ["network", "output", "loss"]


def test_embed_code_works_in_another_page_and_escapes_the_name(open_page, api, server):
    name = '"><img src=x> &amp;'
    network = api.create(name=name)
    network.step(steps=25)
    page = open_page(f"?network={network.id}")
    get_button(page, "Share").click()
    page.locator("dialog").get_by_label("Loss").uncheck()
    get_button(page, "Copy embed code").click()
    expect(get_button(page, "Copied")).to_be_visible()
    code = page.get_by_label("Embed code").input_value()

    course_url = server.url + "course.html"
    page.route(course_url, lambda route: route.fulfill(body=code, content_type="text/html"))
    page.goto(course_url)
    expect(page.locator("iframe")).to_have_attribute("title", f"glassnet: {name}")
    frame = page.frame_locator("iframe")
    expect(frame.locator("#step")).to_have_text("25")
    assert list_panels(frame) == ["network", "output"]


@pytest.mark.parametrize("locale", ["en", "zh"])
def test_panel_choices_fit_the_frame(open_page, locale):
    page = open_page("?embed=1", 600, 400, locale=locale)
    base_url = page.url.partition("?")[0]
    for query in [
        *("", "panels=data", "panels=loss", "panels=data,output,loss&controls=play,steps"),
        "panels=data,network,output,loss,microscope",
        *(f"panels=microscope&stage={name}-1" for name in ("z", "delta", "batch_update")),
    ]:
        page.goto(f"{base_url}?embed=1&{query}")
        page.wait_for_selector(".equation" if "stage" in query else ".card")
        wait_for_url_update(page)
        assert page.evaluate(LIST_OVERFLOWING_SCRIPT) == [], query


@pytest.mark.parametrize("path", ["gradients", "approximation"])
def test_embedded_lab_has_no_header(open_page, path):
    page = open_page(f"{path}?embed=1")
    assert "embed=1" in wait_for_url_update(page)
    expect(page.locator("header.site")).to_have_count(0)


def test_guest_views_a_share_without_joining(open_page, classroom_server, class_code):
    network = classroom_server.api.create()
    network.step(steps=100)
    share_id = network.post("/share")["id"]
    page = open_page(f"?share={share_id}", site=classroom_server, expected_errors=["401"])
    expect(page.locator(".read-only")).to_contain_text("Read-only")
    for name in ("Play", "Fork", "Share", "Reset"):
        expect(get_button(page, name)).to_have_count(0)
    page.locator(".scrubber").press("ArrowLeft")
    expect(page.locator("#step")).to_have_text("99")
    page.locator(".tile").last.click()
    expect(page.locator(".inspector td").nth(1)).to_have_text(re.compile(r"\d"))
    page.locator(".handle").click()
    wait_for_url_update(page)
    page.reload()
    expect(page.locator(".equation").first).to_be_visible()

    join_url = page.get_by_role("link", name="Join a class").evaluate("link => link.href")
    page.goto(f"{classroom_server.url}?share=wrong")
    expect(page.locator(".notice")).to_contain_text("may have been withdrawn")

    page.goto(join_url)
    page.get_by_label("code").fill(class_code)
    page.get_by_label("Name").fill("Ada")
    get_button(page, "Join").click()
    get_button(page, "Step").click()
    expect(page.locator("#step")).to_have_text("101")
