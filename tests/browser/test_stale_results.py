"""No view shows a result that was computed for other input."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.page import get_button, get_open_network
from tests.support.polling import wait_until
from tests.support.sample_table import upload_table


def enter_text(field, text):
    field.fill(text)
    field.press("Enter")


def test_number_field_parses_common_formats(open_page):
    page = open_page("gradients?f=x&at=x:7")
    field = page.get_by_label("x", exact=True)
    for text, expected in [
        *[("1/2", "0.5"), ("–2", "−2"), ("0,5", "0.5"), ("45%", "0.45"), ("２½", "2.5")],
        *[("pi/2", "1.570796326795"), ("1,234.5", "1234.5"), ("-2^2", "−4"), ("3×10⁻²", "0.03")],
    ]:
        enter_text(field, text)
        expect(page.locator("#value")).to_have_text(expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [("abc", "not a number"), ("1/0", "not a number"), ("1,234", "two ways"), ("1e99", "at most")],
)
def test_invalid_text_keeps_its_error_until_escape(open_page, text, message):
    page = open_page("gradients?f=x&at=x:7")
    field = page.get_by_role("textbox", name="x", exact=True)
    enter_text(field, text)
    field.blur()
    expect(page.get_by_role("alert")).to_contain_text(message)
    expect(field).to_have_value(text)
    expect(page.locator("#value")).to_have_count(0)
    field.press("Escape")
    field.blur()
    expect(field).to_have_value("7")
    expect(page.locator("#value")).to_have_text("7")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_gradients_lab_clears_the_result_of_an_invalid_formula(open_page):
    page = open_page("gradients", expected_errors=["422"])
    formula = page.get_by_role("textbox", name="Formula")
    for text, field_count in [("si", 2), ("sin(", 0), ("sin(t)", 1), ("ln(t - u)", 2), ("", 0)]:
        formula.fill(text)
        expect(page.locator(".point input")).to_have_count(field_count)
        expect(page.locator("#value")).to_have_count(int(text in ("si", "sin(t)")))


@pytest.mark.server_only
def test_gradients_lab_retries_a_failed_request(open_page):
    page = open_page("gradients", expected_errors=["ERR_FAILED"])
    formula = page.get_by_role("textbox", name="Formula")
    page.route("**/derivatives", lambda route: route.abort())
    formula.fill("2 + 3")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/derivatives")
    expect(page.locator("#value")).to_have_text("5")


def test_approximation_lab_evaluates_only_the_current_sum(open_page):
    page = open_page("approximation?f=½ sinh x&m=100", expected_errors=["422"])
    expect(page.locator(".formula-preview annotation")).to_contain_text("sinh")
    expect(page.locator(".result-message")).to_contain_text("within the band")
    formula = page.get_by_role("textbox", name="Formula")
    for text in ("floor(x)", ""):
        formula.fill(text)
        expect(page.locator(".result-message, #sum")).to_have_count(0)
        formula.fill("x")
        expect(page.locator(".result-message")).to_contain_text("within the band")
    get_button(page, "Train").click()
    expect(page.locator(".result-message")).to_have_text("Not trained yet")


def test_prediction_form_parses_cells_as_the_api_does(open_page, api):
    rows = (
        f"{40 + index}%;{index % 7},107;{'fail' if index < 20 else 'pass'}" for index in range(60)
    )
    table = upload_table(api, "\n".join(["attendance;hours;result", *rows]))
    network = api.create(data={"table": table["id"]})
    network.step(epochs=60)
    page = open_page(f"?network={network.id}", expected_errors=["422"])
    get_button(page, "Try").click()
    attendance, hours = (page.get_by_role("textbox", name=name) for name in ("attendance", "hours"))
    enter_text(hours, "1,107")
    for text, label in [("95%", "pass"), ("45%", "fail"), ("9/10", "pass")]:
        attendance.fill(text)
        expect(page.locator("#prediction-output")).to_have_count(0)
        attendance.press("Enter")
        expect(page.locator("#prediction-output")).to_have_text(label)
    expect(attendance).to_have_value("90%")
    expect(hours).to_have_value("1,107")
    enter_text(attendance, "often")
    expect(page.get_by_role("alert")).to_contain_text("not “often”")
    expect(page.locator("#prediction-output")).to_have_count(0)


def test_editing_invalidates_the_checker_result(open_page):
    page = open_page("?example=mazur&stage=z-1")
    get_button(page, "Check my numbers").click()
    field, result = page.get_by_label("Layer 1 z 1,1"), page.locator(".result-message")
    enter_text(field, "0,3775")
    expect(result).to_contain_text("is right")
    field.fill("9")
    expect(result).to_contain_text("have changed")
    field.press("Escape")  # Cancels the edit, and leaves the dialog open.
    expect(result).to_contain_text("is right")
    page.get_by_label("Rounding").select_option("6")
    expect(result).to_contain_text("have changed")


def test_exercise_states_its_precision_and_rejects_invalid_text(
    create_user,
):
    user = create_user()
    exercise = user.api.post("/exercises", json={"kind": "forward"}).json()
    page = user.open_page(f"lessons?exercise={exercise['id']}")
    expect(page.locator(".problem-statement")).to_contain_text("2 decimal places")
    page.get_by_label("The loss").fill("2.5.3")
    get_button(page, "Hand in").click()
    expect(page.locator(".error-message")).to_contain_text("does not hold a number")
    assert user.api.get(f"/exercises/{exercise['id']}").json()["marks"] is None


def test_sweep_results_are_shown_only_for_matching_settings(
    create_user,
):
    # A new user, since the dialog lists its owner's stored sweeps.
    user = create_user()
    page = user.open_page()
    get_button(page, "Sweep").click()
    page.get_by_label("Epochs").select_option("10")
    page.locator(".sweep-form .primary").click()
    # A running sweep is shown beside any network.
    expect(page.locator(".sweep-form")).to_contain_text("Done.")
    expect(page.locator(".sweep-grid")).to_be_visible()
    get_button(page, "Close").click()
    get_button(page, "Add a hidden layer").click()
    expect(page.locator(".depth")).to_contain_text("3")
    get_button(page, "Sweep").click()
    expect(page.get_by_label("Stored sweeps")).to_be_visible()
    expect(page.locator(".sweep-grid")).to_have_count(0)
    page.get_by_label("Stored sweeps").select_option(index=1)
    expect(page.locator("dialog")).to_contain_text("another network")
    expect(page.locator(".sweep-grid")).to_be_visible()
    page.get_by_label("Epochs").select_option("30")
    expect(page.locator(".sweep-grid")).to_have_count(0)


@pytest.mark.server_only
def test_notifications_clear_with_their_cause(open_page, api):
    page = open_page(expected_errors=["ERR_FAILED"])
    notifications, target = page.locator(".notices"), page.get_by_label("Pause at a loss of")
    get_button(page, "More").click()
    enter_text(target, "0.3")
    get_button(page, "Play").click()
    expect(notifications).to_contain_text("reached your target")
    get_button(page, "More").click()
    enter_text(target, "0.0001")
    expect(notifications).not_to_contain_text("reached your target")

    page.route("**/api/**", lambda route: route.abort())
    get_button(page, "Step").click()
    expect(notifications).to_contain_text("cannot be reached")
    page.unroute("**/api/**")
    expect(notifications).not_to_contain_text("cannot be reached")


def test_loss_follows_the_output_activation_with_a_notification(open_page, api):
    page = open_page()
    output = page.locator(".layer-controls select").last
    for activation, loss in [("tanh", "squared"), ("sigmoid", "cross_entropy")]:
        output.select_option(activation)
        expect(page.locator(".notices")).to_contain_text(re.compile(loss[:5], re.IGNORECASE))
        assert get_open_network(page, api).get()["loss"] == loss


def test_json_that_is_not_an_export_is_rejected(open_page):
    page = open_page(expected_errors=["422"])
    get_button(page, "My networks").click()
    file = {"name": "x.json", "mimeType": "application/json", "buffer": b'{"name": "x"}'}
    page.locator("dialog input[type=file]").set_input_files(file)
    expect(page.locator(".notices")).to_contain_text("not a JSON export")
    assert "network=" not in page.url


def test_remedy_is_applied_with_one_click(open_page, api):
    network = api.create(training={"learning_rate": 1e-6})
    network.step(epochs=20)
    page = open_page(f"?network={network.id}")
    get_button(page, "Not learning").click()
    get_button(page, "Apply").click()
    wait_until(lambda: network.get()["training"]["learning_rate"] == 0.1)
    assert network.get()["step"] == 0


def test_table_note_can_be_reverted_and_a_sibling_target_is_excluded(open_page, api):
    rows = (f"{index}.5,{['NA', 'EU'][index % 2]},{index}.1,{index}.2" for index in range(12))
    file = {"name": "t.csv", "mimeType": "text/csv"}
    page = open_page()
    get_button(page, "Real").click()
    get_button(page, "Your own table").click()
    content = "\n".join(["a,zone,Y1,Y2", *rows]).encode()
    page.locator("dialog input[type=file]").set_input_files(file | {"buffer": content})
    get_button(page, "Keep as labels").click()
    expect(page.locator(".preview tbody td").nth(1)).to_have_text("NA")
    page.get_by_role("combobox", name="Predict").select_option("Y2")
    get_button(page, "Build a network").click()
    assert get_open_network(page, api).get()["data"]["table"]["inputs"] == ["a", "zone"]


@pytest.mark.parametrize(
    ("class_count", "selector"), [(14, ".confusion"), (40, ".frequent-errors")]
)
def test_many_classes_keep_their_labels(open_page, api, class_count, selector):
    rows = (
        f"{index % 7},{index % 5},{index % 3},crop {index % class_count}" for index in range(400)
    )
    network = api.create(data={"table": upload_table(api, "\n".join(["a,b,c,crop", *rows]))["id"]})
    expect(open_page(f"?network={network.id}").locator(selector)).to_contain_text("crop 13")


def test_challenge_uses_the_chosen_target_and_requires_its_inputs(
    open_page, classroom_server, class_code
):
    upload_table(classroom_server.api, name=f"{class_code}.csv")
    student = classroom_server.api.join(class_code, "Ada")
    teacher = open_page(f"class#token={classroom_server.token}", site=classroom_server)
    get_button(teacher, "Challenge").click()
    teacher.get_by_role("combobox", name="Data").select_option(label=f"{class_code}.csv")
    teacher.get_by_label("Column to predict").select_option("price")
    teacher.get_by_label("Training steps").fill("20")
    get_button(teacher, "Set the challenge").click()
    expect(teacher.locator("dialog")).to_contain_text(
        "Predict “price” from: area, town, floor, sold"
    )

    page = open_page(f"#token={student.token}", site=classroom_server)
    get_button(page, "Challenge").click()
    expect(get_button(page, "Enter (5 left)")).to_be_disabled()
    get_button(page, "Practise on its data").click()
    get_button(page, "Challenge").click()
    expect(page.locator("dialog")).to_contain_text("7-8-1")
    get_button(page, "Enter (5 left)").click()
    expect(page.locator(".leaderboard")).to_contain_text("7-8-1")
