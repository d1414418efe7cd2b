"""The sweep dialog's plots. Each test has a new user, since the dialog lists stored sweeps."""

import math
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import find_violations
from tests.support.page import get_button, get_open_network, parse_number
from tests.support.sweeps import list_runs

SINE_QUERY = "?dataset=sine_1d&samples=60&noise=0.2"


def start_sweep(page, user):
    """Returns the report."""
    page.locator(".sweep-form .primary").click()
    return read_finished_report(page, user)


def read_finished_report(page, user):
    expect(page.locator(".sweep-form")).to_contain_text("Done.")
    return user.api.get(f"/sweeps/{user.api.get('/sweeps').json()[0]['id']}").json()


def read_picked_numbers(page):
    return [*map(parse_number, page.locator(".sweep-picker span > b").all_inner_texts())]


def read_attributes(locator, name):
    return [float(element.get_attribute(name)) for element in locator.all()]


def compute_fractions(values):
    return [(value - values[0]) / (values[-1] - values[0]) for value in values]


def test_loss_plot_has_logarithmic_axes_and_marks_the_best_setting(create_user):
    user = create_user()
    page = user.open_page("?sweep=learning_rate:0.001,0.01,0.3;l2:0,0.1;epochs:30;tab:loss")
    report = start_sweep(page, user)
    assert report["best_cell"] == 4
    expect(page.locator(".sweep-figure .series")).to_have_count(4)
    markers = page.locator(".sweep-figure .series").nth(1).locator("circle")
    xs, ys = (read_attributes(markers, name) for name in ("cx", "cy"))
    losses = [cell["validation_loss"] for cell in report["cells"][::2]]
    assert compute_fractions(xs) == pytest.approx([0, math.log(10, 300), 1])
    assert compute_fractions(ys) == pytest.approx(compute_fractions([*map(math.log, losses)]))
    ring = page.locator(".sweep-figure .best")
    assert [read_attributes(ring, name) for name in ("cx", "cy")] == [xs[2:], ys[2:]]

    get_button(page, "L2 0.1").click()
    page.locator(".sweep-figure rect").first.click()
    expect(page.locator(".sweep-picker output")).to_contain_text("Rate 0.001")
    expected = [report["cells"][1][name] for name in ("train_loss", "validation_loss")]
    assert read_picked_numbers(page) == pytest.approx(expected, rel=0.01)
    assert find_violations(page, ".sweep-figure") == []

    get_button(page, "Open it").click()
    expect(page.locator("#epoch")).to_have_text("30")
    lowest_loss = min(run["validation_loss"] for run in list_runs(report))
    assert get_open_network(page, user.api).get()["validation_loss"] == lowest_loss


def test_fits_view_overlays_the_resampled_fits_and_survives_a_reload(create_user):
    user = create_user()
    network = user.api.create(data={"dataset": "sine_1d", "samples": 60, "noise": 0.2})
    page = user.open_page(
        f"?network={network.id}&sweep=width:1,4;seeds:4;epochs:30;resample;tab:fits"
    )
    expect(page.get_by_label("Resample the training data")).to_be_checked()
    report = start_sweep(page, user)
    assert [run["data_index"] for run in list_runs(report)] == [0, 1, 2, 3] * 2
    expect(page.locator(".sweep-fits .fit")).to_have_count(4)
    expect(page.locator(".sweep-fits .true-curve")).to_have_count(1)
    for key, cell in zip(("Home", "End"), report["cells"], strict=True):
        page.get_by_role("slider", name="Width").press(key)
        expect(page.locator("dialog output")).to_contain_text(f"Width {cell['settings']['width']}")
        expected = [cell["bias_squared"], cell["variance"]]
        assert read_picked_numbers(page) == pytest.approx([*expected, sum(expected)], rel=0.01)
        ys = re.findall(r",([^L]+)", page.locator(".mean-fit").get_attribute("d"))
        expected_fractions = compute_fractions(cell["mean_fit"])
        assert compute_fractions([*map(float, ys)]) == pytest.approx(expected_fractions, abs=1e-6)
    assert find_violations(page, ".sweep-fits") == []

    page.reload()
    get_button(page, "Sweep").click()
    expect(page.locator(".sweep-fits .fit")).to_have_count(4)
    page.get_by_label("Resample the training data").uncheck()
    expect(page.locator(".sweep-results")).to_have_count(0)


@pytest.mark.parametrize("dataset", ["moons", "iris"])
def test_resampled_run_opens_with_its_own_samples(create_user, dataset):
    user = create_user()
    page = user.open_page(f"?dataset={dataset}&sweep=samples:12;seeds:2;epochs:10;resample")
    report = start_sweep(page, user)
    page.locator(".sweep-grid button").last.click()
    expect(page.locator("#epoch")).to_have_text("10")
    summary = get_open_network(page, user.api).get()
    assert summary["data"]["train_samples"] == 12
    assert summary["train_loss"] == list_runs(report)[1]["train_loss"]


def test_sweep_without_validation_marks_no_run_and_can_be_repeated_with_it(create_user):
    user = create_user()
    page = user.open_page("?sweep=schedule;seeds:1;epochs:10")
    page.get_by_label("Hold out a validation set").uncheck()
    start_sweep(page, user)
    expect(page.locator(".sweep-best")).to_contain_text("needs a validation set")
    expect(page.locator(".sweep-grid .best")).to_have_count(0)
    get_button(page, "Repeat with validation").dblclick(delay=100)
    expect(page.locator(".sweep-grid button.best")).to_have_count(1)
    requests = [item["request"] for item in user.api.get("/sweeps").json()]
    assert [request["validation_fraction"] for request in requests] == [0.1, None]


def test_32_typed_values_have_labels_that_do_not_overlap_on_a_phone(create_user):
    user = create_user()
    page = user.open_page(f"{SINE_QUERY}&sweep=width:1;seeds:1;epochs:10;tab:loss", 390, 800)
    values_input = page.get_by_label("Add values of Width")
    for text in ("2..33", "2..32"):  # The first is one too many.
        expect(get_button(page, "Train 1 network")).to_be_visible()
        values_input.fill(text)
        values_input.press("Enter")
    assert len(start_sweep(page, user)["cells"]) == 32
    boxes = [label.bounding_box() for label in page.locator(".tick-label").all()]
    assert len(boxes) > 4
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))


def test_rejected_and_diverged_sweeps_say_why(create_user):
    user = create_user()
    page = user.open_page(f"{SINE_QUERY}&sweep=momentum;tab:fits", expected_errors=["422"])
    page.locator(".sweep-form .primary").click()
    expect(page.locator("dialog [role=alert]")).to_contain_text("only to momentum, nesterov")
    page = user.open_page(f"{SINE_QUERY}&sweep=learning_rate:100;tab:fits")
    start_sweep(page, user)
    expect(page.locator(".sweep-best")).to_contain_text("all of them diverged")
    expect(page.locator(".sweep-picker")).to_contain_text("3 diverged")
