"""A link keeps the compared curve, and nothing else that belongs to the sharer."""

import re
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.test_share_links import open_share_dialog, read_link
from tests.support.page import get_button, wait_for_url_update


def open_comparison(open_page, api, samples=200, **options):
    """Returns the page, and the compared network's loss as displayed."""
    network, compared = (api.create(seed=seed, data={"samples": samples}) for seed in (1, 2))
    network.step(steps=50)
    compared.step(steps=50)
    fragment = f"#token={api.token}" if options else ""
    address = f"?layout=full&network={network.id}&compare={compared.id}{fragment}"
    page = open_page(address, **options)
    return page, page.locator("#comparison-loss").inner_text()


def read_stored_link(page):
    get_button(page, "Share").click()
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile("share="))
    return link.input_value()


def test_stored_share_is_reused_and_keeps_the_comparison(open_page, classroom_server, class_code):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    student = classroom_server.api.join(class_code, "Ada")
    page, expected_loss = open_comparison(open_page, student, site=site)
    link = read_stored_link(page)
    page.reload()
    assert read_stored_link(page) == link
    share_ids = {share["id"] for share in student.get("/shares").json()}
    query = urlsplit(link).query
    assert parse_qs(query).keys() == {"share", "compare"}
    assert {value for (value,) in parse_qs(query).values()} == share_ids

    other_student = classroom_server.api.join(class_code, "Bo")
    for fragment in ("", f"#token={other_student.token}"):
        visitor = open_page(f"?{query}{fragment}", site=site, expected_errors=["401"])
        expect(visitor.locator("#comparison-loss")).to_have_text(expected_loss)
        wait_for_url_update(visitor)
        visitor.reload()
        expect(visitor.locator("#comparison-loss")).to_have_text(expected_loss)


def test_self_contained_link_keeps_the_comparison(open_page, api):
    page, expected_loss = open_comparison(open_page, api)
    open_share_dialog(page)
    link = urlsplit(read_link(page))
    assert link.query == ""
    expect(open_page(f"#{link.fragment}").locator("#comparison-loss")).to_have_text(expected_loss)


@pytest.mark.server_only
def test_dialog_reports_a_comparison_that_does_not_fit(open_page, api):
    page, _ = open_comparison(open_page, api, samples=1_600)
    open_share_dialog(page)
    expect(page.locator("dialog")).to_contain_text("The compared curve is left out")
    assert urlsplit(read_link(page)).fragment.count(".") == 1
