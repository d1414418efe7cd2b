"""Reads values from a page."""

import re

from playwright.sync_api import expect

from tests.support.api import Network


def get_button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def parse_number(text):
    return float(text.replace("−", "-").replace(",", "").removesuffix("%"))


def read_number(page, selector):
    return parse_number(page.locator(selector).inner_text())


def read_canvas(page, selector):
    return page.locator(selector).first.evaluate("canvas => canvas.toDataURL()")


def wait_for_url_update(page):
    """Returns the URL after a pending update: the throttle is 330 ms, and timers fire in order."""
    return page.evaluate("new Promise((done) => setTimeout(() => done(location.href), 340))")


def get_open_network(page, api):
    expect(page).to_have_url(re.compile("network="))
    return Network(api, re.search(r"network=(\w+)", wait_for_url_update(page))[1])


def get_center(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
