import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_center, read_number
from tests.support.polling import wait_until


def type_formula(page, text):
    page.get_by_role("textbox", name="Formula").fill(text)


def test_graph_steps_through_reverse_and_forward_mode(open_page):
    page = open_page("gradients")
    calculation = page.locator(".step-calculation")
    get_button(page, "From the start").click()
    expect(page.locator(".unknown")).to_have_count(6)
    get_button(page, "Next").click()
    expect(calculation).to_contain_text("ln(x₁) = ln(2) = 0.693147")
    for _ in range(12):
        get_button(page, "Next").click()
    expect(calculation).to_contain_text("1 × 5 + 1 × 0.5 = 5.5")
    expect(page.locator("#costs")).to_contain_text(
        "8 multiply-adds in reverse mode (passes: 1), and 16"
    )

    get_button(page, "Forward mode").click()
    get_button(page, "x₂").click()
    expect(calculation).to_contain_text("= 1.71634")


def test_formula_is_typeset_and_stored_in_the_url(open_page):
    page = open_page("gradients", expected_errors=["422"])
    type_formula(page, "xy²")
    page.get_by_label("y", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.locator("#value")).to_have_text("9")
    expect(page.locator(".formula-preview annotation")).to_contain_text(r"x \cdot {y}^{2}")
    expect(page).to_have_url(re.compile("y%3A3"))
    page.reload()
    expect(page.locator("#value")).to_have_text("9")

    type_formula(page, "x + <b>")
    expect(page.locator(".error-message mark")).to_have_text("<")
    type_formula(page, "sqrt(x - 1)")
    expect(page.get_by_role("alert")).to_contain_text("no finite derivative")
    page.get_by_label("x", exact=True).fill("5")
    page.keyboard.press("Enter")
    expect(page.locator("#value")).to_have_text("2")


def test_tape_follows_the_branch_and_the_static_graph_is_fixed(open_page):
    page = open_page("gradients?tab=graphs")
    page.get_by_label("Examples").select_option("branch")
    expect(page.locator("#dynamic svg")).to_contain_text("sin")
    page.get_by_label("x", exact=True).fill("-1")
    page.keyboard.press("Enter")
    expect(page.locator("#dynamic svg")).not_to_contain_text("sin")
    expect(page.locator("#static svg")).to_contain_text("sin")


@pytest.mark.parametrize(("locale", "width"), [("en", 1366), ("zh-CN", 390)])
@pytest.mark.server_only
def test_every_tab_renders_every_example(open_page, locale, width):
    page = open_page("gradients", width=width, locale=locale)
    for example in ("neuron", "shared", "repeated", "branch", "logistic"):
        with page.expect_response("**/derivatives"):
            page.locator(".formula-section select").select_option(example)
        for tab in page.locator("header .segments button").all():
            tab.click()
            views = page.locator(".graph svg, .surface canvas, #comparison, .step-graph")
            expect(views.first).to_be_visible()
            expect(page.locator(".katex-error")).to_have_count(0)
            assert page.evaluate("document.documentElement.scrollWidth") == width


def test_training_step_shows_only_the_selected_network(open_page, api):
    network = api.create(layers=[{"units": 1, "activation": "sigmoid"}])
    network_id = network.get()["id"]
    page = open_page("gradients?tab=step", expected_errors=["404"])
    select = page.get_by_role("combobox", name="Network")
    products = page.locator(".step-graph li", has_text="@")
    expect(select).to_have_value(network_id)
    expect(products).to_have_count(2)
    expect(page.locator(".step-times dd")).to_have_count(4)

    select.select_option("")
    expect(products).to_have_count(8)

    api.delete(f"/networks/{network_id}")
    select.select_option(network_id)
    expect(page.locator(".result-view[data-state=failed] .error-message")).to_be_visible()
    expect(products).to_have_count(0)


def test_approximation_can_be_constructed_and_trained(open_page, api):
    page = open_page("approximation")
    expect(page.locator(".result-message")).to_contain_text("outside the band")
    page.get_by_role("slider").press("End")
    expect(page.locator(".result-message")).to_contain_text("within the band")

    get_button(page, "Train").click()
    get_button(page, "Play").click()
    wait_until(
        lambda: read_number(page, "#epoch") > 300 and read_number(page, "#largest-error") < 0.3
    )
    get_button(page, "Pause").click()
    expect(get_button(page, "Play")).to_be_visible()
    page.get_by_role("link", name="Open in the playground").click()
    expect(page.locator(".strip")).to_have_count(1)


def test_drawing_and_dragging_update_the_approximation_error(open_page):
    page = open_page("approximation")
    get_button(page, "By hand").click()
    get_button(page, "Draw").click()
    expect(page.locator("#largest-error")).to_have_text("0")
    x, y = get_center(page.locator("#sum"))
    page.mouse.move(x - 10, y)
    page.mouse.down()
    page.mouse.move(x, y - 45)
    page.mouse.move(x + 600, y - 45, steps=3)
    page.mouse.up()
    # The stroke's first point alone gives a smaller error.
    wait_until(lambda: read_number(page, "#largest-error") > 0.4)
    initial_error = read_number(page, "#largest-error")

    x, y = get_center(get_button(page, "Term 5"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 45, y - 20, steps=3)
    page.mouse.up()
    wait_until(lambda: read_number(page, "#largest-error") < 0.8 * initial_error)


def test_checker_identifies_a_mistake_and_accepts_the_correction(open_page):
    page = open_page("?example=mazur&stage=z-1")
    get_button(page, "Check my numbers").click()
    result = page.locator(".result-message")
    page.get_by_label("Layer 1 z 1,1").fill("0.3775")
    page.get_by_label("Output (2) delta 1,1").fill("0.7414")
    get_button(page, "Check").click()
    expect(result).to_contain_text("f′ was left out")
    expect(page.locator(".wrong input")).to_have_value("0.7414")
    page.get_by_label("Output (2) delta 1,1").fill("0.1385")
    get_button(page, "Check").click()
    expect(result).to_contain_text("Every number that you entered is right")
