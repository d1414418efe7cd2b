"""Uploaded and bundled tables in the page."""

import json
import struct

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_open_network, parse_number, read_canvas
from tests.support.sample_table import build_sample_csv


def download_file(page, name):
    with page.expect_download() as download_event:
        page.get_by_role("button", name=name).click()
    return download_event.value


def test_table_is_uploaded_trained_queried_and_exported(open_page, api):
    page = open_page()
    get_button(page, "Real").click()
    get_button(page, "Your own table").click()
    text = build_sample_csv().replace("area", "<img src=x>").replace("\n2,", "\n2,about ")
    file = {"name": "西瓜.csv", "mimeType": "text/csv", "buffer": text.encode("gb18030")}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator(".table-notes")).to_contain_text("counts as a gap: row 3")
    page.get_by_label("Kind of floor").select_option("category")
    expect(page.locator(".preview")).to_contain_text("12 gaps")
    page.locator(".table-actions select").select_option("price")
    page.get_by_role("checkbox", name="sold").uncheck()
    get_button(page, "Build a network").click()

    expect(page.locator(".table-description")).to_contain_text("id (an id), owner (free text)")
    expect(page.locator(".input-name").first).to_have_text("<img src=x>")
    network = get_open_network(page, api)
    network.step(epochs=200)
    expect(page.locator("#epoch")).to_have_text("200")
    get_button(page, "Try").click()
    page.get_by_label("<img src=x>", exact=True).fill("60")
    page.get_by_role("combobox", name="floor").focus()
    page.get_by_role("combobox", name="town").select_option(label="西安")
    page.get_by_role("combobox", name="floor").select_option(label="2")
    row = {"<img src=x>": 60, "town": "西安", "floor": 2}
    ((expected,),) = network.post("/predict", rows=[row])["outputs"]
    expect(page.locator("#prediction-output")).to_have_text(f"{expected:.1f}")
    assert expected == pytest.approx(1650, abs=40)

    get_button(page, "Export").click()
    export = download_file(page, "JSON")
    assert export.suggested_filename == "西瓜.json"
    other_page = open_page()
    get_button(other_page, "My networks").click()
    other_page.get_by_label("Import JSON").set_input_files(export.path())
    expect(other_page.locator("#epoch")).to_have_text("200")
    assert (
        get_open_network(other_page, api).get_weights()
        == json.loads(export.path().read_bytes())["weights"]
    )


def test_invalid_drop_is_rejected_and_pasted_cells_are_parsed(open_page):
    page = open_page(expected_errors=["422"])
    drop_script = """() => { const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['{"a": 1}'], "a.json"));
        dispatchEvent(new DragEvent("drop", { dataTransfer })); }"""
    page.evaluate(drop_script)
    expect(page.locator(".table-status")).to_contain_text("This is not a table")
    paste_script = """(box, text) => { const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        box.dispatchEvent(new ClipboardEvent("paste", { clipboardData })); }"""
    page.locator("textarea.paste").evaluate(paste_script, "a\tb\r\n1,5\tx\r\n2,5\ty\r\n")
    expect(page.locator(".preview tbody td")).to_have_text(["1.5", "x", "2.5", "y"])


def test_result_panels_match_the_api_and_select_a_sample(open_page, api):
    network = api.create(data={"dataset": "iris"})
    summary = network.step(steps=6)
    page = open_page(f"?network={network.id}")
    correct_count = round(30 * summary["test_accuracy"])
    expect(page.locator(".output footer")).to_contain_text(f"{correct_count} of 30 right")
    cells = page.locator(".confusion td:not(.corner)").all_inner_texts()
    assert sum(int(cells[4 * index] or 0) for index in range(3)) == correct_count < 30

    get_button(page, "Map").click()
    before = read_canvas(page, "#decision-map")
    page.get_by_label("Column up").select_option(label="petal width (cm)")
    page.wait_for_function(
        "b => document.querySelector('#decision-map').toDataURL() != b", arg=before
    )

    get_button(page, "Worst").click()
    expect(page.locator(".highest-loss button")).to_have_count(12)
    sample, _, _, loss = (
        page.locator(".highest-loss button").first.locator("span").all_inner_texts()
    )
    test = network.get("/data")["test"]
    losses = [
        network.post("/trace", x=[x], y=[y])["loss"] for x, y in zip(*test.values(), strict=True)
    ]
    assert (int(sample), parse_number(loss)) == (
        120 + losses.index(max(losses)),
        pytest.approx(max(losses), rel=0.01),
    )
    page.locator(".highest-loss button").first.click()
    expect(page.locator(".sample-editor input")).to_have_value(sample)


def test_drawn_digit_is_classified(open_page, api):
    network = api.create(data={"dataset": "digits"})
    network.step(epochs=30)
    page = open_page(f"?network={network.id}&panel=weights")
    expect(page.locator(".weight-images canvas")).to_have_count(32)
    get_button(page, "Draw").click()
    box = page.locator("#digit-canvas").bounding_box()
    for digit, path in {
        "1": [(5, 2), (5, 8)],
        "0": [(5, 1), (2, 4), (3, 8), (6, 9), (8, 4), (5, 1)],
    }.items():
        get_button(page, "Clear").click()
        for index, (x, y) in enumerate(path):
            page.mouse.move(box["x"] + x * box["width"] / 10, box["y"] + y * box["height"] / 10)
            if index == 0:
                page.mouse.down()
        page.mouse.up()
        expect(page.locator("#prediction-output")).to_have_text(digit)


def test_png_exports_have_three_times_the_css_width(open_page):
    page = open_page()
    get_button(page, "Export").click()
    for name, selector in [
        ("network", ".diagram"),
        ("output", ".card.output"),
        ("curve", ".card.loss"),
    ]:
        png = download_file(page, f"Picture of the {name}").path().read_bytes()
        (width,) = struct.unpack(">I", png[16:20])
        assert width == pytest.approx(3 * page.locator(selector).bounding_box()["width"], abs=4)
        assert len(png) > 20_000
