"""Runs axe-core on a page."""

from playwright.sync_api import expect

from tests.support.paths import ROOT

AXE_SCRIPT_PATH = ROOT / "static/node_modules/axe-core/axe.min.js"
FIND_SERIOUS_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


def find_violations(page, ready_selector):
    expect(page.locator(ready_selector).first).to_be_attached()
    page.evaluate(AXE_SCRIPT_PATH.read_text("utf-8"))
    return page.evaluate(FIND_SERIOUS_VIOLATIONS)
