"""Replacing a stored token needs confirmation, and a teacher can revoke a student's tokens."""

from playwright.sync_api import expect

from tests.support.page import get_button


def get_token(page):
    return page.evaluate("localStorage['glassnet.token']")


def test_link_of_another_user_needs_confirmation(open_page, classroom_server, class_code):
    student = classroom_server.api.join(class_code, "Ada")
    page = open_page(
        f"class#token={classroom_server.token}", site=classroom_server, expected_errors=["401"]
    )
    page.goto(f"{classroom_server.url}class#token={student.token}")
    expect(page.get_by_role("heading", name="Sign in as Ada (A class)?")).to_be_visible()
    page.get_by_role("link", name="Keep my sign-in").click()
    expect(page.locator(".teacher")).to_be_visible()

    page.goto(f"{classroom_server.url}#token=expired")
    expect(page.locator("main")).to_contain_text("no longer valid")
    assert get_token(page) == classroom_server.token

    page.goto(f"{classroom_server.url}?dataset=xor#token={student.token}")
    get_button(page, "Replace my sign-in").click()
    expect(page.locator(".tile").first).to_be_visible()
    assert (get_token(page), "dataset=xor" in page.url) == (student.token, True)


def test_joining_a_second_class_needs_confirmation(open_page, classroom_server, class_code):
    student, second_class_code = (
        classroom_server.api.join(class_code, "Ada"),
        classroom_server.api.create_class(),
    )
    page = open_page(f"class?code={second_class_code}#token={student.token}", site=classroom_server)
    page.get_by_label("Name").fill("Ada again")
    get_button(page, "Join").click()
    expect(page.locator("form")).to_contain_text("signed in as Ada (A class)")
    assert classroom_server.api.get(f"/classes/{second_class_code}").json()["students"] == []
    page.get_by_label("Replace my sign-in").check()
    get_button(page, "Join").click()
    expect(page.locator(".tile").first).to_be_visible()
    assert (
        classroom_server.api.with_token(get_token(page)).get("/me").json()["class_code"]
        == second_class_code
    )


def test_revoked_device_signs_in_with_a_new_link(open_page, classroom_server, class_code):
    student = classroom_server.api.join(class_code, "Ada")
    network = student.create(name="Mine")
    device = open_page(
        f"?network={network.id}#token={student.token}",
        site=classroom_server,
        expected_errors=["401"],
    )
    teacher = open_page(f"class#token={classroom_server.token}", site=classroom_server)
    get_button(teacher, "More about Ada").click()
    get_button(teacher, "Sign out all devices").click()
    teacher.locator("dialog .danger").click()
    expect(device.get_by_role("heading", name="Join a class")).to_be_visible()
    expect(device.locator("form")).to_contain_text("no longer valid")
    assert student.get("/me").status_code == 401

    get_button(teacher, "Link for a new device").click()
    token = teacher.locator("textarea").input_value().partition("#")[2]
    device.goto(f"{classroom_server.url}?network={network.id}#{token}")
    expect(device.get_by_label("Name", exact=True)).to_have_value("Mine")


def test_closed_class_keeps_the_token_and_resumes_on_reopening(
    open_page, classroom_server, class_code
):
    student, other_student = (
        classroom_server.api.join(class_code, "Ada"),
        classroom_server.api.join(classroom_server.api.create_class(), "Bo"),
    )
    page = open_page(f"class#token={student.token}", site=classroom_server, expected_errors=["401"])
    classroom_server.api.patch(f"/classes/{class_code}", json={"state": "closed"})
    page.goto(f"{classroom_server.url}class#token={other_student.token}")
    page.get_by_role("link", name="Keep my sign-in").click()
    page.get_by_role("link", name="Join another class").click()
    expect(page.get_by_label("Replace my sign-in")).to_be_visible()

    page.goto(f"{classroom_server.url}?dataset=xor")
    expect(page.get_by_role("heading", name="This class is closed")).to_be_visible()
    classroom_server.api.patch(f"/classes/{class_code}", json={"state": "open"})
    expect(page.locator(".tile").first).to_be_visible(timeout=15_000)
    assert get_token(page) == student.token
