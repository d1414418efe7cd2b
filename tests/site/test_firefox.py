"""The main path in Firefox."""

import pytest

from tests.support.firefox import FIREFOX_PATH, TIMEOUT_SECONDS, launch_firefox
from tests.support.polling import wait_until

pytestmark = pytest.mark.skipif(not FIREFOX_PATH, reason="needs Firefox")


def train_until_loss_falls(page):
    """Returns the step at which training was paused."""
    first_loss = float(page.read_text("#train-loss"))
    page.click("[aria-label=Play]")
    wait_until(lambda: float(page.read_text("#train-loss")) < first_loss / 5, TIMEOUT_SECONDS)
    page.click("[aria-label=Pause]")
    page.read_text("[aria-label=Play]")
    return page.read_text("#step")


def test_train_inspect_and_reload(site_server, tmp_path):
    with launch_firefox(tmp_path, {}) as page:
        page.open_url(site_server.url)
        step = train_until_loss_falls(page)
        page.click(".microscope button")
        assert "=" in page.read_text(".calculation")
        wait_until(lambda: "stage=" in page.evaluate("location.href"))
        network_url = page.evaluate("location.href")
        wait_until(lambda: page.evaluate("!!navigator.serviceWorker.controller"), TIMEOUT_SECONDS)

        page.open_url(f"{site_server.url}gradients.html")
        assert float(page.read_text("#value")) > 0
        page.open_url(network_url)
        assert page.read_text("#step") == step


def test_blocked_site_data_is_reported_and_the_page_works(site_server, tmp_path):
    with launch_firefox(tmp_path, {"network.cookie.cookieBehavior": 2}) as page:
        page.open_url(site_server.url)
        assert "does not allow saving" in page.read_text(".site-notices .warning")
        assert train_until_loss_falls(page) != "0"
