"""A teacher and two students, over plain HTTP with a host name other than localhost."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button
from tests.support.processes import ServerProcess

NAME = "<b>Ada</b>"


def test_teacher_and_students_complete_a_class_session(open_page, classroom_server):
    site = SimpleNamespace(url=f"http://class.test:{classroom_server.port}/")
    classroom_server.api.create_class()
    classroom_server.api.create(name="Moons to try", data={"dataset": "moons"})
    teacher = open_page(f"class#token={classroom_server.token}", site=site)
    get_button(teacher, "Start a class").click()
    teacher.get_by_label("Name of the class").fill("Monday")
    get_button(teacher, "Create the class").click()
    expect(teacher.get_by_role("combobox", name="Class").locator("option:checked")).to_have_text(
        "Monday"
    )
    class_code, link = (
        teacher.locator("#join-code").inner_text(),
        teacher.locator(".qr").get_attribute("data-link"),
    )

    student_options = {"site": site, "expected_errors": ["401"], "reduced_motion": "reduce"}
    ada = open_page(link.removeprefix(site.url), 390, 800, **student_options)
    bo = open_page("?dataset=xor", **student_options)
    assert not ada.evaluate("isSecureContext")
    bo.get_by_label("Class code").fill(class_code.lower())
    for page, name in ((ada, NAME), (bo, "小博")):
        page.get_by_label("Name").fill(name)
        get_button(page, "Join").click()
        page.get_by_role("slider", name="Speed").fill("3")  # A low speed limits the CPU load.
        get_button(page, "Play").click()
    expect(bo).to_have_url(re.compile("dataset=xor"))
    expect(teacher.locator(".dashboard header b")).to_have_text([NAME, "小博"])
    expect(teacher.locator(".dashboard canvas")).to_have_count(2)

    get_button(teacher, "Pause all").click()
    expect(bo.locator(".notices")).to_contain_text("Your teacher has paused")
    expect(get_button(ada, "Play")).to_be_visible()
    epoch = ada.locator("#epoch").inner_text()
    expect(teacher.locator(".dashboard a").first).to_contain_text(f"epoch {epoch}")
    with teacher.context.expect_page() as page_event:
        teacher.locator(".dashboard a").first.click()
    expect(page_event.value.locator(".site .student")).to_have_text(f"{NAME}'s network")
    ada.reload()
    expect(ada.locator("#epoch")).to_have_text(epoch)

    get_button(teacher, "Send to all").click()
    teacher.locator(".item-list li", has_text="Moons to try").first.get_by_role("button").click()
    get_button(teacher, "Close").click()
    get_button(bo, "Open").click()
    expect(bo.get_by_label("Name", exact=True)).to_have_value("Moons to try")

    get_button(teacher, "Challenge").click()
    get_button(teacher, "Set the challenge").click()
    get_button(bo, "Open").click()
    get_button(bo, "Enter (5 left)").click()
    expect(teacher.locator(".leaderboard tbody th")).to_have_text(["小博"], timeout=20_000)
    get_button(teacher, "Close").click()

    get_button(teacher, f"More about {NAME}").click()
    get_button(teacher, "Link for a new device").click()
    second_device = open_page(
        teacher.locator("textarea").input_value().removeprefix(site.url),
        site=site,
        expected_errors=["401"],
    )
    second_device.get_by_role("link", name="Go on with my work").click()
    expect(second_device.locator("#epoch")).to_have_text(epoch)
    get_button(teacher, "Remove from the class").click()
    get_button(teacher, "Remove, and delete their work").click()
    expect(second_device.get_by_role("heading", name="Join a class")).to_be_visible()


@pytest.mark.server_only
def test_teacher_on_localhost_enters_the_join_address_once(open_page, tmp_path):
    # Any name but a loopback one means classroom mode; this one still resolves to loopback.
    with ServerProcess(tmp_path, "--host", "127.1", GLASSNET_TEACHER_TOKEN="secret") as server:
        server.api.create_class()
        page = open_page("class#token=secret", site=server)
        for address in ("localhost", "192.168.1.20"):
            expect(page.locator(".qr")).to_have_count(0)
            page.get_by_label("Address of this computer").fill(address)
            get_button(page, "Save").click()
        page.reload()
        expect(page.locator("#join-url")).to_have_text(f"192.168.1.20:{server.port}/class")
        page.close()
