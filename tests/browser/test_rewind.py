import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_open_network, read_canvas, read_number
from tests.support.polling import wait_until

CANVAS_SELECTORS = ("#decision-map", ".edges", ".tile canvas >> nth=3")


def capture_appearance(page):
    rate = page.get_by_role("combobox", name="Learning rate").input_value()
    return (
        rate,
        read_number(page, "#train-loss"),
        [read_canvas(page, selector) for selector in CANVAS_SELECTORS],
    )


def scrub_to_step(page, step):
    page.get_by_role("slider", name="The curve").press("ArrowLeft")
    page.get_by_label("At step").fill(str(step))
    page.keyboard.press("Enter")
    expect(page.locator("#step")).to_have_text(str(step))


def test_scrubbing_shows_an_earlier_step_without_changing_the_network(open_page, api):
    network = api.create()
    network.step(steps=333)
    page = open_page(f"?network={network.id}")
    earlier_appearance = capture_appearance(page)
    network.step(steps=100)
    network.patch(training={"learning_rate": 0.3})
    network.patch("/weights", layer=1, unit=0, value=2)
    network.step(steps=467)
    summary = network.get()
    expect(page.locator("#step")).to_have_text("900")

    box = page.locator(".scrubber").bounding_box()
    page.mouse.move(box["x"] + box["width"] - 20, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 40, steps=5)
    page.mouse.up()
    wait_until(lambda: 350 < read_number(page, "#step") < 450)
    scrub_to_step(page, 333)
    wait_until(lambda: capture_appearance(page) == earlier_appearance)
    assert network.get() == summary
    get_button(page, "Back to now").click()
    expect(page.locator("#step")).to_have_text("900")


def test_stepping_from_an_earlier_step_preserves_the_later_run(open_page, api):
    network = api.create()
    network.step(steps=500)
    page = open_page(f"?network={network.id}")
    scrub_to_step(page, 100)
    get_button(page, "Step").click()
    expect(page.locator("#step")).to_have_text("101")
    expect(page.get_by_role("status")).to_contain_text("The run to step 500 is kept")
    assert network.get()["last_step"] == 101


def test_fork_trains_together_with_the_compared_original(open_page, api):
    original = api.create()
    original.step(steps=500)
    page = open_page(f"?network={original.id}")
    scrub_to_step(page, 100)
    get_button(page, "Fork").click()
    expect(page).to_have_url(re.compile(f"compare={original.id}"))
    expect(page.locator("#comparison-loss")).to_be_visible()
    page.get_by_role("combobox", name="Learning rate").select_option("0.01")
    get_button(page, "Epoch").click()
    expect(page.locator("#step")).to_have_text("125")
    assert get_open_network(page, api).get()["forked_from"] == {"id": original.id, "step": 100}
    wait_until(lambda: original.get()["step"] == 525)
    assert original.get()["training"]["learning_rate"] == 0.1
    wait_until(
        lambda: (
            read_number(page, "#comparison-loss")
            == pytest.approx(original.get()["train_loss"], rel=1e-3)
        )
    )


def test_share_link_restores_the_step_and_view(open_page, api):
    network = api.create()
    network.step(steps=500)
    page = open_page(f"?network={network.id}&notation=theta&stage=delta-1&show=delta&sample=9")
    scrub_to_step(page, 123)
    expect(page.locator(".stage")).to_contain_text(
        re.compile(r"\d×\d")
    )  # The matrices load lazily.
    expected = capture_appearance(page), page.locator(".stage").inner_text()
    get_button(page, "Share").click()
    link = page.get_by_label("Link", exact=True)
    expect(link).to_have_value(re.compile("share=|#network="))
    api.delete(network.path)

    for _ in range(2):
        shared_page = open_page("?" + link.input_value().split("?")[1])
        wait_until(
            lambda shared_page=shared_page: (
                (capture_appearance(shared_page), shared_page.locator(".stage").inner_text())
                == expected
            )
        )
        get_button(shared_page, "Epoch").click()
        assert get_open_network(shared_page, api).get()["step"] == 125


def test_diagnostic_links_to_its_first_step(open_page, api):
    network = api.create()
    network.step(epochs=15)
    network.patch(training={"learning_rate": 30})
    network.step(epochs=40)
    page = open_page(f"?network={network.id}")
    page.get_by_role("button", name="Rate too high").click()
    page.get_by_role("button", name="where it began").first.click()
    since_step = network.get("/diagnosis")["notices"][0]["since_step"]
    expect(page.locator("#step")).to_have_text(str(since_step))


@pytest.mark.server_only  # The network is too wide for a browser.
def test_long_replay_shows_progress(open_page, api):
    network = api.create(
        layers=[{"units": 700}] * 2 + [{"units": 1, "activation": "sigmoid"}],
        training={"batch_size": None, "learning_rate": 0.01},
    )
    network.step(steps=40)
    page = open_page(f"?network={network.id}")
    page.evaluate(
        """new MutationObserver(() => {
            window.shown ||= document.querySelector("progress")?.value;
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    page.get_by_role("slider", name="The curve").press("ArrowLeft")
    expect(page.locator("#step")).to_have_text("39", timeout=30_000)
    assert 0 < page.evaluate("window.shown") < 1
    expect(page.get_by_role("progressbar")).to_have_count(0)
