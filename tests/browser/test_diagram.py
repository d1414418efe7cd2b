"""The weights' sliders, the pictures of wide networks, and the microscope's labels."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.layout_audit import audit_layout, install_audit
from tests.support.page import get_button, get_center, parse_number, read_canvas, read_number
from tests.support.polling import wait_until

OUTPUT_LAYER = {"units": 1, "activation": "sigmoid"}
DIVERGING_ADDRESS = "?dataset=slope&layers=4-relu,1-linear&loss=squared&rate=10"


def drag_bias_slider(page, offset):
    """Leaves the mouse button pressed, and returns the pointer's position."""
    x, y = get_center(page.get_by_label("Slider of b"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + offset, y, steps=4)
    return x + offset, y


def open_diverged_inspector(page):
    get_button(page, "Play").click()
    expect(page.locator(".notice.warning")).to_contain_text("diverged")
    get_button(page, "Layer 1, neuron 2").click()
    expect(page.get_by_label("Bias", exact=True)).to_have_value(re.compile(r"e3\d$"))


@pytest.mark.parametrize("units", [4, 300], ids=["page-maps", "server-maps"])
def test_slider_moves_the_picture_while_dragged_and_is_one_edit(open_page, api, units):
    network = api.create(layers=[{"units": units}, OUTPUT_LAYER])
    network.step(steps=20)
    page = open_page(f"?network={network.id}&neuron=2-0-0")
    x, y = get_center(page.get_by_label("Slider of b"))
    pictures, losses = [read_canvas(page, "#decision-map")], [read_number(page, "#train-loss")]
    page.mouse.move(x, y)
    page.mouse.down()
    for offset in (15, 30):
        page.mouse.move(x + offset, y, steps=4)
        wait_until(lambda: read_canvas(page, "#decision-map") not in pictures)
        wait_until(lambda: read_number(page, "#train-loss") not in losses)
        pictures.append(read_canvas(page, "#decision-map"))
        losses.append(read_number(page, "#train-loss"))
    assert network.get("/history")["changes"] == []
    dragged_value = float(page.get_by_label("Slider of b").input_value())
    page.mouse.up()
    changes = wait_until(lambda: network.get("/history")["changes"])
    assert changes == [{"step": 20, "changed": {"weights": 1}}]
    assert network.get_weights()[1]["b"] == [dragged_value]


def test_arrow_keys_on_a_slider_are_one_edit_even_if_the_inspector_closes(open_page, api):
    network = api.create()
    page = open_page(f"?network={network.id}&neuron=1-0-0")
    page.get_by_label("Slider of b").evaluate(
        """(slider) => {
            for (let count = 0; count < 5; count++) {
                slider.stepUp();
                slider.dispatchEvent(new Event("input"));
            }
        }"""
    )
    page.keyboard.press("Escape")
    assert len(wait_until(lambda: network.get("/history")["changes"])) == 1
    assert network.get_weights()[0]["b"][0] == 0.05


def test_wide_layers_have_heat_maps_and_a_map_for_each_neuron(open_page, api):
    network = api.create(layers=[{"units": 20}, {"units": 200}, OUTPUT_LAYER])
    network.patch("/weights", layer=2, unit=198, input=19, value=-9)
    page = open_page(f"?network={network.id}")
    expect(page.locator(".tile")).to_have_count(2 + 20 + 1)
    matrix = page.get_by_label("Layer 2: a heat map of its 200 × 20 weights")
    last_pixel = """(canvas) => [...canvas.getContext("2d")
        .getImageData(canvas.width - 1, canvas.height - 1, 1, 1).data]"""
    assert matrix.locator("canvas").evaluate(last_pixel) == [0xF0, 0x8A, 0x1C, 255]  # Orange.

    page.locator(".strip").hover(position={"x": 10, "y": 0.5})
    expect(page.locator(".neuron-preview")).to_contain_text("Layer 2, neuron 1")
    box = matrix.bounding_box()
    matrix.click(position={"x": box["width"] - 3, "y": box["height"] - 3})
    assert parse_number(page.locator(".selected input.number").input_value()) == -9


def test_first_layer_of_an_image_network_is_drawn_as_large_images(open_page, api):
    network = api.create(data={"dataset": "digits"})
    page = open_page(f"?network={network.id}")
    images = page.get_by_label("The weights of 32 neurons of the first layer")
    assert min(images.bounding_box()[side] for side in ("width", "height")) > 280
    images.hover(position={"x": 5, "y": 5})
    expect(page.locator(".neuron-preview")).to_contain_text("Layer 1, neuron 1Its weights")
    page.locator(".tile").last.hover()
    expect(page.locator(".neuron-preview")).to_contain_text("∂z/∂x at this image")


def test_stages_are_named_and_a_matrix_has_one_number_format(open_page, api):
    weights = [{"W": [[0.00877, 0.2413], [1, 0]], "b": [1e-5, -2e-7]}, {"W": [[1, 2]], "b": [0]}]
    network = api.create(layers=[{"units": 2}, OUTPUT_LAYER], weights=weights)
    page = open_page(f"?network={network.id}&stage=z-1")
    terms = page.locator(".cells")
    expect(terms.nth(0).locator("span")).to_have_text(["0.0088", "0.2413", "1.0000", "0.0000"])
    expect(terms.nth(2).locator("span")).to_have_text(["1.00e−5", "−2.00e−7"])
    get_button(page, "Backward").click()
    expect(page.locator(".phases [aria-current=step]")).to_have_text("δ2")
    assert re.sub(r"\s", "", page.locator(".phases").inner_text()) == (
        "ForwardLossBackwardδ2δ1GradientsUpdate"
    )


@pytest.mark.server_only
def test_microscope_that_a_sample_opens_scrolls_into_view_on_a_phone(open_page, api):
    network = api.create(data={"dataset": "iris"})
    page = open_page(f"?network={network.id}&panel=worst", 390, 844)
    page.locator(".highest-loss button").first.click()
    expect(page.locator(".stage h3")).to_be_in_viewport()


@pytest.mark.server_only
def test_inspector_shows_the_whole_exponent(open_page):
    page = open_page(DIVERGING_ADDRESS)
    install_audit(page)
    open_diverged_inspector(page)
    assert audit_layout(page)["faults"] == []
    bias = page.get_by_label("Bias", exact=True)
    bias.fill("-1.234e-12")
    bias.press("Enter")
    expect(bias).to_have_value("−1.234e−12")
    assert bias.evaluate("(field) => field.scrollWidth <= field.clientWidth")


@pytest.mark.server_only
def test_slider_stays_within_the_server_s_limit(open_page):
    page = open_page(DIVERGING_ADDRESS)
    open_diverged_inspector(page)
    slider, bias = page.get_by_label("Slider of b"), page.get_by_label("Bias", exact=True)
    expect(slider).to_be_disabled()
    bias.fill("9e29")
    bias.press("Enter")
    expect(slider).to_be_enabled()
    assert float(slider.get_attribute("max")) == 1e30


@pytest.mark.server_only
def test_escape_cancels_a_slider_drag(open_page, api):
    network = api.create()
    page = open_page(f"?network={network.id}&neuron=3-0-0")
    initial_loss = read_number(page, "#train-loss")
    x, y = drag_bias_slider(page, 20)
    wait_until(lambda: read_number(page, "#train-loss") != initial_loss)
    page.keyboard.press("Escape")
    page.mouse.move(x + 10, y)
    page.mouse.up()
    wait_until(lambda: read_number(page, "#train-loss") == initial_loss)
    expect(page.get_by_label("Slider of b")).to_have_value("0")
    drag_bias_slider(page, -20)
    page.mouse.up()
    wait_until(lambda: network.get_weights()[2]["b"][0] < 0)
    assert network.get("/history")["changes"] == [{"step": 0, "changed": {"weights": 1}}]


@pytest.mark.server_only
@pytest.mark.parametrize("units", [4, 40], ids=["tile", "strip"])
def test_inspector_holds_the_maps_on_a_phone(open_page, api, units):
    network = api.create(layers=[{"units": units}, OUTPUT_LAYER])
    page = open_page(f"?network={network.id}&neuron=1-2-0", 390, 844)
    selectors = [f".inspector-maps figure:nth-child({index}) canvas" for index in (1, 2)]
    expect(page.locator(".inspector-maps canvas")).to_have_count(2)
    page.get_by_label("Slider of b").scroll_into_view_if_needed()
    images = {selector: read_canvas(page, selector) for selector in selectors}
    drag_bias_slider(page, 20)
    wait_until(lambda: all(read_canvas(page, key) != image for key, image in images.items()))
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


@pytest.mark.server_only
@pytest.mark.parametrize("layout", ["full", "present"])
def test_inspector_does_not_cover_its_neuron(open_page, layout):
    page = open_page(f"?layout={layout}", 1920, 1080)
    for name in ("Layer 1, neuron 1", "Layer 2, neuron 1", "Output (3), neuron 1"):
        get_button(page, name).click()
        expect(page.locator(".inspector h3")).to_have_text(name)
        tile, box = get_button(page, name).bounding_box(), page.locator(".inspector").bounding_box()
        assert tile["x"] + tile["width"] < box["x"] or box["x"] + box["width"] < tile["x"]
        page.keyboard.press("Escape")


@pytest.mark.server_only
def test_window_of_an_image_starts_at_nonzero_pixels(open_page):
    page = open_page("?dataset=mnist&stage=z-1&show=a")
    expect(page.locator(".addend")).to_have_count(8)
    assert not any(text.endswith("× 0") for text in page.locator(".addend").all_inner_texts())
    expect(page.locator(".stage-header")).to_contain_text("Neurons show a, not z")
    first_input = page.locator(".pager input").last
    first_input.fill("1")
    first_input.press("Enter")
    expect(page.locator(".pager").last).to_contain_text("–64 / 784")


@pytest.mark.server_only
def test_class_names_are_whole_on_a_phone(open_page):
    page = open_page("?dataset=penguins", 390, 844)
    name = page.locator(".output-name", has_text="Chinstrap")
    assert name.evaluate("(label) => label.scrollWidth <= label.clientWidth")
