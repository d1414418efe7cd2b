"""The labs, the exercises, the tables and the class's dialogs neither clip nor overlap text."""

from functools import partial
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout_audit import assert_no_faults
from tests.support.api import parse_success
from tests.support.layout_audit import audit_layout, install_audit
from tests.support.sample_table import build_sample_csv, upload_table
from tests.support.wide_tables import build_class_csv, build_price_csv

pytestmark = [pytest.mark.slow, pytest.mark.server_only]

# Each case is an address, and a selector that shows that it is ready.
LAB_VIEWS = {
    "automatic": ("gradients?tab=automatic", ".graph"),
    "long-edge-labels": ("gradients?f=u=x*x;u*u/(-y)&at=x:-123.456,y:0.00012345", ".graph"),
    "graphs": ("gradients?tab=graphs", ".graph"),
    "symbolic": ("gradients?tab=symbolic", ".lab canvas"),
    "numerical": ("gradients?tab=numerical", ".lab canvas"),
    "network": ("gradients?tab=network", "#comparison"),
    "step": ("gradients?tab=step", ".step-graph"),
    "construct": ("approximation?way=construct", "#largest-error"),
    "hand": ("approximation?way=hand", ".drag-handle"),
    "train": ("approximation?way=train", "#sum"),
}
CLASS_DIALOGS = {
    "send": ".item-list li",
    "trophy": "dialog form",
    "graduation-cap": "dialog tbody tr",
    "settings": "dialog form",
}
TABLES = {
    "15-classes": partial(build_class_csv, 15),
    "40-classes": partial(build_class_csv, 40),
    "prices": build_price_csv,
}


@pytest.mark.parametrize("name", [name for name in LAB_VIEWS if name != "construct"])
def test_lab(open_page, name):
    address, ready_selector = LAB_VIEWS[name]
    page = open_page("lessons")
    page.goto(page.url.replace("lessons", address))
    assert_no_faults(page, ready_selector)


@pytest.mark.parametrize("name", LAB_VIEWS)
def test_projected_lab_text_is_whole_and_at_least_24_px(open_page, name):
    address, ready_selector = LAB_VIEWS[name]
    page = open_page("lessons", 1920, 1080)
    install_audit(page)
    page.goto(page.url.replace("lessons", f"{address}&layout=present"))
    page.wait_for_selector(ready_selector)
    result = audit_layout(page)
    assert result["faults"] == []
    assert len(result["sizes"]) > 15
    assert {text for size, text in result["sizes"] if size < 23.9} == set()
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
    assert page.locator(".formula-section select, .card > header .segments").count() > 0
    page.reload()
    page.wait_for_selector(ready_selector)
    assert "layout=present" in page.url


def test_projected_neuron_figure_scales_its_text_once(open_page, api):
    address = parse_success(api.post("/lessons/neuron/steps/unit/open"))["address"]
    page = open_page(f"{address.removeprefix('./')}&layout=present", 1920, 1080)
    assert (
        page.locator(".neuron-figure .sum").evaluate("e => getComputedStyle(e).fontSize") == "18px"
    )


def test_invalid_formula(open_page):
    page = open_page("lessons", expected_errors=["422"])
    page.goto(page.url.replace("lessons", "gradients?f=sin(x"))
    assert_no_faults(page, ".error-message")


def test_exercise(open_page, api):
    exercise = parse_success(api.post("/exercises", json={"kind": "backward"}))
    assert_no_faults(open_page(f"lessons?exercise={exercise['id']}"), ".problem-statement")


def test_worksheet(open_page):
    assert_no_faults(open_page("lessons?worksheets=1"), ".problem-statement")


def test_table_dialog(open_page):
    page = open_page()
    file = {"name": "flats.csv", "mimeType": "text/csv", "buffer": build_sample_csv().encode()}

    def upload():
        page.click(".segments button:text-matches('^(Real|真实)')")
        page.click("button:has(.lucide-upload)")
        page.set_input_files("dialog input[type=file]", file)

    assert_no_faults(page, ".preview", upload)


@pytest.mark.parametrize(
    ("table", "panel", "ready_selector"),
    [
        ("15-classes", "results", ".confusion"),
        ("40-classes", "results", ".frequent-errors"),
        ("40-classes", "worst", ".highest-loss"),
        ("40-classes", "try", "#prediction-output"),
        ("prices", "worst", ".highest-loss"),
    ],
)
def test_table_results(open_page, api, table, panel, ready_selector):
    network = api.create(data={"table": upload_table(api, TABLES[table]())["id"]})
    network.step(epochs=10)
    assert_no_faults(open_page(f"?network={network.id}&panel={panel}"), ready_selector)


@pytest.mark.parametrize("icon", CLASS_DIALOGS)
def test_class_dialog(open_page, classroom_server, class_code, icon):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    classroom_server.api.create(name="Two moons").step(epochs=1)
    classroom_server.api.join(class_code, "Ada Lovelace").create().step(epochs=5)
    page = open_page(f"class#token={classroom_server.token}", site=site)
    page.select_option(".teacher select", class_code)
    click = partial(page.click, f".toolbar button:has(.lucide-{icon})")
    assert_no_faults(page, CLASS_DIALOGS[icon], click)


def test_challenge_dialog_reports_a_failed_request(open_page, classroom_server, class_code):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    page = open_page(f"class#token={classroom_server.token}", site=site, expected_errors=["503"])
    page.route("**/challenges", lambda route: route.fulfill(status=503, json={"detail": "Busy."}))
    page.click(".toolbar button:has(.lucide-trophy)")
    expect(page.locator("dialog").get_by_role("alert")).to_have_text("Busy.")
