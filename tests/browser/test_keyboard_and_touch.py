"""Every hover and drag interaction has a keyboard or touch equivalent."""

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_center, read_number


def press_keys(locator, *keys):
    for key in keys:
        locator.press(key)


def test_digit_can_be_drawn_by_keyboard(open_page, api):
    network = api.create(data={"dataset": "digits"})
    network.step(epochs=30)
    page = open_page(f"?network={network.id}&panel=try")
    press_keys(page.locator("#digit-canvas"), *["ArrowUp"] * 3, *["Shift+ArrowDown"] * 6)
    expect(page.locator("#prediction-output")).to_have_text("1")


def test_function_can_be_drawn_by_keyboard(open_page):
    page = open_page("approximation")
    get_button(page, "By hand").click()
    get_button(page, "Draw").press("Enter")
    press_keys(page.locator("#sum"), *["ArrowUp"] * 3, "ArrowRight")
    expect(page.locator("#largest-error")).to_have_text("0")
    press_keys(page.locator("#sum"), "Shift+ArrowRight")
    expect(page.locator("#largest-error")).to_have_text("0.300")


def test_arrow_key_on_a_menu_selects_nothing(open_page):
    page = open_page()
    page.get_by_label("Worked examples").press("ArrowDown")
    page.keyboard.press("Escape")
    get_button(page, "Epoch").press("Enter")
    expect(page.locator("#step")).to_have_text("25")


@pytest.mark.server_only
def test_touch_rewinds_and_enlarges_a_neuron(open_page, api):
    network = api.create()
    network.step(steps=1000)
    page = open_page(f"?network={network.id}", 390, 844, has_touch=True, is_mobile=True)
    page.touchscreen.tap(*get_center(page.locator("#loss-curve")))
    expect(page.locator("#step")).not_to_have_text("1,000")
    assert 200 < read_number(page, "#step") < 800
    page.locator(".tile").nth(3).tap()
    expect(page.locator(".output footer")).to_contain_text("Layer 1, neuron 2")
