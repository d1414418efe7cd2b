"""The teacher writes a lesson in the page, and a student takes it."""

import re
from types import SimpleNamespace
from typing import get_args

import pytest
import yaml
from playwright.sync_api import expect

from app.i18n import format_message
from app.schemas.lesson_pages import CONTROLS, Panel
from tests.support.accessibility import find_violations
from tests.support.api import Network, parse_success
from tests.support.documentation import EXAMPLE_LESSON
from tests.support.layout_audit import find_layout_faults, install_audit
from tests.support.lessons import build_image, build_lesson_source, save_lesson, upload_image
from tests.support.page import get_button, get_open_network
from tests.support.polling import wait_until

EDITOR_PATH = "lessons?edit=mine.yaml"


@pytest.fixture
def teacher(classroom_server, open_page):
    """Has `api` and `open_page`. Its lessons are deleted afterwards."""
    api, site = (
        classroom_server.api,
        SimpleNamespace(url=f"http://class.test:{classroom_server.port}/"),
    )

    def open_teacher_page(path, **options):
        return open_page(f"{path}#token={classroom_server.token}", site=site, **options)

    yield SimpleNamespace(api=api, open_page=open_teacher_page)
    for file in api.get("/lesson-files").json():
        api.delete(f"/lesson-files/{file['name']}")


def read_source(teacher, name="mine.yaml"):
    return parse_success(teacher.api.get(f"/lesson-files/{name}"))["source"]


def get_field(page, label):
    return page.get_by_label(label, exact=True)


def save_in_editor(page):
    get_button(page, "Save").dblclick()
    expect(page.locator("#save-status")).to_have_text("Saved")


def open_student_step(create_user, step="step-1", lesson="mine", **options):
    student = create_user()
    location = parse_success(student.api.post(f"/lessons/{lesson}/steps/{step}/open"))
    page = student.open_page(location["address"].removeprefix("./"), **options)
    return page, Network(student.api, location["network"])


def test_lesson_written_in_the_form_is_completed_by_a_student(teacher, create_user):
    page = teacher.open_page("lessons", expected_errors=["422"])
    page.get_by_role("link", name="Write lessons").click()
    get_button(page, "New lesson").click()
    get_field(page, "Lesson title").fill("Week 3: costs")
    get_button(page, "Start writing").click()
    get_field(page, "Text").press_sequentially("$5 and $6: $\\vec{x}^2$\n\n")
    get_button(page, "Insert an image").first.click()
    file = {"name": "My figure.png", "mimeType": "image/png", "buffer": b"<html>"}
    page.locator("[type=file]").set_input_files(file)
    expect(page.locator("dialog [role=alert]")).to_contain_text("not the kind of image")
    page.locator("[type=file]").set_input_files(file | {"buffer": build_image()})
    expect(page.locator(".step-preview .prose img")).to_have_js_property("naturalWidth", 120)
    expect(page.frame_locator("iframe").locator(".tile").first).to_be_visible()

    for options in (["Yes", "12:30"], None):
        get_button(page, "Add a step").click()
        if options:
            get_button(page, "Add a question").click()
            get_field(page, "Question").fill("When?")
            for number, option in enumerate(options, 1):
                get_field(page, f"Option {number}").fill(option)
            get_field(page, "Option 2 is right").check()
    get_field(page, "Add a condition…").select_option("step")
    expect(page.locator(".issues")).to_contain_text("task")
    get_field(page, "What to do").fill("Train.")
    save_in_editor(page)

    first_step = yaml.safe_load(read_source(teacher, "week-3-costs.yaml"))["steps"][0]["id"]
    page, network = open_student_step(create_user, first_step, "week-3-costs")
    expect(page.locator(".prose img")).to_have_js_property("naturalWidth", 120)
    expect(page.locator(".prose .katex")).to_have_count(1)
    expect(page.locator(".prose")).to_contain_text("$5 and $6: ")
    page.locator(".prose img").press("Enter")
    get_button(page, "Close").click()
    get_button(page, "Next").click()
    get_button(page, "12:30").click()
    expect(page.locator(".explanation")).to_contain_text("you predicted it")
    assert not page.evaluate(
        "performance.getEntriesByType('resource').some(e => /katex|formulas/.test(e.name))"
    )
    get_button(page, "Next").click()
    expect(page.locator(".goal")).to_contain_text("Train.")
    get_button(page, "Play").click()
    expect(page.locator(".explanation")).to_have_text("Done.")
    assert network.api.get("/lessons").json()[-1]["done"] == 3


def test_lesson_text_cannot_run_script(teacher, create_user):
    text = r"""<img src=x onerror="window.hasRun = true"> [a](javascript:window.hasRun=true)
        $\href{javascript:window.hasRun=true}{b}$ $\includegraphics{https://example.invalid/a.png}$
        $\htmlStyle{color:red}{c}$ $\def\a{\a\a}\a$ $\frac{$"""
    save_lesson(teacher.api, build_lesson_source(en={"title": "<b>A</b>", "text": text}))
    page, _ = open_student_step(create_user)
    expect(page.locator(".math[data-typeset]")).to_have_count(5)
    expect(page.locator(".lesson-panel .body :is(a, img, [href], h2 b)")).to_have_count(0)
    assert page.evaluate("window.hasRun") is None


def test_typing_survives_a_reload_a_failed_save_and_another_tabs_save(teacher):
    save_lesson(teacher.api, f"# Mine\n{EXAMPLE_LESSON}")
    page = teacher.open_page(EDITOR_PATH, expected_errors=["409", "ERR_FAILED"])
    other_page = page.context.new_page()
    other_page.goto(page.url)
    expect(get_field(other_page, "Step title")).to_be_visible()
    get_field(page, "Step title").fill("First tab")
    get_field(other_page, "Step title").fill("Second tab")
    page.reload()
    page.route(
        "**/lesson-files/*",
        lambda route: route.abort() if route.request.method == "PUT" else route.continue_(),
    )
    get_button(page, "Save").click()
    expect(page.locator(".editor-header .error-message")).to_be_visible()
    page.unroute_all()
    save_in_editor(other_page)
    get_button(page, "Save").click()
    expect(page.locator(".conflict")).to_be_visible()
    page.reload()
    expect(get_field(page, "Step title")).to_have_value("First tab")
    assert "Second tab" in read_source(teacher)
    get_button(page, "Save mine").click()
    get_button(page, "Overwrite the other version").click()
    expect(page.locator("#save-status")).to_have_text("Saved")
    expected = f"# Mine\n{EXAMPLE_LESSON}".replace("One is not enough", "First tab")
    assert read_source(teacher) == expected


def test_yaml_error_is_located_and_undone(teacher):
    save_lesson(teacher.api, EXAMPLE_LESSON)
    page = teacher.open_page(EDITOR_PATH, expected_errors=["422"])
    expect(page.locator(".step-preview h2")).to_be_visible()
    get_button(page, "YAML").click()
    page.locator("#lesson-source").fill(EXAMPLE_LESSON.replace("[play,", "[paly,"))
    expect(page.locator(".step-preview")).to_contain_text("out of date")
    page.locator(".issues button").click()
    page.wait_for_function("() => getSelection().toString().includes('paly')")
    get_button(page, "Save").click()
    expect(page.locator(".editor-header .error-message")).to_contain_text("Nothing was saved")
    get_button(page, "Undo").click()
    expect(page.locator(".issues")).to_be_hidden()
    expect(page.locator("#save-status")).to_have_text("Saved")


def test_built_in_lesson_is_copied_and_deleted(teacher):
    page = teacher.open_page("lessons?edit")
    page.locator(".built-in li").nth(6).get_by_role("button").click()
    get_field(page, "Lesson title").fill("Mine")
    get_button(page, "Start writing").click()
    get_button(page, "Delete this step").dblclick()
    save_in_editor(page)
    lessons = teacher.api.get("/lessons").json()
    assert (lessons[-1]["title"], lessons[-1]["steps"]) == ("Mine", lessons[6]["steps"] - 1)
    page.get_by_role("link", name="Your lessons").click()
    get_button(page, "Delete").click()
    page.locator("button.danger").click()
    expect(page.locator(".empty-state")).to_be_visible()


def test_screen_is_saved_as_a_step_and_set_up_again(teacher, create_user):
    page = teacher.open_page("?dataset=spiral&noise=0.1&rate=0.3&show=delta")
    get_button(page, "Add a hidden layer").click()
    expected = get_open_network(page, teacher.api).get()
    get_button(page, "Save this screen as a step").click()
    get_field(page, "Lesson title").fill("Mine")
    get_field(page, "Step title").fill("Spiral")
    get_button(page, "Save the step").dblclick()
    page.get_by_role("link", name="Open in the editor").click()
    (step,) = yaml.safe_load(read_source(teacher))["steps"]
    student_page, network = open_student_step(create_user, step["id"])
    assert all(network.get()[key] == expected[key] for key in ("layers", "data", "train_loss"))
    expect(student_page).to_have_url(re.compile("show=delta"))
    expect(student_page.locator(".card.data")).to_be_visible()

    get_button(page, "Set up in the playground").click()
    page.locator(".settings [data-help=learning_rate] select").select_option("1")
    get_button(page, "Save this screen as a step").click()
    get_button(page, "Save the step").click()
    expect(page.locator("dialog")).to_contain_text("Saved as step 1")
    step["network"]["training"]["learning_rate"] = 1
    assert yaml.safe_load(read_source(teacher))["steps"] == [step]


def test_screen_from_another_tab_joins_the_open_draft(teacher):
    save_lesson(teacher.api, EXAMPLE_LESSON)
    page = teacher.open_page(EDITOR_PATH)
    get_field(page, "Step title").fill("Edited")
    playground = page.context.new_page()
    playground.goto(page.url.partition("lessons")[0] + "?layout=full")
    get_button(playground, "Save this screen as a step").click()
    get_field(playground, "Step title").fill("Captured")
    get_button(playground, "Save the step").click()
    expect(page.get_by_text("Captured").first).to_be_visible()
    save_in_editor(page)
    steps = yaml.safe_load(read_source(teacher))["steps"]
    assert [step["en"]["title"] for step in steps] == ["Edited", "Captured"]


def test_shortcut_saves_the_text_of_the_focused_field(teacher):
    save_lesson(teacher.api, EXAMPLE_LESSON)
    page = teacher.open_page(EDITOR_PATH)
    get_field(page, "Option 2").fill("1_000")
    field = page.locator(".editor-main input.number").first
    field.fill("1,000")
    field.press("Control+s")
    expect(page.locator(".editor-header .error-message")).to_be_visible()
    assert read_source(teacher) == EXAMPLE_LESSON
    field.fill("75")
    field.press("Control+s")
    (step,) = yaml.safe_load(wait_until(lambda: "0.75" in (text := read_source(teacher)) and text))[
        "steps"
    ]
    assert step["goal"] == {"train_accuracy": {"min": 0.75}}
    assert step["en"]["options"][1] == "1_000"
    expect(field).to_have_value("75")


def test_step_shows_any_controls_and_panels(teacher, create_user):
    panel_lists = [list(get_args(Panel)), ["loss"], ["microscope"], ["data", "output"]]
    steps = [{"panels": panels, "view": "stage=z-1"} for panels in panel_lists]
    steps[0] |= {"controls": list(CONTROLS["playground"]), "view": ""}
    steps[1]["controls"] = ["dataset", "noise", "split", "loss", "init"]
    save_lesson(teacher.api, build_lesson_source(*steps))
    page, network = open_student_step(create_user)
    install_audit(page)
    for number, panels in enumerate(panel_lists, 1):
        expect(page.locator(".lesson-panel h2")).to_have_text(f"Step {number}")
        for panel in get_args(Panel):
            expect(page.locator(f"main .card.{panel}")).to_be_visible(visible=panel in panels)
        assert find_layout_faults(page, [(390, 844), (1366, 768)]) == [], panels
        if number == 2:
            for index, value in enumerate(["moons", "0.2", "0.3", "squared", "he"]):
                with page.expect_response(re.compile(r"/networks/\w+$")):
                    page.locator(".settings select:visible").nth(index).select_option(value)
            summary = get_open_network(page, network.api).get()
            expected_data = {"dataset": "moons", "noise": 0.2, "test_fraction": 0.3}
            assert summary["data"]["generated"].items() >= expected_data.items()
            assert (summary["loss"], summary["init"]) == ("squared", "he")
        page.locator(".lesson-panel footer .primary").click()


def test_largest_exercise_fits_the_page(teacher, create_user):
    layers = [{"units": 4, "activation": "relu"}, {"units": 4}, {"units": 1}]
    network = {"inputs": 4, "layers": layers}
    save_lesson(teacher.api, build_lesson_source(exercise="backward", network=network))
    page, _ = open_student_step(create_user)
    install_audit(page)
    expect(page.locator(".problem-statement")).to_contain_text("ReLU and tanh")
    assert find_layout_faults(page, [(390, 844), (1366, 768)]) == []


def test_lab_step_is_previewed(teacher):
    save_lesson(teacher.api, build_lesson_source())
    page = teacher.open_page(EDITOR_PATH)
    page.get_by_role("combobox", name="Page").select_option("approximation")
    get_field(page, "Function").fill("x^2+1")
    expect(page.locator("iframe")).to_have_attribute("src", re.compile("f=x%5E2%2B1"))
    expect(page.frame_locator("iframe").locator("#largest-error")).to_be_visible()
    save_in_editor(page)


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("zh", "dark")])
def test_editor_passes_the_layout_and_accessibility_audits(teacher, language, scheme):
    def click_button(message_id):
        get_button(page, format_message(message_id, language)).first.click()

    def audit_page(selector):
        assert find_violations(page, selector) == [], selector
        assert find_layout_faults(page) == [], selector

    upload_image(teacher.api, "figure.png", build_image())
    exercise = "  - {id: b, exercise: backward, network: {inputs: 3}, en: {title: By hand}}\n"
    save_lesson(teacher.api, EXAMPLE_LESSON + exercise)
    page = teacher.open_page("lessons?edit", locale=language, color_scheme=scheme)
    install_audit(page)
    audit_page(".own li")
    page.locator(".own a").click()
    audit_page(".step-preview h2")
    click_button("editor-image")
    audit_page(".image-choices img[src]")
    click_button("close")
    page.locator(".step-list li button").last.click()
    audit_page(".step-preview .problem-statement")
    click_button("editor-yaml")
    page.locator("#lesson-source").fill("steps: [")
    audit_page(".issues button")
    page.goto(page.url.partition("lessons")[0])
    click_button("save-as-step")
    audit_page(".name-choices")
