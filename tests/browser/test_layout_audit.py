"""No page clips or overlaps text, or scrolls sideways, at any size or in either language."""

from functools import partial
from types import SimpleNamespace

import pytest

from tests.app.test_training_options import EVERY_OPTION
from tests.support.api import parse_success
from tests.support.layout_audit import audit_layout, find_layout_faults, install_audit

pytestmark = pytest.mark.slow

WIDE_LAYERS = [{"units": 20}, {"units": 100}, {"units": 1, "activation": "sigmoid"}]
DIVERGING = {"data": {"dataset": "slope"}, "training": {"learning_rate": 30}}
STALLED = {
    "layers": [{"units": 4, "activation": "sigmoid"}] * 6 + WIDE_LAYERS[-1:],
    "init": "zeros",
    "training": {"learning_rate": 300},
}
# Each case is an address, a selector that shows that it is ready, and a network to open.
PAGES = {
    "basic": ("?layout=basic", ".diagram-captions p", None),
    "basic-trained": ("?layout=basic&stage=z-1", ".result", {}),
    "basic-inspector": ("?layout=basic&neuron=1-0", ".inspector", None),
    "basic-wide": ("?layout=basic", ".weight-matrix", {"layers": WIDE_LAYERS[1:]}),
    "basic-solved": ("?layout=basic", ".tile", {"data": {"dataset": "gaussians"}}),
    "basic-iris": ("?layout=basic&dataset=iris", ".confusion", None),
    "present": ("?layout=present&panels=network,microscope&show=a", ".result", None),
    "present-mnist": ("?layout=present&dataset=mnist&stage=z-1&show=a", ".result", None),
    "full": ("?layout=full", ".tile", None),
    "every-option": ("?stage=batch_update-1", ".definitions", EVERY_OPTION),
    "delta": ("?stage=delta-1&show=delta&notation=theta", ".result", {}),
    "inspector": ("?neuron=1-0-1", ".chain", {}),
    "one-sample": ("?example=mazur&stage=a-1", ".result", None),
    "distributions": ("?distributions=true", ".variance-table td:not(:empty)", EVERY_OPTION),
    "landscape": ("?landscape=auto", ".landscape canvas", {}),
    "hidden-space": ("?space=a-2&curve=delta", ".output select", {}),
    "one-input": ("?terms=true", ".output .plot-legend", {"data": {"dataset": "sine_1d"}}),
    "wide": ("?", ".weight-matrix", {"layers": WIDE_LAYERS}),
    "digits": ("?", ".confusion", {"data": {"dataset": "digits"}}),
    "penguins": ("?", ".confusion", {"data": {"dataset": "penguins"}}),
    "diverged": ("?", ".notice.warning", DIVERGING),
    "diagnosed": ("?", ".has-diagnostics", STALLED),
    "invalid-link": ("?dataset=nothing", ".notice", None),
    "gradients": ("gradients", "#value", None),
    "approximation": ("approximation", "#largest-error", None),
    "lessons": ("lessons", ".lessons li", None),
}
DIALOG_BUTTONS = {
    "more": "[popovertarget=more-settings]",
    "networks": ".site button:has(.lucide-folder-open)",
    "export": ".site button:has(.lucide-download)",
    "share": ".site button:has(.lucide-share-2)",
    "sweep": "button:has(.lucide-layout-grid)",
    "check": ".check-button",
}
LESSON_STEPS = (
    "neuron/unit",
    "approximation/bump",
    "differentiation/automatic",
    "landscape/momentum",
    "initialization/too-small",
    "regularization/dropout",
)
PRESENTED_VIEWS = {
    "network,output": ("", ".tile"),
    "data,loss": ("", ".thumbnails"),
    "network,microscope": ("&stage=delta-1&show=delta", ".result"),
    "microscope": ("&stage=batch_update-1", ".result"),
    "network": ("&distributions=true", "#histograms"),
    "output": ("&landscape=auto", ".landscape canvas"),
}


def assert_no_faults(page, ready_selector, prepare=None):
    """English is checked in the light theme, and Chinese in the dark one."""
    faults = []
    install_audit(page)
    for language in ("en", "zh"):
        if prepare:
            prepare()
        page.wait_for_selector(ready_selector, state="attached")
        faults += [f"{language}, {fault}" for fault in find_layout_faults(page)]
        if language == "en":
            page.evaluate("localStorage['glassnet.language'] = 'zh'")
            page.evaluate("localStorage['glassnet.theme'] = 'dark'")
            page.reload()
    assert not faults, "\n".join(faults)


def open_network_page(open_page, api, address, body):
    if body is not None:
        network = api.create(**body)
        network.step(epochs=40)
        address += f"&network={network.id}"
    return open_page(address, expected_errors=["422"])


def test_audit_finds_each_kind_of_fault(open_page):
    page = open_page("lessons")
    install_audit(page)
    page.evaluate(
        """() => {
            const add = (text, style) => Object.assign(
                document.body.appendChild(document.createElement("p")), { textContent: text }
            ).style.cssText = `white-space: nowrap; ${style}`;
            add("too long", "width: 20px; overflow: hidden");
            add("first", "height: 0");
            add("second", "width: 200vw");
        }"""
    )
    kinds = [fault.split(" by ")[0] for fault in audit_layout(page)["faults"]]
    assert kinds == ["clipped: too long", "overlapping: first | second", "scrolls sideways"]


@pytest.mark.parametrize("name", PAGES)
def test_page(open_page, api, name):
    address, ready_selector, body = PAGES[name]
    page = open_network_page(open_page, api, address, body)
    url = page.url.split("?")[0] + address  # The page replaces an invalid address.
    prepare = partial(page.goto, url) if name == "invalid-link" else None
    assert_no_faults(page, ready_selector, prepare)


@pytest.mark.server_only
@pytest.mark.parametrize("name", DIALOG_BUTTONS)
def test_dialog(open_page, api, name):
    page = open_network_page(open_page, api, "?stage=z-1", EVERY_OPTION)
    ready_selector = (
        ":is(dialog[open], :popover-open) :is(select, input, li, a, textarea, [aria-pressed])"
    )
    click = partial(page.click, DIALOG_BUTTONS[name])
    assert_no_faults(page, ready_selector, click)


@pytest.mark.server_only
@pytest.mark.parametrize("step", LESSON_STEPS)
def test_lesson_step(open_page, api, step):
    address = parse_success(api.post(f"/lessons/{step.replace('/', '/steps/')}/open"))["address"]
    page = open_page(address.removeprefix("./"))
    assert_no_faults(page, ".prediction")


@pytest.mark.parametrize("role", ["teacher", "student", "visitor"])
def test_class_page(open_page, classroom_server, class_code, role):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    student = classroom_server.api.join(class_code, "Ada Lovelace")
    student.create().step(epochs=5)
    token = {"teacher": classroom_server.token, "student": student.token}.get(role)
    address = f"class#token={token}" if token else f"class?code={class_code}"
    page = open_page(address, site=site, expected_errors=["401"])
    assert_no_faults(page, ".teacher, .narrow-page")


@pytest.mark.server_only
@pytest.mark.parametrize("blocked_path", ["catalogue", "networks?draft=true"])
def test_playground_that_cannot_load(open_page, blocked_path):
    page = open_page(expected_errors=["ERR_FAILED"])
    page.route(lambda url: url.endswith(blocked_path), lambda route: route.abort())
    assert_no_faults(page, ".notice")


@pytest.mark.parametrize("panels", PRESENTED_VIEWS)
def test_projector_text_is_whole_and_at_least_24_px(open_page, api, panels):
    view, ready_selector = PRESENTED_VIEWS[panels]
    network = api.create()
    network.step(epochs=40)
    page = open_page(f"?network={network.id}", 1920, 1080)
    install_audit(page)
    page.goto(f"{page.url.split('?')[0]}?layout=present&panels={panels}&network={network.id}{view}")
    page.wait_for_selector(ready_selector)
    result = audit_layout(page)
    assert result["faults"] == []
    assert len(result["sizes"]) > 15
    assert [text for size, text in result["sizes"] if size < 23.9] == []
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
