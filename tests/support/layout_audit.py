"""Finds clipped text, overlapping text and sideways scrolling, at each size and language."""

import time
from pathlib import Path

AUDIT_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
# 683 × 384 is 1366 × 768 at 200% zoom.
VIEWPORTS = (390, 844), (683, 384), (1280, 720), (1366, 768), (1920, 1080)
SETTLE_SECONDS = 1.5
NEXT_FRAMES_SCRIPT = """new Promise((done) => requestAnimationFrame(() =>
    requestAnimationFrame(() => setTimeout(done))))"""


def install_audit(page):
    """Canvas text is recorded as it is drawn, so the page loads again."""
    page.add_init_script(AUDIT_SCRIPT)
    page.reload()


def audit_layout(page):
    """A view may need a request after a resize, so a fault counts only if it lasts."""
    deadline = time.monotonic() + SETTLE_SECONDS
    while True:
        page.evaluate(NEXT_FRAMES_SCRIPT)
        result = page.evaluate("auditLayout()")
        if not result["faults"] or time.monotonic() > deadline:
            return result


def find_layout_faults(page, viewports=VIEWPORTS):
    faults = []
    for width, height in viewports:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width} px, {fault}" for fault in audit_layout(page)["faults"]]
    return faults
