"""A term in miniature, and the screens of the roster, the inbox and the assignments."""

import csv
import re
import subprocess
from datetime import datetime, timedelta
from functools import partial
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.test_layout_audit import assert_no_faults
from tests.support.accessibility import find_violations
from tests.support.coursework import assign, enroll, format_time_from_now, submit_exercise
from tests.support.page import get_button
from tests.support.processes import build_command, start_classroom_process
from tests.support.sample_table import upload_table

pytestmark = [pytest.mark.slow, pytest.mark.server_only]

TEACHER_ZONE = "Asia/Shanghai"
EXPECTED_ERRORS = ["401", "422", "ERR_CONNECTION", "WebSocket"]


def get_site(server):
    return SimpleNamespace(url=f"http://class.test:{server.port}/")


def format_due_input(**delta):
    return f"{datetime.now(ZoneInfo(TEACHER_ZONE)) + timedelta(**delta):%Y-%m-%dT%H:%M}"


def submit_shapes(page):
    """Answers the first of the 7 questions of a `forward` exercise."""
    page.wait_for_selector(".shape input")
    for field, value in zip(page.locator(".shape input").all(), "32", strict=False):
        field.fill(value)
        field.press("Enter")
    get_button(page, "Hand in").click()
    page.locator("button.danger").click()
    expect(page.locator("#score")).to_be_visible()


def test_term_from_the_roster_to_the_gradebook(open_page, tmp_path):
    original_directory, restored_directory = tmp_path / "original", tmp_path / "restored"
    original_directory.mkdir(), restored_directory.mkdir()
    with start_classroom_process(original_directory) as server:
        site, port, class_code = get_site(server), server.port, server.api.create_class()
        open_site_page = partial(open_page, site=site, expected_errors=EXPECTED_ERRORS)
        teacher = open_site_page(f"class#token={server.token}", timezone_id=TEACHER_ZONE)
        get_button(teacher, "Roster").click()
        teacher.get_by_label("Paste the rows here").fill("00123\t王伟\n00123\t<b>Bo</b>")
        get_button(teacher, "Add the pasted rows").click()
        expect(teacher.locator("dialog")).to_contain_text("Row 2 has the same id as row 1")
        content = "学号,姓名\n00123,王伟\n00124,<b>Bo</b>\n".encode("gbk")
        teacher.locator("[type=file]").set_input_files(
            {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
        )
        expect(teacher.locator("dialog tbody th")).to_have_text(["王伟", "<b>Bo</b>"])
        teacher.get_by_role("link", name="Cards to print").click()
        expect(teacher.locator(".link-cards li")).to_have_count(2)
        wang_link, bo_link = (
            code.get_attribute("data-link").removeprefix(site.url)
            for code in teacher.locator(".qr").all()
        )

        teacher.get_by_role("link", name="Back to the class").click()
        get_button(teacher, "Assignments").click()
        get_button(teacher, "New assignment").click()
        teacher.get_by_label("Task").select_option(label="Forward pass")
        teacher.get_by_label(f"Due ({TEACHER_ZONE})").fill(format_due_input(hours=1))
        teacher.get_by_label("Attempts").fill("1")
        get_button(teacher, "Assign").dblclick()
        expect(teacher.locator("dialog tbody tr")).to_have_count(1)

        wang = open_site_page(wang_link, 390, 844, timezone_id="America/Los_Angeles")
        expect(wang.locator(".inbox")).to_contain_text(re.compile("Due .*GMT-[78]"))
        get_button(wang, "Open").click()
        submit_shapes(wang)
        expect(wang.locator(".assignment-banner")).to_contain_text("Mark 14.29%No attempts left")

        # The deadline passes, and then a student who is not on the roster joins.
        (item,) = server.api.get(f"/classes/{class_code}/inbox").json()
        item_path = f"/classes/{class_code}/assignments/{item['id']}"
        server.api.patch(item_path, json={"due_at": format_time_from_now()})
        cy = open_site_page("gradients")
        cy.get_by_label("Class code").fill(class_code)
        cy.get_by_label("Name").fill("Cy")
        get_button(cy, "Join").click()
        expect(cy.locator(".inbox-notice")).to_contain_text("new assignment: “Forward pass”")
        get_button(cy, "Open").click()
        submit_shapes(cy)
        expect(cy.locator(".assignment-banner")).to_contain_text("Handed in late: 14.29%")

    with start_classroom_process(original_directory, port=port) as server:
        bo = open_site_page(bo_link)
        get_button(bo, "Open").click()
        submit_shapes(bo)
        get_button(teacher, "Forward pass").click()
        bo_row = teacher.locator("dialog tr", has_text="00124")
        get_button(bo_row, re.compile("late")).click()
        with teacher.context.expect_page() as page_event:
            bo_row.get_by_role("link", name="In the microscope").click()
        expect(page_event.value.locator(".stage h3")).to_have_text("Layer 1: weighted sums")
        page_event.value.close()
        get_button(bo_row, "Extend").click()
        teacher.get_by_label(f"Due ({TEACHER_ZONE})").fill(format_due_input(days=2))
        get_button(teacher, "Save").click()
        expect(bo_row.locator("td > b")).to_have_text("14.29%")
        subprocess.run(
            build_command(original_directory, "backup", restored_directory / "glassnet.db"),
            check=True,
        )

    with start_classroom_process(restored_directory, port=port):
        new_device = open_site_page(bo_link)
        expect(new_device.locator(".inbox")).to_contain_text("Mark 14.29%")
        teacher.reload()
        get_button(teacher, "More about Cy").click()
        teacher.get_by_label("Student ID").fill("007")
        get_button(teacher, "Save").click()
        get_button(teacher, "Assignments").click()
        with teacher.expect_download() as download:
            get_button(teacher, "Download the gradebook").click()
        assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines())) == [
            ["Student ID", "Name", "Forward pass", "Forward pass (late)"],
            ["00123", "王伟", "14.29", ""],
            ["00124", "<b>Bo</b>", "14.29", ""],
            ["007", "Cy", "", "14.29"],
        ]
        for page in (teacher, wang, cy, bo, new_device):
            page.close()


@pytest.fixture
def course(classroom_server, class_code, open_page):
    teacher = classroom_server.api.with_token(classroom_server.token)
    (student,) = enroll(teacher, class_code, "00123,Maximilian Featherstonehaugh")

    def open_as(client, path):
        return open_page(
            f"{path}#token={client.token}",
            site=get_site(classroom_server),
            expected_errors=EXPECTED_ERRORS,
        )

    return SimpleNamespace(teacher=teacher, student=student, code=class_code, open_as=open_as)


def test_items_arrive_and_open_inside_a_lesson(course):
    teacher, path = course.teacher, f"/classes/{course.code}"
    assign(teacher, course.code, lesson="neuron")
    page = course.open_as(course.student, "class")
    get_button(page, "Open").click()
    expect(page.locator(".assignment-banner")).to_contain_text("Not handed in")
    course.student.post("/lessons/neuron/steps/unit/check", json={"answer": 0.731})
    page.reload()
    get_button(page, "Hand in 1 of 6 steps").click()
    expect(page.locator(".assignment-banner")).to_contain_text("Mark 16.67%")

    for title in ("First", "Second"):
        teacher.post(f"{path}/challenges", json={"title": title})
    teacher.post(f"{path}/handouts", json={"table": upload_table(teacher)["id"]})
    expect(page.locator(".inbox-notice")).to_contain_text("2 more in your inbox")
    get_button(page, "Open").click()
    expect(page.locator("dialog .preview")).to_be_visible()
    page.goto(page.url.split("?")[0] + "class")
    get_button(page.locator(".inbox li", has_text="First"), "Open").click()
    expect(page.locator("dialog h2")).to_have_text("First")
    page.get_by_label("Open challenges").select_option(label="Second")
    expect(page.locator("dialog h2")).to_have_text("Second")


def test_practice_sheet_leads_to_the_assignment_and_its_next_attempt(course):
    assign(course.teacher, course.code, exercise="forward", max_attempts=2)
    practice = course.student.post("/exercises", json={"kind": "forward"}).json()
    page = course.open_as(course.student, f"lessons?exercise={practice['id']}")
    for button in ("Open the assignment", "New attempt"):
        with page.expect_navigation():
            get_button(page, button).click()
        submit_shapes(page)
    expect(page.locator(".assignment-banner")).to_contain_text("No attempts left")
    expect(get_button(page, re.compile("New attempt|Another network"))).to_have_count(0)


def test_removed_student_is_told_in_plain_words(course):
    page = course.open_as(course.student, "")
    course.teacher.delete(f"/classes/{course.code}/students/{course.student.id}")
    expect(page.get_by_text("That sign-in is no longer valid.")).to_be_visible()
    expect(page.get_by_text("Bearer")).to_have_count(0)


def test_dialog_closes_when_its_class_is_deleted(course):
    class_code = course.teacher.create_class()
    page = course.open_as(course.teacher, "class")
    page.route("**/wall", lambda route: route.fulfill(json={"seats": [], "points": {}}))
    get_button(page, "Settings").click()
    course.teacher.delete(f"/classes/{class_code}")
    expect(page.locator("dialog")).to_have_count(0)


# Each case is a role, an address, the selectors to click, and one that shows that it is ready.
ASSIGNMENTS_BUTTON = "button:has(.lucide-clipboard-list)"
SCREENS = {
    "roster": ("teacher", "class", ["button:has(.lucide-users)"], "dialog tbody"),
    "assignments": ("teacher", "class", [ASSIGNMENTS_BUTTON], "dialog tbody"),
    "form": ("teacher", "class", [ASSIGNMENTS_BUTTON, "dialog .primary"], "[name=due]"),
    "submissions": ("teacher", "class", [ASSIGNMENTS_BUTTON, ".link"], ".submissions button"),
    "cards": ("teacher", "class?cards={code}", [], ".link-cards li"),
    "inbox": ("student", "class", [], ".inbox li"),
    "notice": ("student", "?layout=full", [], ".inbox-notice"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_screen_has_no_layout_faults_or_violations(course, name):
    role, address, selectors, ready_selector = SCREENS[name]
    course.teacher.post(f"/classes/{course.code}/challenges", json={"title": "Spiral race"})
    terms = {"due_at": format_time_from_now(days=-1), "max_attempts": 2}
    submit_exercise(
        course.student, assign(course.teacher, course.code, exercise="forward", **terms)
    )
    page = course.open_as(getattr(course, role), address.format(code=course.code))

    def open_screen():
        for selector in selectors:
            page.locator(selector).first.click()

    assert_no_faults(page, ready_selector, open_screen)
    assert find_violations(page, ready_selector) == []
