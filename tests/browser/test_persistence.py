"""Input survives a reload or navigation, and no network keeps playing after its page is left."""

import re

from playwright.sync_api import expect

from tests.support.api import Network
from tests.support.page import get_button, get_center, get_open_network, read_canvas
from tests.support.polling import wait_until
from tests.support.sample_table import upload_table


def list_network_ids(api):
    return {item["id"] for item in api.get("/networks").json()}


def test_exercise_answers_survive_navigation_and_blanks_need_confirmation(
    create_user,
):
    user = create_user()
    page = user.open_page("lessons")
    get_button(page, "Do one").first.dblclick()
    page.locator(".questions input").first.fill("2.5")
    page.get_by_role("link", name="Lessons").click()
    get_button(page, "Do one").first.click()
    expect(page.locator(".questions input").first).to_have_value("2.5")

    get_button(page, "Hand in").dblclick()
    confirmation = page.get_by_role("button", name=re.compile("left empty"))
    expect(confirmation).to_be_visible()
    assert [item["score"] for item in user.api.get("/exercises").json()] == [None]
    confirmation.click()
    expect(page.locator("#score")).to_be_visible()
    page.get_by_role("link", name="Lessons").click()
    page.locator(".graded-exercises a").click()
    expect(page.locator(".graded").first).to_contain_text("2.5")


def test_labs_keep_their_formulas_and_create_one_network(
    create_user,
):
    user = create_user()
    page = user.open_page("approximation", expected_errors=["422"])
    page.get_by_text("Train", exact=True).click()
    formula = page.locator(".formula-input")
    formula.fill("x^3")
    get_button(page, "Play").dblclick()
    get_button(page, "Pause").click()
    expect(get_button(page, "Play")).to_be_visible()
    epoch = page.locator("#epoch").inner_text()

    page.get_by_role("link", name="Gradients").click()
    expect(page.locator("#value")).to_be_visible()
    formula.fill("sin(x")
    page.reload()
    expect(formula).to_have_value("sin(x")
    page.go_back()
    page.reload()
    expect(formula).to_have_value("x^3")
    expect(page.locator("#epoch")).to_have_text(epoch)
    assert len(list_network_ids(user.api)) == 1


def test_checker_input_and_drawn_digit_survive_a_reload(open_page):
    page = open_page("?stage=z-1")
    get_button(page, "Check my numbers").click()
    page.locator(".check-inputs input").first.fill("0.125")
    page.reload()
    get_button(page, "Check my numbers").click()
    expect(page.locator(".check-inputs input").first).to_have_value("0.125")

    page = open_page("?dataset=digits&panel=try")
    x, y = get_center(page.locator("#digit-canvas"))
    empty = read_canvas(page, "#digit-canvas")
    page.mouse.click(x, y)
    drawn = wait_until(lambda: (image := read_canvas(page, "#digit-canvas")) != empty and image)
    page.reload()
    wait_until(lambda: read_canvas(page, "#digit-canvas") == drawn)


def test_sweep_can_be_resumed_and_cancelled_after_a_reload(open_page, classroom_server, class_code):
    student = classroom_server.api.join(class_code, "Ada")
    sweep = student.create().post("/sweeps", vary={"width": [60, 64]}, seeds=16, epochs=2000)
    page = open_page(f"#token={student.token}", site=classroom_server)
    get_button(page, "Sweep").click()
    expect(get_button(page, "Stop")).to_be_visible()
    classroom_server.api.post(f"/classes/{class_code}/pause")
    get_button(page, "Resume").click()
    get_button(page, "Stop").click()
    expect(page.locator(".sweep-form")).to_contain_text("Stopped.")
    assert student.get(f"/sweeps/{sweep['id']}").json()["status"] == "cancelled"
    get_button(page, "Delete").click()
    page.locator(".stored .danger").click()
    expect(page.locator(".stored")).to_have_count(0)
    assert student.get("/sweeps").json() == []


def test_leaving_a_network_pauses_it_and_its_comparison(
    create_user,
):
    user = create_user()
    original = user.api.create()
    page = user.open_page(f"?network={original.id}")
    get_button(page, "Fork").dblclick()
    expect(page.locator("#comparison-loss")).to_be_visible()
    (fork,) = (Network(user.api, id) for id in list_network_ids(user.api) - {original.id})

    get_button(page, "Play").click()
    wait_until(lambda: original.get()["status"] == fork.get()["status"] == "playing")
    expect(get_button(page, "Pause")).to_be_visible()
    get_button(page, "Reset to the first weights").click()
    wait_until(lambda: original.get()["status"] == "paused")

    get_button(page, "Play").click()
    expect(get_button(page, "Pause")).to_be_visible()
    page.reload()
    get_button(page, "My networks").click()
    get_button(page, "New network").click()
    wait_until(lambda: original.get()["status"] == fork.get()["status"] == "paused")

    page.goto(f"{user.url}?network={fork.id}")
    get_button(page, "Play").click()
    expect(get_button(page, "Pause")).to_be_visible()
    page.get_by_role("link", name="Gradients").click()
    wait_until(lambda: original.get()["status"] == fork.get()["status"] == "paused")


def test_changing_columns_keeps_the_layers_and_the_optimizer(open_page, api):
    layers = [{"units": 5, "activation": "relu"}, {"units": 1, "activation": "linear"}]
    data = {"table": upload_table(api)["id"]}
    network = api.create(data=data, layers=layers, training={"optimizer": "momentum"})
    before = network.get()
    page = open_page(f"?network={network.id}")
    page.get_by_title("Choose other columns").click()
    page.locator(".preview th input:checked").first.uncheck()
    get_button(page, "Use in this network").click()
    expect(page.locator("dialog")).to_have_count(0)
    after = get_open_network(page, api).get()
    assert after["data"]["inputs"] < before["data"]["inputs"]
    assert (after["layers"], after["training"]["optimizer"]) == (before["layers"], "momentum")
