"""Distributions, regularisation, schedules and one-input data, in the page."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.app.test_training_options import ADAM, EVERY_OPTION, OVERFITTING
from tests.support.page import (
    get_button,
    get_open_network,
    parse_number,
    read_canvas,
    wait_for_url_update,
)
from tests.support.polling import wait_until

DEEP_LAYERS = "layers=" + "16-tanh," * 4 + "1-sigmoid"


def choose_option(page, label, option):
    page.locator("#more-settings").get_by_label(label).first.select_option(label=option)


def count_colored_pixels(page, selector):
    return page.locator(selector).evaluate(
        """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
            .data.filter((value, index) => index % 4 === 3 && value).length"""
    )


def test_slider_changes_the_first_weights_and_the_variances_follow(open_page, api):
    page = open_page(f"?{DEEP_LAYERS}")
    get_button(page, "Distributions of z, a, δ and W in each layer").click()
    cells = page.locator(".variance-table td:not(:empty)")
    expect(cells).to_have_count(20)
    xavier_picture = read_canvas(page, "#histograms")
    slider = page.get_by_label("Standard deviation σ of the first weights")
    for exponent in ("0", "-0.5", "-1"):
        slider.fill(exponent)
    network = get_open_network(page, api)
    wait_until(lambda: network.get()["init_scale"] == 0.1)
    expected = [
        layer[name]["variance"]
        for layer in network.get("/histograms")["layers"]
        for name in ("z", "a", "delta", "W")
    ]
    wait_until(
        lambda: [*map(parse_number, cells.all_text_contents())] == pytest.approx(expected, rel=0.01)
    )
    assert read_canvas(page, "#histograms") != xavier_picture

    get_button(page, "He").click()
    expect(page.locator(".scale-slider b")).to_have_text("σ = 0.354")
    assert network.get()["init"] == "he"
    wait_for_url_update(page)
    page.reload()
    expect(cells).to_have_count(20)


def test_dragging_the_scale_while_playing_keeps_one_run(open_page, api):
    page = open_page("?distributions=true")
    get_button(page, "Play").click()
    expect(page.locator("#step")).not_to_have_text("0")
    network = get_open_network(page, api)
    network_count = len(api.get("/networks").json())
    for exponent in (0, -1, -2):
        page.get_by_label("Standard deviation σ of the first weights").fill(str(exponent))
        wait_until(lambda scale=10**exponent: network.get()["init_scale"] == scale)
    assert len(api.get("/networks").json()) == network_count + 1
    network.post("/undo")
    assert network.get()["init"] == "xavier"
    assert network.get()["step"] > 0


def test_checker_uses_the_displayed_dropout_mask(open_page, api):
    page = open_page("?layers=4-tanh-0.5,1-sigmoid&sample=0&stage=a-1")
    get_button(page, "Step").click()
    expect(page.locator("#step")).to_have_text("1")
    trace = get_open_network(page, api).post("/trace", samples=[0], dropout=True)
    get_button(page, "Check my numbers").click()
    for row, value in enumerate(trace["layers"][0]["a"][0], 1):
        page.get_by_label(f"Layer 1 a {row},1").fill(f"{value:.4f}")
    page.locator(".check-form [type=submit]").click()
    expect(page.locator(".result-message")).to_contain_text(
        "Every number that you entered is right"
    )


def test_dropout_mask_is_in_the_diagram_and_the_equations(open_page, api):
    page = open_page("?layers=8-tanh,1-sigmoid&sample=0", reduced_motion="reduce")
    get_button(page, "More").click()
    choose_option(page, "Dropout", "0.5")
    expect(page.locator(".active-options")).to_have_text("Dropout")
    page.keyboard.press("Escape")
    network = get_open_network(page, api)
    page.locator(".microscope .handle").click()
    get_button(page, "Next stage").click()
    for step in (1, 2):
        page.locator(".playback-controls").get_by_role("button", name="Step").click()
        expect(page.locator("#step")).to_have_text(str(step))
        (mask,) = network.post("/trace", samples=[0], dropout=True)["layers"][0]["mask"]
        is_dropped = page.locator(".neuron").evaluate_all(
            "(neurons) => neurons.map((neuron) => neuron.matches('.dropped'))"
        )
        assert is_dropped[2:10] == [value == 0 for value in mask]
        expect(page.locator(".term").nth(1)).to_contain_text(
            "".join(str(int(value > 0)) for value in mask)
        )


def test_early_stopping_pauses_and_returns_to_the_best_step(open_page, api):
    network = api.create(**OVERFITTING, training=ADAM)
    page = open_page(f"?network={network.id}&speed=9")
    get_button(page, "More").click()
    choose_option(page, "Early stopping", "20 epochs")
    page.keyboard.press("Escape")
    get_button(page, "Play").click()
    notice = page.locator(".notice", has_text="Stopped early")
    expect(notice).to_contain_text("20 epochs")
    best_step = network.get()["best_step"]
    notice.get_by_role("button", name="Return to the best step").dblclick()
    expect(page.locator("#step")).to_have_text(str(best_step))
    expect(notice).to_be_hidden()
    summary = network.get()
    assert summary["step"] == best_step < summary["last_step"]
    shown_loss = parse_number(page.locator("#validation-loss").inner_text())
    assert shown_loss == pytest.approx(summary["validation_loss"], rel=1e-3)


def test_l1_of_a_new_network_removes_edges(open_page, api):
    page = open_page()
    get_button(page, "More").click()
    choose_option(page, "L1 penalty", "0.03")
    page.keyboard.press("Escape")
    network = get_open_network(page, api)
    network.step(epochs=20)
    weights = np.concatenate([np.ravel(layer["W"]) for layer in network.get_weights()])
    assert (weights == 0).any()
    footer = page.locator(".network > footer")
    expect(footer).to_contain_text(f"{(weights == 0).sum()} of {len(weights)} weights are 0")
    network.patch(training={"l1": 10})
    network.step(epochs=1)
    expect(footer).to_contain_text("18 of 18 weights are 0")
    assert count_colored_pixels(page, "canvas.edges") == 0


def test_link_with_l1_from_before_exact_zeros_trains_as_it_did(open_page, api):
    page = open_page("?l1=0.01")
    get_button(page, "Epoch").click()
    assert get_open_network(page, api).get()["training"]["l1_update"] == "subgradient"


def test_address_alone_recreates_every_option(open_page, api):
    network = api.create(**EVERY_OPTION)
    page = open_page(f"?network={network.id}")
    query = re.sub(r"network=\w+&", "", wait_for_url_update(page).split("?")[1])
    copy_page = open_page(f"?{query}")
    get_button(copy_page, "Epoch").click()
    expect(copy_page.locator("#epoch")).to_have_text("1")
    network.step(epochs=1)
    copy = get_open_network(copy_page, api)
    assert copy.get()["training"] == network.get()["training"]
    assert copy.get_weights() == network.get_weights()


def test_schedule_and_coefficients_are_set_in_the_folded_settings(open_page, api):
    page = open_page("?optimizer=nesterov")
    get_button(page, "More").click()
    page.get_by_label("Momentum μ").fill("0.5")
    choose_option(page, "Rate schedule", "Steps")
    page.get_by_label("Every (epochs)").fill("2")
    page.keyboard.press("Enter")
    network = get_open_network(page, api)
    wait_until(lambda: network.get()["training"]["schedule"]["epochs"] == 2)
    summary = network.step(epochs=5)
    assert (summary["training"]["momentum"], summary["current_learning_rate"]) == (0.5, 0.025)
    expect(page.locator("#epoch")).to_have_text("5")
    has_rate_line = page.locator("#loss-curve").evaluate(
        """(canvas) => new Uint32Array(canvas.getContext("2d")
            .getImageData(0, 0, canvas.width, canvas.height).data.buffer).includes(0xff786159)"""
    )
    assert has_rate_line


def test_one_input_data_is_drawn_as_curves_and_takes_new_points(open_page, api):
    page = open_page()
    get_button(page, "Sine (one input)").click()
    expect(page.locator(".output .plot-legend")).to_contain_text("True curve")
    pixel_count = wait_until(lambda: count_colored_pixels(page, "#decision-map"))
    page.get_by_label("Each neuron's term").check()
    wait_until(lambda: count_colored_pixels(page, "#decision-map") > 1.3 * pixel_count)

    get_button(page, "Click in your own points").click()
    expect(page.locator(".output .plot-legend")).not_to_contain_text("True curve")
    page.get_by_label("Each neuron's term").uncheck()
    page.locator(".output .clickable").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    network = get_open_network(page, api)
    wait_until(lambda: network.get()["data"]["train_samples"] == 3)
    assert network.get("/data")["drawn"]["points"][-1] == [0.5, 0.16]
    get_button(page, "Circle").click()
    expect(page.get_by_text("250 for training")).to_be_visible()
