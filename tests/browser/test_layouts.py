"""The basic, full and projector layouts, and the explanations."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import parse_success
from tests.support.page import get_button, get_open_network, wait_for_url_update

CONTROLS = ":is(a, button, select, input, textarea, [tabindex='0']):visible"


def expect_layout(page, name):
    expect(page.locator(".layout-switch [aria-pressed=true]")).to_have_text(name)


def list_presented_panels(page):
    return page.locator(".present-panels > .card").evaluate_all(
        "(cards) => cards.map((card) => card.classList[1])"
    )


def test_first_visit_has_few_controls_captions_and_no_symbols(open_page):
    page = open_page(layout=None)
    expect_layout(page, "Basic")
    assert page.locator(CONTROLS).count() <= 40
    text = page.locator("body").inner_text()
    assert not set("Θδ∂₁λ") & set(text)
    for caption in ("Press ▶", "A neuron.", "A weight.", "Dots are the examples.", "It falls"):
        assert caption in text
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    get_button(page, "Play").click()
    expect(page.locator(".introduction")).to_contain_text("The network is learning.")
    get_button(page, "Pause").click()
    page.locator(".microscope .handle").click()
    expect(page.locator(".stage")).to_contain_text("weighted sums")
    wait_for_url_update(page)
    page.reload()
    expect_layout(page, "Basic")


def test_full_layout_keeps_the_network_and_is_remembered(open_page, api, server):
    page = open_page(layout=None)
    get_button(page, "Moons").click()
    network = get_open_network(page, api)
    get_button(page, "Full").click()
    expect(page.get_by_label("Batch size")).to_be_visible()
    assert get_open_network(page, api).id == network.id
    page.goto(server.url)
    expect_layout(page, "Full")
    page.goto(server.url + "?layout=basic")
    expect_layout(page, "Basic")
    page.goto(server.url)
    expect_layout(page, "Full")


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("?dataset=spiral&layers=8-tanh,1-sigmoid&rate=0.03&stage=z-1&show=a", "Basic"),
        ("?optimizer=adam", "Full"),
        ("?layers=4-relu,1-sigmoid", "Full"),
        ("?show=delta", "Full"),
        ("?dataset=iris", "Full"),
        ("?example=mazur", "Full"),
        ("?optimizer=adam&layout=basic", "Basic"),
    ],
)
def test_link_opens_the_layout_that_it_needs_without_being_remembered(open_page, address, expected):
    page = open_page(address, layout=None)
    expect_layout(page, expected)
    assert page.evaluate("localStorage['glassnet.layout']") is None


def test_setting_is_explained_on_hover_and_focus_with_a_link_to_its_lesson(open_page):
    page = open_page()
    help_popover = page.locator("#help")
    page.get_by_text("Batch size").hover()
    expect(help_popover).to_contain_text("How many points each step looks at")
    help_popover.get_by_role("link").hover()
    page.wait_for_timeout(400)  # Longer than the delay with which it closes.
    expect(help_popover).to_be_visible()
    page.keyboard.press("Escape")
    expect(help_popover).to_be_hidden()

    page.get_by_label("Batch size").focus()
    page.keyboard.press("Shift+Tab")
    expect(help_popover).to_contain_text("The learning rate α")
    page.keyboard.press("F1")
    expect(page.locator(".lesson-panel h2")).to_have_text("The learning rate")


@pytest.mark.server_only
def test_symbol_is_explained_on_a_tap(open_page):
    page = open_page("?stage=delta-1", 390, 844, has_touch=True, is_mobile=True)
    page.locator(".formula [data-help=delta]").first.tap()
    expect(page.locator("#help")).to_contain_text("passed back from the output")
    box = page.locator("#help").bounding_box()
    assert 0 <= box["x"] <= 390 - box["width"]
    page.locator(".stage h3").tap()
    expect(page.locator("#help")).to_be_hidden()


@pytest.mark.server_only
def test_every_setting_has_an_explanation(open_page):
    page = open_page("?optimizer=adamw&schedule=step,5,0.5&l1=0.1&init=normal&validation=0.1")
    get_button(page, "More").click()
    expect(page.get_by_label("Weight decay")).to_be_visible()
    unexplained = page.locator("main :is(select, input):visible").evaluate_all(
        """(controls) => controls.filter((control) => !control.closest("[data-help]"))
            .map((control) => control.ariaLabel ?? control.labels[0].textContent)"""
    )
    assert unexplained == ["Worked examples…"]


def test_keys_drive_a_presentation(open_page):
    page = open_page("", 1920, 1080)
    get_button(page, "Present on a projector").click()
    expect(page.locator("header.site")).to_have_count(0)
    get_button(page, "Step").click()  # Space must not press this focused button.
    page.keyboard.press("Space")
    expect(get_button(page, "Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(get_button(page, "Play")).to_be_visible()

    page.get_by_label("Learning rate").focus()
    for key, stage in (("PageDown", "z-1"), ("PageDown", "a-1"), ("PageUp", "z-1")):
        page.keyboard.press(key)
        expect(page.locator(".stage")).to_have_attribute("data-stage", stage)
    expect(page.get_by_label("Learning rate")).to_have_value("0.1")
    assert list_presented_panels(page) == ["network", "microscope"]
    for key in "24":
        page.keyboard.press(key)
    wait_for_url_update(page)
    page.reload()
    expect(page.locator(".stage")).to_be_visible()
    assert list_presented_panels(page) == ["loss", "microscope"]

    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("PageDown")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator(".present-bar")).to_be_visible()
    page.keyboard.press("Escape")
    expect_layout(page, "Full")


def test_click_selects_the_same_point_at_the_projector_s_scale(open_page, api):
    network = api.create(data={"dataset": "xor_gate"})
    page = open_page(f"?network={network.id}&layout=present", 1920, 1080)
    box = page.locator(".output .clickable").bounding_box()
    page.mouse.click(box["x"] + 0.35 * box["width"], box["y"] + 0.6 * box["width"])
    expect(page).to_have_url(re.compile("sample=0"))


def test_clicker_walks_a_lesson_s_stages_and_then_its_steps(open_page, api):
    address = parse_success(api.post("/lessons/backpropagation/steps/output/open"))["address"]
    page = open_page(address.removeprefix("./") + "&layout=present", 1920, 1080)
    expect(page.locator(".prediction")).to_be_visible()
    stage = page.locator(".stage")
    while (name := stage.get_attribute("data-stage")) != "batch_update-1":
        page.keyboard.press("PageDown")
        expect(stage).not_to_have_attribute("data-stage", name)
    page.keyboard.press("PageDown")
    expect(page.locator(".lesson-panel h2")).to_have_text("Passing δ back")
    expect(page.locator(".present-bar")).to_be_visible()


@pytest.mark.parametrize("panel", ["Data", "Network", "Output", "Curve", "Microscope"])
@pytest.mark.server_only
def test_any_panel_can_be_maximized(open_page, panel):
    page = open_page("?stage=z-1")
    get_button(page, f"Maximise: {panel}").click()
    box = page.locator(".card:visible").bounding_box()
    assert box["width"] > 1300
    assert box["height"] > 600
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    expect(get_button(page, "Play")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".card:visible")).to_have_count(5)


def test_reload_keeps_the_viewed_step_and_a_link_returns_to_the_network(open_page, api):
    network = api.create()
    network.step(steps=100)
    page = open_page(f"?network={network.id}")
    page.locator(".scrubber").press("ArrowLeft")
    expect(page.locator("#step")).to_have_text("99")
    wait_for_url_update(page)
    page.reload()
    expect(page.locator("#step")).to_have_text("99")
    page.get_by_role("link", name="Lessons").click()
    page.get_by_role("link", name="Playground").click()
    expect(page.locator("#step")).to_have_text("99")


@pytest.mark.server_only
@pytest.mark.parametrize("layout", ["basic", "full"])
@pytest.mark.parametrize("size", [(683, 384), (960, 540)])
def test_network_and_output_are_on_the_first_screen_at_200_percent(open_page, layout, size):
    page = open_page(f"?layout={layout}", *size)
    expect(page.locator(".tile").last).to_be_in_viewport()
    expect(page.locator("#decision-map")).to_be_in_viewport(ratio=0.7)


@pytest.mark.server_only
def test_first_load_is_under_150_kb(open_page):
    page = open_page(layout=None)
    size = page.evaluate(
        "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    )
    assert 50_000 < size < 150_000


@pytest.mark.server_only
def test_presenting_keys_work_in_the_panel_list_and_after_typing_a_weight(open_page):
    page = open_page("?layout=present&neuron=1-0-0", 1920, 1080)
    bias = page.get_by_label("Bias", exact=True)
    bias.fill("1")
    page.keyboard.type(" / 2")
    expect(bias).to_have_value("1 / 2")
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect(get_button(page, "Pause")).to_be_visible()
    page.keyboard.press("Escape")

    page.locator("[popovertarget=panel-list]").click()
    page.locator("#panel-list button").first.focus()
    page.keyboard.press("Space")
    expect(get_button(page, "Play")).to_be_visible()
    assert list_presented_panels(page) == ["network", "output"]
    page.keyboard.press("PageDown")
    expect(page.locator(".stage")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#panel-list")).to_be_hidden()
    expect(page.locator(".present-bar")).to_be_visible()


@pytest.mark.server_only
def test_page_up_at_the_first_stage_restores_the_panels(open_page):
    page = open_page("?layout=present&show=gradients", 1920, 1080)
    page.keyboard.press("PageDown")
    expect(page.locator(".stage")).to_be_visible()
    page.keyboard.press("PageUp")
    expect(page.locator(".output")).to_be_visible()
    assert list_presented_panels(page) == ["network", "output"]
    assert "show=gradients" in wait_for_url_update(page)


@pytest.mark.server_only
def test_page_up_at_a_step_s_initial_stage_opens_the_previous_step(open_page, api):
    steps = parse_success(api.get("/lessons/backpropagation"))["steps"]
    index = [step["id"] for step in steps].index("output") + 1
    path = f"/lessons/backpropagation/steps/{steps[index]['id']}/open"
    address = parse_success(api.post(path))["address"]
    page = open_page(address.removeprefix("./") + "&layout=present", 1920, 1080)
    expect(page.locator(".prediction")).to_be_visible()
    initial_stage = page.locator(".stage").get_attribute("data-stage")
    assert initial_stage != "z-1"
    page.keyboard.press("PageDown")
    expect(page.locator(".stage")).not_to_have_attribute("data-stage", initial_stage)
    page.keyboard.press("PageUp")
    expect(page.locator(".stage")).to_have_attribute("data-stage", initial_stage)
    page.keyboard.press("PageUp")
    expect(page).to_have_url(re.compile("part=output"))


@pytest.mark.server_only
def test_present_layout_that_cannot_load_leaves_the_full_layout(open_page):
    page = open_page(expected_errors=["ERR_INTERNET_DISCONNECTED"])
    page.context.set_offline(True)
    for _ in range(2):
        get_button(page, "Present on a projector").click()
        expect(page.locator(".notices")).to_contain_text("projector layout could not be loaded")
        expect_layout(page, "Full")
        expect(page.locator(".card:visible")).to_have_count(5)


@pytest.mark.server_only
def test_deep_network_fits_the_presented_panel(open_page):
    layers = "24-relu,40-relu,20-tanh,8-tanh,8-tanh,1-sigmoid"
    page = open_page(f"?layout=present&layers={layers}", 1920, 1080)
    expect(page.locator(".tile").last).to_be_in_viewport(ratio=0.99)


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("query", "expected", "unexpected"),
    [
        ("dataset=sine_1d", "predict a number", "blue dots|[Pp]osition"),
        ("dataset=iris", "which class", "[Dd]ots|[Pp]osition"),
        ("layers=14-tanh,1-sigmoid", "Each cell is one weight", "thicker"),
        ("layers=40-tanh,1-sigmoid", "Each stripe is one neuron", "Its picture"),
    ],
)
def test_basic_captions_match_the_network(open_page, query, expected, unexpected):
    page = open_page(f"?layout=basic&{query}")
    expect(page.locator("main")).to_contain_text(expected)
    assert not re.search(unexpected, page.locator("main").inner_text())


@pytest.mark.server_only
def test_basic_layout_on_a_phone_names_weights_and_both_layouts(open_page):
    page = open_page("", 390, 844, layout=None, has_touch=True, is_mobile=True)
    expect(page.locator(".layout-switch button:visible")).to_have_text(["Basic", "Full"])
    expect(page.locator(".diagram-captions")).to_contain_text("Tap a neuron to get its sliders")
    get_button(page, "Layer 1, neuron 1").tap()
    expect(page.locator(".inspector tbody th")).to_have_text(
        ["bias", "weight from across", "weight from up"]
    )


@pytest.mark.server_only
def test_headline_suggests_a_next_action_at_full_accuracy(open_page, api):
    network = api.create()
    network.step(epochs=100)
    page = open_page(f"?layout=basic&network={network.id}")
    expect(page.locator(".introduction")).to_contain_text("Pick another pattern")
    get_button(page, "Reset to the first weights").click()
    expect(page.locator(".introduction")).to_contain_text("Press ▶")
