"""Values that a lesson or a table promises are on the screen, in a readable form."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_center
from tests.support.sample_table import upload_table
from tests.support.wide_tables import build_class_csv, build_price_csv, list_class_names

pytestmark = pytest.mark.server_only


def open_lesson_step(user, step):
    address = user.api.post(f"/lessons/backpropagation/steps/{step}/open").json()["address"]
    page = user.open_page(address.removeprefix("./"), expected_errors=["ERR_FAILED"])
    page.locator(".prediction button").first.click()
    return page


def test_update_step_shows_the_new_weight_only_after_the_step(create_user):
    page = open_lesson_step(create_user(), "update")
    weight = page.locator(".inspector input.number").nth(2)
    expect(weight).to_have_value(re.compile(r"0\.5"))
    assert "0.35" not in page.locator("body").inner_text()
    get_button(page, "Step").click()
    expect(weight).to_have_value(re.compile(r"0\.354"))


@pytest.mark.parametrize("pattern", ["**/check", "**/lessons/backpropagation?*"])
def test_goal_is_met_after_a_failed_request(create_user, pattern):
    page = open_lesson_step(create_user(), "output")
    with page.expect_response("**/check"):
        get_button(page, "Check").click()
    page.route(pattern, lambda route: route.abort())
    with page.expect_event("requestfailed"):
        page.get_by_label("Your answer").fill("-0.1455")
        get_button(page, "Check").click()
    expect(page.locator(".lesson-panel").get_by_role("alert")).to_be_visible()
    page.unroute(pattern)
    expect(page.locator(".explanation")).to_contain_text("δ is negative")


def test_lab_setting_is_explained(open_page):
    page = open_page("approximation")
    page.get_by_text("Tolerance, ε").hover()
    expect(page.locator("#help")).to_contain_text("the largest error that you accept")


def test_prices_have_separators(open_page, api):
    network = api.create(data={"table": upload_table(api, build_price_csv())["id"]})
    network.step(epochs=10)
    page, price = open_page(f"?network={network.id}&panel=worst"), r"\d,\d{3},\d{3}"
    cells = page.locator(".highest-loss button").first.locator("span")
    expect(cells).to_contain_text([re.compile(f"^{price}$")] * 2)
    get_button(page, "Try").click()
    expect(page.locator("#prediction-output")).to_have_text(re.compile(f"^{price}$"))


def test_matrix_names_each_of_15_classes(open_page, api):
    network = api.create(data={"table": upload_table(api, build_class_csv(15))["id"]})
    page, names = open_page(f"?network={network.id}"), sorted(list_class_names(15))
    expect(page.locator(".confusion [scope=row]")).to_have_text(
        [f"{name} {index + 1}" for index, name in enumerate(names)]
    )


def test_drawing_continues_to_both_ends(open_page):
    page = open_page("approximation?m=1")
    get_button(page, "Draw").click()
    expect(page.locator("#largest-error")).to_have_text("0")
    x, y = get_center(page.locator("#sum"))
    with page.expect_request(lambda request: request.url.endswith("/approximations")) as sent:
        page.mouse.click(x, y - 45)
    (value,) = set(sent.value.post_data_json["values"])
    assert value > 0.2
