"""A whole lesson, with its exercise, in each language."""

import re

import pytest
from playwright.sync_api import expect

from app.i18n import format_message
from tests.support.page import get_button
from tests.support.reference_solver import solve_exercise


@pytest.mark.parametrize(("language", "locale"), [("en", "en-GB"), ("zh", "zh-CN")])
def test_second_lesson_can_be_completed(create_user, language, locale):
    def click_button(message_id, **values):
        get_button(page, format_message(message_id, language, **values)).click()

    def enter_value(label, value):
        page.get_by_label(label, exact=True).fill(str(value))
        page.keyboard.press("Enter")

    def choose_prediction(option):
        page.locator(".prediction button").nth(option).click()
        expect(page.locator(".goal")).to_be_visible()
        expect(page.locator(".explanation")).to_have_count(0)

    def advance_to_step(message_id, next_step):
        expect(page.locator(".explanation b")).to_have_text(
            format_message(message_id, language), timeout=20_000
        )
        click_button("next-step")
        page.wait_for_url(re.compile(f"part={next_step}"))

    user = create_user(locale=locale)
    page = user.open_page(layout=None)
    page.get_by_role("link", name=format_message("hint-lesson", language)).click()
    page.wait_for_url(re.compile("lesson=neuron"))
    page.locator(".lesson-panel header a").click()
    page.locator(".lessons li").nth(1).get_by_role("button").click()

    choose_prediction(0)
    expect(page.locator(".settings select:visible")).to_have_count(0)
    page.get_by_role("slider", name=format_message("speed", language)).fill("8")
    click_button("play")
    advance_to_step("not-as-predicted", "xnor")

    choose_prediction(1)
    enter_value(format_message("bias", language), -10)
    for number in (1, 2):
        enter_value(format_message("weight-from", language, input=number), 20)
    advance_to_step("as-predicted", "matrices")

    choose_prediction(0)
    enter_value(format_message("your-answer", language), 3)
    expect(page.locator(".answer-feedback")).to_have_text(
        format_message("answer-incorrect", language)
    )
    enter_value(format_message("your-answer", language), 1.75)
    advance_to_step("as-predicted", "shapes")

    choose_prediction(2)
    for _ in range(3):
        click_button("add-neuron", layer=format_message("layer-hidden", language, layer=1))
    advance_to_step("as-predicted", "exercise")

    choose_prediction(1)
    problem = user.api.get("/exercises/" + re.search(r"exercise=(\w+)", page.url)[1]).json()[
        "problem"
    ]
    answers = [
        value for answer in solve_exercise(problem, mistake="missing_bias") for value in answer
    ]
    for field, value in zip(page.locator(".questions input").all(), answers, strict=True):
        field.fill(str(value))
    click_button("submit-answers")
    expect(page.locator("#score")).to_contain_text("86%")
    expect(page.locator(".graded.wrong")).to_contain_text(
        format_message("mistake-missing_bias", language)
    )
    expect(page.locator(".explanation")).to_be_visible()
    click_button("open-in-microscope")
    expect(page.locator(".stage")).to_be_visible()
    assert user.api.get("/lessons").json()[1]["done"] == 5


def test_lab_goal_is_checked(open_page, api):
    path = api.post("/lessons/approximation/steps/jump/open").json()["address"]
    page = open_page(path)
    page.locator(".prediction button").first.click()
    page.get_by_role("slider").first.press("End")
    expect(page.locator(".explanation")).to_contain_text("never lower")


def test_worksheets_print_on_separate_pages(open_page):
    page = open_page("lessons?worksheets=3")
    expect(page.locator(".answer-key")).to_have_count(3)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) in (4, 5)


@pytest.mark.parametrize("network_parameter", ["", "&network=someone-elses"])
def test_link_from_someone_else_opens_the_users_own_step(create_user, network_parameter):
    user = create_user()
    page = user.open_page(f"?lesson=neuron&part=and{network_parameter}")
    (network,) = user.api.get("/networks").json()
    assert f"network={network['id']}" in page.url
