import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_center, parse_number, read_canvas
from tests.support.polling import wait_until

# The values that Matt Mazur published, by the stage that computes them.
MAZUR_VALUES = {
    "z-1": [0.3775],
    "a-1": [0.593269992, 0.596884378],
    "z-2": [1.105905967],
    "a-2": [0.75136507, 0.772928465],
    "loss-2": [0.298371109],
    "delta-2": [0.138498562],
    "delta-1": [],
    "gradient-2": [0.082167041],
    "gradient-1": [0.000438568],
    "mean-1": [0.000438568],
    "sample_update-1": [0.149780716, 0.19956143, 0.24975114, 0.29950229],
    "batch_update-1": [0.149780716, 0.19956143, 0.24975114, 0.29950229],
}


def wait_for_stage(page, stage):
    expect(page.locator(f"[data-stage={stage}] .result").first).to_be_visible()


def read_result(page):
    cells = page.locator(".result").first.locator(".cells span")
    return [parse_number(text) for text in cells.all_inner_texts()]


def test_mazur_example_shows_the_published_values(open_page):
    page = open_page()
    page.get_by_label("Worked examples").select_option("mazur")
    page.get_by_label("Decimal places").select_option("9")
    for stage, published in MAZUR_VALUES.items():
        wait_for_stage(page, stage)
        assert read_result(page)[: len(published)] == pytest.approx(published, abs=5e-9), stage
        get_button(page, "Next stage").press("ArrowRight")
    page.locator(".stage-header select").select_option("2")
    wait_for_stage(page, "batch_update-2")
    assert read_result(page) == pytest.approx(
        [0.35891648, 0.408666186, 0.511301270, 0.561370121], abs=1e-9
    )
    expect(page.locator(".loss-change")).to_contain_text("0.298371109 →")
    get_button(page, "Previous stage").click()
    wait_for_stage(page, "sample_update-2")


def test_theta_notation_renumbers_layers_and_adds_bias_units(open_page):
    page = open_page("?example=mazur&stage=z-1")
    expect(page.locator(".shape")).to_have_text(["2×2", "2×1", "2×1", "2×1"])
    get_button(page, "Θ").click()
    expect(page.locator(".shape")).to_have_text(["2×3", "3×1", "2×1"])
    expect(page.locator(".stage-header h3")).to_have_text("Layer 2: weighted sums")
    expect(page.locator(".cells").first.locator("span").first).to_have_text("0.3500")
    expect(page.locator(".bias-unit")).to_have_count(2)
    assert (
        "W"
        not in page.locator(".formula").inner_text()
        + page.locator(".network .segments").inner_text()
    )


def test_hover_highlights_both_the_cell_and_the_diagram(open_page):
    page = open_page("?example=mazur&stage=z-1", reduced_motion="reduce")
    page.locator(".result .cells span").nth(1).hover()
    expect(page.locator(".tile.hovered")).to_have_accessible_name("Layer 1, neuron 2")
    expect(page.locator(".calculation")).to_contain_text(
        "0.2500 × 0.0500 + 0.3000 × 0.1000 + 0.3500 = 0.3925"
    )
    initial_image = read_canvas(page, ".edges")
    page.locator(".cells span").nth(1).hover()
    wait_until(lambda: read_canvas(page, ".edges") != initial_image)

    page.locator(".tile").nth(2).hover()
    expect(page.locator(".result .hovered")).to_have_text("0.3775")
    (left, y), (right, _) = (get_center(page.locator(".tile").nth(index)) for index in (1, 3))
    page.mouse.move((left + right) / 2, y + 4)
    expect(page.locator(".cells .hovered")).to_have_text("0.3000")


def test_clicked_or_typed_sample_is_selected(open_page, api):
    network = api.create()
    page = open_page(f"?network={network.id}&decimals=9")
    page.get_by_role("application").click(position={"x": 100, "y": 200})
    wait_for_stage(page, "z-1")
    sample = int(page.get_by_label("Sample to follow").input_value())
    assert sample > 0
    assert read_result(page) == pytest.approx(
        network.get("/activations", sample=sample)["layers"][0]["z"], abs=1e-9
    )

    for name, text in [("x₁", "0.5"), ("x₂", "-2")]:
        page.get_by_label(name, exact=True).fill(text)
        page.keyboard.press("Enter")
    expected = network.post("/trace", x=[[0.5, -2]], y=[[0]])["layers"][0]["z"][0]
    wait_until(lambda: read_result(page) == pytest.approx(expected, abs=1e-9))
    page.get_by_label("y", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("from 0 to 1")


def test_large_matrix_is_a_heat_map_with_keyboard_readout(open_page, api):
    network = api.create(layers=[{"units": 100}] * 2 + [{"units": 1, "activation": "sigmoid"}])
    page = open_page(f"?network={network.id}&stage=z-2&decimals=9")
    for name, first_index in [("Neurons", "90"), ("Inputs", "70")]:
        page.get_by_label(name, exact=True).fill(first_index)
        page.keyboard.press("Enter")
    expect(page.locator(".pager").last).to_contain_text("–100 / 100")
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.locator(".heatmap").first.press(key)
    expected = network.get_weights()[1]["W"][90][71]
    wait_until(
        lambda: (
            parse_number(page.locator(".heatmap output").inner_text())
            == pytest.approx(expected, abs=1e-9)
        )
    )


@pytest.mark.parametrize(
    "settings",
    [
        "dataset=spirals3&loss=squared&optimizer=adam&l1=0.01&layers=3-relu,3-softmax",
        "dataset=hills&optimizer=momentum&layers=1-linear&notation=theta&space=a-0",
        "dataset=not_gate&layers=70-gaussian,1-sigmoid&notation=theta&space=z-1&neuron=1-69",
    ],
)
@pytest.mark.slow
def test_every_stage_renders_for_other_architectures(open_page, settings):
    page = open_page(f"?{settings}&stage=z-1", width=390, height=844, locale="zh-CN")
    for stage_button in page.locator(".phases button[title]").all():
        if stage_button.is_hidden():  # Only the current phase lists its stages.
            stage_button.locator("..").locator(".phase").click()
        stage_button.click()
        expect(page.locator(".stage-header h3")).to_have_text(stage_button.get_attribute("title"))
        text = page.locator(".stage").inner_text()
        assert "NaN" not in text
        assert "undefined" not in text
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_inspector_shows_the_derivative_and_the_chain_rule(open_page):
    page = open_page("?example=mazur")
    get_button(page, "Output (2), neuron 1").click()
    expect(page.locator(".response dd")).to_have_text(["1.106", "0.7514", "0.1868", "0.1385"])
    page.get_by_label("Weight from input 1").focus()
    factors = ["0.7414", "× 0.1868", "× 0.5933", "= 0.08217"]
    expect(page.locator(".chain td:last-child")).to_have_text(factors)


def test_hidden_space_switches_side_and_layer(open_page):
    page = open_page()
    get_button(page, "Hidden space").click()
    expect(page.locator(".caption")).to_contain_text("logistic regression")
    activation_image = read_canvas(page, "#hidden-space")
    get_button(page, "before z").click()
    wait_until(lambda: read_canvas(page, "#hidden-space") != activation_image)
    page.locator(".output select").select_option("1")
    # An affine map keeps the plane flat, so two components hold all of it.
    expect(page.locator(".caption")).to_contain_text("100% of the variance")


def test_open_microscope_fits_a_laptop_viewport(open_page):
    page = open_page("?stage=batch_update-2")
    wait_for_stage(page, "batch_update-2")
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    expect(page.locator(".cells.heatmap")).to_have_count(0)
