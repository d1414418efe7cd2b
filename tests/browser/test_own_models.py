"""Imported models and logged steps, in the page."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_open_network, read_number
from tests.support.sample_table import build_sample_csv, upload_table


def choose_import_file(page, name, content):
    get_button(page, "My networks").click()
    page.locator("dialog input[type=file]").set_input_files(
        {"name": name, "mimeType": "", "buffer": content}
    )


def test_onnx_import_asks_for_the_data(open_page, api):
    original = api.create(data={"table": upload_table(api)["id"]})
    expected = original.step(epochs=2)
    page = open_page(expected_errors=["422"])
    choose_import_file(page, "broken.onnx", b"not a model")
    expect(page.get_by_role("alert")).to_contain_text("not an ONNX model")
    get_button(page, "Close").click()

    choose_import_file(page, "houses.onnx", api.get(f"{original.path}/export?format=onnx").content)
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("combobox").select_option("iris")
    get_button(page, "Import").click()
    expect(dialog.get_by_role("alert")).to_contain_text("area, floor")
    table_file = {"name": "new.csv", "mimeType": "text/csv", "buffer": build_sample_csv().encode()}
    dialog.locator("input[type=file]").set_input_files(table_file)
    expect(dialog.get_by_role("combobox", name="Column to predict")).to_have_value("sold")
    get_button(page, "Import").dblclick()
    expect(dialog).to_have_count(0)
    assert get_open_network(page, api).get()["name"] == "houses"
    assert read_number(page, "#test-loss") == pytest.approx(expected["test_loss"], rel=1e-3)


def test_logged_steps_appear_live_with_their_fault(open_page, api):
    network = api.create(layers=[{"units": 1, "activation": "sigmoid"}])
    page, weights = open_page(f"?network={network.id}"), network.get_weights()
    (layer,) = network.post("/trace", samples=[0, 1])["layers"]
    summed = [{"W": (2 * np.array(layer["dW"])).tolist(), "b": [2 * layer["db"][0]]}]
    network.post("/snapshots", step=10, weights=weights, gradients=summed, samples=[0, 1])
    network.post("/snapshots", step=50, weights=weights)
    expect(page.locator("#step")).to_have_text("50")
    expect(page.get_by_role("status")).to_contain_text("first wrong at step 10")
    expect(page.get_by_role("status")).to_contain_text("added up")
    get_button(page, "Show that step").click()
    expect(page.locator("#step")).to_have_text("10")

    page.locator(".timeline input").fill("45")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(
        "Step 45 was not logged. This is the nearest, 50."
    )


def test_own_images_get_every_image_view(open_page, api):
    x = np.random.default_rng(0).integers(0, 256, (30, 60)).tolist()
    network = api.create(
        data={"x": x, "y": np.eye(3)[np.arange(30) % 3].tolist(), "image_shape": [10, 6]}
    )
    for panel in ("worst", "weights"):
        page = open_page(f"?network={network.id}&panel={panel}")
        expect(page.locator(".output canvas.pixels").first).to_have_attribute("width", "10")
    page = open_page(f"?network={network.id}&panel=try")
    image = page.locator(".input-image canvas")
    before = image.evaluate("canvas => canvas.toDataURL()")
    page.locator("#digit-canvas").click()
    page.wait_for_function(
        "([canvas, before]) => canvas.toDataURL() !== before", arg=[image.element_handle(), before]
    )
