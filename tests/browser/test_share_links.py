"""Links that carry a network in their fragment."""

import base64
import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_open_network, wait_for_url_update
from tests.support.paths import ROOT

PINNED_FRAGMENT = (ROOT / "tests/fixtures/links/version-1.txt").read_text().strip()


def open_share_dialog(page):
    get_button(page, "Share").click()
    expect(page.locator("dialog")).to_be_visible()
    # The static site has no other kind of link, and so no checkbox.
    for checkbox in page.get_by_label("Put the network in the link itself").all():
        checkbox.check()


def read_link(page):
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile("#network="))
    return link.input_value()


def encode_fragment(content):
    return "#network=1." + base64.urlsafe_b64encode(gzip.compress(content)).decode().rstrip("=")


def test_link_opens_the_exact_network_and_lasts_until_it_is_stored(open_page, api):
    network = api.create(training={"optimizer": "adam"})
    network.step(steps=3_000)
    page = open_page(f"?network={network.id}&stage=delta-1&show=delta")
    expect(page.locator(".stage")).to_contain_text("4×2")  # The matrices load lazily.
    expected_stage = page.locator(".stage").inner_text()
    open_share_dialog(page)
    link = read_link(page)
    assert len(link) < 20_000

    copy_page = open_page(link[link.index("?") :])
    assert wait_for_url_update(copy_page).endswith(link[link.index("#") :])
    copy_page.reload()
    expect(copy_page.locator(".stage")).to_have_text(expected_stage, use_inner_text=True)
    get_button(copy_page, "Step").click()
    expect(copy_page).not_to_have_url(re.compile("#"))
    copy = get_open_network(copy_page, api)
    network.step(steps=1)
    for step in (1_777, 3_001):
        assert copy.get_weights(step=step) == network.get_weights(step=step)


def test_pasted_link_opens_and_invalid_ones_are_reported(open_page):
    page = open_page(PINNED_FRAGMENT[:-40], expected_errors=["422"])
    expect(page.locator("main .notices")).to_contain_text("damaged or was cut short")

    page.evaluate("fragment => { location.hash = fragment }", PINNED_FRAGMENT)
    expect(page.locator("#step")).to_have_text("40")
    expect(page.locator("#train-loss")).to_have_text("0.05624")
    for fragment, message in [
        ("#network=", "damaged"),
        ("#network=2.AAAA", "newer version"),
        ("#network=1.%E4%B8%", "damaged"),
        ("#network=1." + "A" * 60_000, "60,000 characters"),
        (encode_fragment(b"null"), "damaged"),
        (encode_fragment(b" " * 9 * 2**20), "more than a link may"),
        (encode_fragment(b'{"format": 1, "seed": "x"}'), "(seed)"),
    ]:
        page.evaluate("fragment => { location.hash = fragment }", fragment)
        expect(page.locator("main .notices")).to_contain_text(message)
        page.wait_for_function("fragment => location.hash === fragment", arg=PINNED_FRAGMENT)
    expect(page.locator("#step")).to_have_text("40")


def test_network_too_large_for_a_link_is_offered_as_a_file(open_page, api):
    network = api.create(data={"samples": 5_000})
    page = open_page(f"?network={network.id}")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    open_share_dialog(page)
    expect(page.locator("dialog")).to_contain_text("60,000 characters")
    with page.expect_download() as download:
        get_button(page, "Download the file").dblclick()
    assert json.loads(download.value.path().read_bytes()) == network.get("/export")
    assert len(downloads) == 1


@pytest.mark.server_only
def test_failed_request_to_the_server_can_be_retried(open_page):
    page = open_page(expected_errors=["503"])
    page.route("**/export?*", lambda route: route.fulfill(status=503, json={"detail": "Busy."}))
    open_share_dialog(page)
    expect(page.get_by_role("alert")).to_have_text("Busy.")
    page.unroute("**/export?*")
    get_button(page, "Try again").click()
    read_link(page)


def test_link_survives_joining_a_class(open_page, classroom_server, class_code):
    page = open_page(PINNED_FRAGMENT, site=classroom_server, expected_errors=["401"])
    page.get_by_label("code").fill(class_code)
    page.get_by_label("Name").fill("Ada")
    get_button(page, "Join").click()
    expect(page.locator("#step")).to_have_text("40")
    assert wait_for_url_update(page).endswith(PINNED_FRAGMENT)
