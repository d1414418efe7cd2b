"""The landscape tab: its axes, its race, and how it follows the network."""

import re
from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.accessibility import find_violations
from tests.support.page import (
    get_button,
    get_center,
    parse_number,
    read_canvas,
    wait_for_url_update,
)
from tests.support.polling import wait_until

X, Y = np.array([-1.0, 0.5, 2.0]), np.array([0.5, 1.0, -1.5])
IDLE_SELECTOR = '.landscape-grid[aria-busy="false"]'


def create_line(api):
    data = {"x": X[:, None].tolist(), "y": Y[:, None].tolist()}
    return api.create(data=data, layers=[{"units": 1, "activation": "linear"}])


def open_landscape(open_page, network, parameter="auto", **options):
    path = f"?network={network.id}&landscape={parameter}"
    page = open_page(path, reduced_motion="reduce", **options)
    page.wait_for_selector(IDLE_SELECTOR)
    return page


def read_parameter(page):
    return parse_qs(urlsplit(wait_for_url_update(page)).query)["landscape"][0]


def compute_descent_risk(w, b, rate, step_count):
    for _ in range(step_count):
        errors = w * X + b - Y
        w, b = w - rate * np.mean(errors * X), b - rate * np.mean(errors)
    return np.mean((w * X + b - Y) ** 2) / 2


def test_linked_race_shows_the_risk_of_gradient_descent(open_page, api):
    parameter = "x_-3_3,y_-3_3,start_2_-1,sgd_0.01,steps_30"
    page = open_landscape(open_page, create_line(api), parameter)
    expect(page.locator(".landscape-caption")).to_contain_text("The whole surface")
    risk = page.locator(".race-risk")
    expect(risk).to_have_text(f"{compute_descent_risk(2, -1, 0.01, 30):#.3g}")
    page.get_by_label("Learning rate of SGD").fill("0.02")
    page.keyboard.press("Enter")
    expect(risk).to_have_text(f"{compute_descent_risk(2, -1, 0.02, 30):#.3g}")
    page.get_by_label("Step of the race").fill("3")
    expect(risk).to_have_text(f"{compute_descent_risk(2, -1, 0.02, 3):#.3g}")
    assert "sgd_0.02" in read_parameter(page)
    assert find_violations(page, IDLE_SELECTOR) == []


def test_click_starts_a_race_and_the_network_can_move_there(open_page, api):
    network = create_line(api)
    page = open_landscape(open_page, network, "x_-3_3,y_-3_3")
    plot = page.locator(".landscape-paths")
    plot.click(position={"x": 100, "y": 50})
    expect(page.locator(".race-risk")).to_have_text([re.compile(r"\d")] * 3)
    w, b = map(float, re.search(r"start_([^_]+)_([^,]+)", read_parameter(page)).groups())
    assert w < -1 < 1 < b
    readout = re.findall(r"−?\d[\d.]*", page.locator(".landscape-readout").inner_text())
    *cell, risk = map(parse_number, readout)
    assert cell == pytest.approx([w, b], abs=0.1)
    assert risk == pytest.approx(compute_descent_risk(*cell, 0, 0), rel=0.01)

    get_button(page, "Move network to start").click()
    wait_until(lambda: network.get_weights() == [{"W": [[w]], "b": [b]}])
    plot.press("ArrowRight")
    assert 0.23 < float(re.search(r"start_([^_]+)", read_parameter(page))[1]) - w < 0.5


def test_view_zooms_and_fits_a_race_outside_it(open_page, api):
    parameter = "x_-2_2,y_0_4,start_20_-10,sgd_0.1"
    page = open_landscape(open_page, create_line(api), parameter)
    get_button(page, "Zoom in").click()

    def read_ranges():
        return map(
            float, re.search(r"x_(.+)_(.+),y_(.+)_(.+),start", read_parameter(page)).groups()
        )

    x_low, x_high, y_low, y_high = read_ranges()
    assert (x_low + x_high, y_low + y_high) == pytest.approx((0, 4), abs=0.01)
    assert min(x_high - x_low, y_high - y_low) == 2
    plot = page.locator(".landscape-paths").bounding_box()
    x_scale = (plot["width"] - 44) / (x_high - x_low)
    assert x_scale == pytest.approx((plot["height"] - 24) / (y_high - y_low), rel=0.05)
    get_button(page, "Fit the paths").click()
    x_low, x_high, y_low, y_high = read_ranges()
    assert x_low < 0 < 20 < x_high
    assert y_low < -10 < 0 < y_high


def test_axes_are_chosen_in_the_diagram_or_by_keyboard(open_page, api):
    network = api.create(layers=[{"units": 1}, {"units": 1, "activation": "sigmoid"}])
    page = open_landscape(open_page, network)
    expect(page.locator(".landscape-caption")).to_contain_text("Only a slice: the other 3")
    hidden, output = (get_center(page.locator(".tile").nth(index)) for index in (-2, -1))
    page.mouse.click(*np.mean([hidden, output], axis=0))
    assert read_parameter(page) == "2-0-1,1-0-2"
    expect(page.locator(".inspector")).to_have_count(0)
    page.get_by_role("button", name="Vertical axis").press("Enter")
    page.locator(".landscape-picker:popover-open").get_by_label("From").select_option("0")
    assert read_parameter(page) == "2-0-1,1-0-0"
    assert page.evaluate("document.documentElement.scrollHeight") == 768


def test_principal_plane_follows_training_and_the_timeline(open_page, api):
    network = api.create()
    page = open_landscape(open_page, network, "pca", expected_errors=["422"])
    expect(page.locator(".landscape-error")).to_contain_text("no principal plane")
    network.step(steps=200)
    explained = sum(network.post("/landscape", axes="pca", size=2)["explained_variance"])
    caption = page.locator(".landscape-caption")
    expect(caption).to_contain_text(f"step 200. This plane explains {explained:.1%}")
    page.wait_for_selector(IDLE_SELECTOR)
    surface = read_canvas(page, ".landscape-plot canvas")
    page.locator(".scrubber").press("Home")
    expect(caption).to_contain_text(f"step 0. This plane explains {explained:.1%}")
    assert read_canvas(page, ".landscape-plot canvas") != surface
    page.locator(".scrubber").press("End")
    network.post("/play", steps_per_second=500)
    expect(caption).to_contain_text(re.compile(r"step \d+,\d{3}"))
    network.post("/pause")
    expect(caption).to_contain_text(f"step {network.get()['step']:,}.")


@pytest.mark.server_only
def test_result_for_other_axes_is_hidden_and_a_lost_request_is_repeated(open_page, api):
    network = api.create()
    network.step(steps=20)
    page = open_landscape(open_page, network, expected_errors=["ERR_FAILED"])
    routes = []
    page.route("**/landscape", lambda route: routes.append(route))
    with page.expect_request("**/landscape"):
        get_button(page, "PCA").click()
    expect(page.locator(".landscape-paths")).to_be_hidden()
    expect(page.locator(".landscape-caption")).to_have_text("")
    routes.pop().abort()
    expect(page.locator(".landscape-error")).to_be_visible()
    page.unroute("**/landscape")
    expect(page.locator(".landscape-caption")).to_contain_text("This plane explains")
