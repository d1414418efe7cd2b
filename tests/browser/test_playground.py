import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.page import (
    get_button,
    get_center,
    get_open_network,
    parse_number,
    read_canvas,
    read_number,
    wait_for_url_update,
)
from tests.support.polling import wait_until
from tests.support.processes import ServerProcess

CANVAS_SELECTORS = ("#decision-map", "#loss-curve", ".edges", ".tile canvas >> nth=2")


def test_play_lowers_the_loss_and_redraws_every_canvas(open_page, api):
    page = open_page()
    loss, before = (
        read_number(page, "#train-loss"),
        [read_canvas(page, selector) for selector in CANVAS_SELECTORS],
    )
    get_button(page, "Play").click()
    wait_until(lambda: read_number(page, "#train-loss") < loss / 5)
    get_button(page, "Pause").click()
    expect(get_button(page, "Play")).to_be_visible()
    assert all(
        read_canvas(page, selector) != old_image
        for selector, old_image in zip(CANVAS_SELECTORS, before, strict=True)
    )
    summary = get_open_network(page, api).get()
    assert read_number(page, "#step") == summary["step"]
    assert read_number(page, "#test-loss") == pytest.approx(summary["test_loss"], rel=1e-3)


def test_decision_map_matches_the_predictions(open_page, api):
    """Class 1, which is blue, lies to the top left of this network's boundary."""
    layers, weights = [{"units": 1, "activation": "sigmoid"}], [{"W": [[-9, 9]], "b": [-9]}]
    page = open_page(f"?network={api.create(layers=layers, weights=weights).id}")
    is_blue = """(canvas, [x, y]) => {
        const [red, , blue] = canvas.getContext("2d")
            .getImageData(x * canvas.width, y * canvas.height, 1, 1).data;
        return blue > red;
    }"""
    corners = [(0.3, 0.2), (0.8, 0.2), (0.3, 0.8), (0.8, 0.8)]
    canvas = page.locator("#decision-map")
    wait_until(lambda: canvas.evaluate(is_blue, corners[0]))
    assert [canvas.evaluate(is_blue, corner) for corner in corners[1:]] == [False] * 3


def test_rest_changes_update_the_open_page(open_page, api):
    network = api.create()
    page = open_page(f"?network={network.id}")
    network.step(steps=7)
    expect(page.locator("#step")).to_have_text("7")
    network.patch(layers=[{"units": 40}, {"units": 1, "activation": "sigmoid"}])
    expect(page.locator(".strip")).to_have_count(1)


def test_opening_the_page_stores_nothing(open_page, api):
    before = api.get("/networks").json()
    page = open_page()
    get_button(page, "δ").click()
    page.locator(".tile").nth(3).click()
    expect(page.locator(".inspector")).to_be_visible()
    assert len(api.get("/networks").json()) == len(before)


def test_playback_controls_work_by_keyboard(open_page):
    page = open_page()
    first_loss = page.locator("#train-loss").inner_text()
    for name, step in [("Step", "1"), ("Epoch", "25"), ("Reset to the first weights", "0")]:
        get_button(page, name).press("Enter")
        expect(page.locator("#step")).to_have_text(step)
    expect(page.locator("#train-loss")).to_have_text(first_loss)
    get_button(page, "Undo the last fresh start").press("Enter")
    expect(page.locator("#step")).to_have_text("25")
    get_button(page, "New seed: other first weights").press("Enter")
    expect(page.locator("#step")).to_have_text("0")
    expect(page.locator("#train-loss")).not_to_have_text(first_loss)


def test_settings_round_trip_through_the_url(open_page, api):
    page = open_page()
    get_button(page, "Layer 1: add a neuron").click(click_count=3)
    get_button(page, "Add a hidden layer").click()
    get_button(page, "Three blobs").click()
    get_button(page, "sin x₁").click()
    page.get_by_label("Layer 2: activation").select_option("relu")
    page.get_by_label("Batch size").select_option("null")
    expect(page).to_have_url(re.compile("batch=all"))
    assert "layers=7-tanh,2-relu,2-tanh,3-softmax" in wait_for_url_update(page)

    network = get_open_network(page, api)
    second_page = open_page(re.sub(r".*network=\w+&", "?", wait_for_url_update(page)))
    expect(second_page.locator(".tile")).to_have_count(3 + 7 + 2 + 2 + 3)
    assert read_number(second_page, "#train-loss") == pytest.approx(
        network.get()["train_loss"], rel=1e-3
    )


def test_invalid_or_stale_url_is_reported(open_page):
    expect(open_page("?rate=fast", expected_errors=["422"]).get_by_role("status")).to_contain_text(
        "learning_rate"
    )
    expect(open_page("?network=none").get_by_role("status")).to_contain_text("here is a new one")


def test_weight_and_bias_can_be_read_and_edited(open_page, api):
    layers = [{"units": 1}, {"units": 1, "activation": "sigmoid"}]
    network = api.create(layers=layers)
    page = open_page(f"?network={network.id}")
    (left, y), (right, _) = (get_center(page.locator(".tile").nth(index)) for index in (2, 3))
    page.mouse.click((left + right) / 2, y)
    weight = page.get_by_label("Weight from input 1")
    expect(weight).to_be_focused()
    assert parse_number(weight.input_value()) == pytest.approx(
        network.get_weights()[1]["W"][0][0], rel=1e-5
    )
    page.keyboard.type("-2.5\n")
    wait_until(lambda: network.get_weights()[1]["W"] == [[-2.5]])

    page.keyboard.press("Escape")
    get_button(page, "Layer 1, neuron 1: bias").click()
    expect(page.get_by_label("Bias", exact=True)).to_be_focused()
    page.keyboard.type("０。５\n")
    wait_until(lambda: network.get_weights()[0]["b"] == [0.5])


@pytest.mark.parametrize(
    ("button_name", "path", "name"), [("a", "/activations", "a"), ("δ", "/deltas", "delta")]
)
def test_neurons_show_the_values_of_the_selected_sample(open_page, api, button_name, path, name):
    network = api.create()
    page = open_page(f"?network={network.id}")
    get_button(page, button_name).click()
    page.get_by_label("Sample", exact=True).fill("17")
    page.keyboard.press("Enter")
    expected = [value for layer in network.get(path, sample=17)["layers"] for value in layer[name]]

    def read_tile_values():
        return [
            parse_number(text or "0")
            for text in page.locator(".tile-value").all_text_contents()[2:]
        ]

    wait_until(lambda: read_tile_values() == pytest.approx(expected, rel=0.05))


def test_flow_animation_respects_reduced_motion(open_page):
    animated_page, reduced_motion_page = (
        open_page("?speed=0"),
        open_page("?speed=0", reduced_motion="reduce"),
    )
    blank = read_canvas(reduced_motion_page, ".flow")
    for page in (animated_page, reduced_motion_page):
        get_button(page, "Play").click()
    wait_until(lambda: read_canvas(animated_page, ".flow") != blank)
    expect(reduced_motion_page.locator("#step")).not_to_have_text("0")
    assert read_canvas(reduced_motion_page, ".flow") == blank
    for page in (animated_page, reduced_motion_page):
        get_button(page, "Pause").click()


def test_points_can_be_added_on_the_map(open_page, api):
    page = open_page()
    get_button(page, "Click in your own points").click()
    get_button(page, "Class 2").click()
    page.get_by_role("application").press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 for training")).to_be_visible()
    drawn = get_open_network(page, api).get("/data")["drawn"]
    assert (drawn["points"][-1], drawn["labels"][-1]) == ([0, 0.25], 2)


def test_networks_can_be_renamed_reopened_and_deleted(open_page, api):
    name = "<img src=x onerror=alert(1)> 西瓜"
    network = api.create()
    network.step(steps=12)
    page = open_page()
    get_button(page, "My networks").click()
    row = page.get_by_role("listitem").first
    row.get_by_label("Name").fill(name)
    get_button(row, "Open").click()
    expect(page.locator("#step")).to_have_text("12")
    expect(page.get_by_label("Name")).to_have_value(name)

    get_button(page, "My networks").click()
    row = page.locator("li[aria-current=true]")
    get_button(row, "Delete").click()
    get_button(row, "Delete for good").click()
    wait_until(lambda: api.get(network.path).status_code == 404)
    expect(page.locator("#step")).to_have_text("0")


@pytest.mark.parametrize(
    ("language", "command"), [("curl", ["bash"]), ("Python", [sys.executable])]
)
@pytest.mark.server_only
def test_generated_code_rebuilds_the_network(open_page, api, language, command):
    network = api.create(data={"dataset": "moons"}, training={"batch_size": None}, seed=3)
    page = open_page(f"?network={network.id}")
    get_button(page, "Export").click()
    get_button(page, language).click()
    code = page.locator("dialog textarea")
    expect(code).to_have_value(re.compile("moons"))
    subprocess.run(command, input=code.input_value(), text=True, check=True, capture_output=True)
    rebuilt = api.get("/networks").json()[0]
    expected = network.step(epochs=100) if language == "Python" else network.get()
    assert rebuilt["id"] != network.id
    assert rebuilt["train_loss"] == expected["train_loss"]


def test_divergence_is_explained_in_both_languages(open_page):
    page = open_page("?rate=0.3&l2=10&speed=10")
    get_button(page, "Play").click()
    expect(page.get_by_role("status")).to_contain_text("multiplies the weights by 1 − αλ = −2")
    get_button(page, "中文").click()
    expect(page.get_by_role("status")).to_contain_text("把权重乘以 1 − αλ = −2")


def test_language_and_theme_persist(open_page):
    page = open_page(locale="zh-CN")
    get_button(page, "深色主题").click()
    get_button(page, "English").click()
    page.reload()
    expect(get_button(page, "Light theme")).to_be_visible()


@pytest.mark.parametrize("locale", ["en", "zh-CN"])
def test_layout_fits_laptop_and_phone_viewports(open_page, locale):
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert open_page(locale=locale).evaluate(size) == [1366, 768]
    phone = open_page(width=390, height=844, locale=locale)
    assert phone.evaluate(size)[0] == 390
    for selector in (".play", "#decision-map", "#loss-curve"):
        expect(phone.locator(selector)).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
@pytest.mark.server_only
def test_page_reconnects_after_a_server_restart(open_page, tmp_path):
    with ServerProcess(tmp_path) as first:
        page = open_page(site=first, expected_errors=["WebSocket"])
        get_button(page, "Epoch").click()
        network = get_open_network(page, first.api)
        first.kill()
    expect(page.get_by_role("status")).to_contain_text("Reconnecting")
    with ServerProcess(tmp_path, port=first.port) as second:
        second.api.post(f"{network.path}/step", json={"steps": 5})
        expect(page.locator("#step")).to_have_text("30", timeout=15_000)
        expect(page.get_by_role("status")).to_be_empty()
        page.close()


@pytest.mark.slow
@pytest.mark.server_only
def test_classroom_page_takes_its_token_from_the_url_fragment(open_page, tmp_path):
    with ServerProcess(tmp_path) as local:
        port = local.port
    with ServerProcess(tmp_path, "--public-url", local.url, port=port) as public:
        page = open_page(f"#token={public.token}", site=public)
        get_button(page, "Epoch").click()
        expect(page.locator("#step")).to_have_text("25")
        assert "token" not in page.url
        page.close()


@pytest.mark.slow
@pytest.mark.server_only
def test_api_reference_works_offline(open_page):
    page = open_page("docs")
    page.locator("#operations-Server-get_health button").first.click()
    get_button(page, "Try it out").click()
    get_button(page, "Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')


def test_clicking_a_sweep_run_opens_it(
    create_user,
):
    # A new user, since the dialog lists its owner's stored sweeps.
    user = create_user()
    page = user.open_page()
    get_button(page, "Sweep").click()
    page.get_by_label("Epochs").select_option("30")
    get_button(page, "Train 36 networks").click()
    expect(page.locator(".sweep-form")).to_contain_text("Done.")
    run = page.locator(".sweep-grid li", has_text="Rate 0.1 · Width 8").get_by_role("button").last
    accuracy = run.inner_text()
    run.click()
    expect(page.locator("#epoch")).to_have_text("30")
    summary = get_open_network(page, user.api).get()
    assert accuracy == f"{summary['validation_accuracy']:.1%}"
