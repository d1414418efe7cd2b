"""axe-core reports no serious or critical violation."""

from types import SimpleNamespace

import pytest

from tests.support.accessibility import find_violations
from tests.support.page import get_button

READY_SELECTORS = {
    "?stage=delta-1": ".result",
    "?layout=basic": ".diagram-captions",
    "?neuron=1-0-1&layers=20-tanh,40-tanh,1-sigmoid": ".weight-matrix",
    "?distributions=true": "#histograms",
    "?landscape=auto": ".landscape-grid[aria-busy=false]",
    "?dataset=sine_1d&validation=0.2": ".output .plot-legend",
    "gradients": "#value",
    "approximation": "#largest-error",
    "lessons": ".lessons li",
    "lessons?worksheets=1": ".problem-statement",
}


def find_violations_in_both_themes(page, ready_selector):
    """Checks the light theme in English, and then the dark theme in Chinese."""
    light_violations = find_violations(page, ready_selector)
    get_button(page, "Dark theme").click()
    get_button(page, "中文").click()
    return light_violations + find_violations(page, "html[lang=zh-CN]")


@pytest.mark.parametrize("path", READY_SELECTORS)
def test_page_has_no_violations(open_page, path):
    assert find_violations_in_both_themes(open_page(path), READY_SELECTORS[path]) == []


def test_projector_layout_and_key_list_have_no_violations(open_page):
    page = open_page("?layout=present&stage=z-1", 1920, 1080)
    assert find_violations(page, ".result") == []
    page.keyboard.press("?")
    assert find_violations(page, ".key-list") == []


def test_folded_settings_and_an_explanation_have_no_violations(open_page):
    page = open_page("?optimizer=adamw&schedule=cosine,9")
    get_button(page, "More").click()
    page.get_by_text("Weight decay").hover()
    assert find_violations(page, "#help") == []


def test_confusion_matrix_and_dialog_have_no_violations(open_page, api):
    network = api.create(data={"dataset": "digits"})
    network.step(epochs=3)
    page = open_page(f"?network={network.id}")
    assert find_violations_in_both_themes(page, ".confusion") == []
    get_button(page, "我的网络").click()
    assert find_violations(page, "dialog li") == []


@pytest.mark.server_only
def test_api_reference_has_no_violations(open_page):
    page = open_page("docs")
    page.locator(".opblock-summary-control").first.click()
    get_button(page, "Try it out").click()
    assert find_violations(page, "textarea") == []


def test_classroom_pages_have_no_violations(open_page, classroom_server, class_code):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    classroom_server.api.join(class_code, "Ada").create()
    assert (
        find_violations(open_page(f"class#token={classroom_server.token}", site=site), "#join-code")
        == []
    )
    assert (
        find_violations(
            open_page(f"class?code={class_code}", site=site, expected_errors=["401"]), "form"
        )
        == []
    )
