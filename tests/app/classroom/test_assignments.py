"""Due times, attempts, extensions and the gradebook."""

from datetime import UTC, datetime, timedelta, timezone

import numpy as np
import pytest

from tests.support.api import Network, parse_success
from tests.support.coursework import (
    assign,
    enroll,
    format_time_from_now,
    open_item,
    read_gradebook,
    read_query,
    submit_exercise,
)

ENTRY = {"layers": [{"units": 4}, {"units": 1, "activation": "sigmoid"}], "seed": 4}
LESSON = """
en: {title: Sums}
steps:
""" + "".join(
    f"""
  - id: s{answer}
    goal: {{answer: {answer}}}
    right: 1
    en: {{title: Step {answer}, text: t, question: q, options: [a, b], task: t, because: b}}
"""
    for answer in (1, 2, 3)
)


@pytest.fixture
def teacher(classroom_server):
    return classroom_server.api


@pytest.fixture
def students(teacher, class_code):
    return enroll(teacher, class_code, "id,name\n00123,王伟\n00124,=1+1")


@pytest.fixture
def lesson(classroom_server):
    path = classroom_server.data_directory / "lessons/sums.yaml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(LESSON)
    yield "sums"
    path.unlink()


def complete_steps(student, *numbers):
    for number in numbers:
        parse_success(student.post(f"/lessons/sums/steps/s{number}/open"))
        assert student.post(f"/lessons/sums/steps/s{number}/check", json={"answer": number}).json()[
            "met"
        ]


def get_status(student):
    return parse_success(student.get("/inbox"))[0]


def open_submission(teacher, student):
    id = get_status(student)["submissions"][-1]["id"]
    return [
        read_query(link["address"])
        for link in parse_success(teacher.post(f"/submissions/{id}/open"))
    ]


def test_attempts_are_limited_and_the_best_is_the_mark(teacher, class_code, students):
    (ada, bo), id = students, assign(teacher, class_code, exercise="forward", max_attempts=2)
    assert open_item(ada, id) == open_item(ada, id, afresh=True) != open_item(bo, id)
    practice = ada.post("/exercises", json={"kind": "forward"}).json()
    assert practice["id"] != open_item(ada, id)["exercise"]
    ada.post(f"/exercises/{practice['id']}/answers", json={"answers": []})
    best, last = submit_exercise(ada, id, 2), submit_exercise(ada, id, 1)
    assert get_status(ada)["mark"] == best["score"] == 2 / len(best["marks"])
    refusal = ada.post(f"/inbox/{id}/open", json={"afresh": True})
    assert (refusal.status_code, "all 2 of your attempts" in refusal.text) == (409, True)
    assert open_item(ada, id)["exercise"] == last["id"]

    network_link, sheet_link = open_submission(teacher, ada)
    assert Network(teacher, network_link["network"]).get_weights() == last["problem"]["weights"]
    assert sheet_link == {"exercise": last["id"]}

    teacher.put(
        f"/classes/{class_code}/assignments/{id}/extensions/{ada.id}", json={"max_attempts": 3}
    )
    submit_exercise(ada, id)
    assert [get_status(student)["max_attempts"] for student in students] == [3, 2]


@pytest.mark.parametrize(("hours", "offset"), [(-1, 14), (1, -12)])
def test_lateness_depends_on_the_instant_and_not_the_wall_time(
    teacher, class_code, students, hours, offset
):
    due_at = (datetime.now(UTC) + timedelta(hours=hours)).astimezone(
        timezone(timedelta(hours=offset))
    )
    id = assign(teacher, class_code, exercise="forward", due_at=due_at.isoformat())
    submit_exercise(students[0], id)
    status = get_status(students[0])
    assert status["due_at"] == due_at.isoformat()
    assert (
        status["overdue"]
        is status["submissions"][0]["late"]
        is (status["mark"] is None)
        is (hours < 0)
    )
    recipient = teacher.get(f"/classes/{class_code}/inbox/{id}").json()[0]
    assert all(
        recipient[name] == status[name] for name in ("submissions", "mark", "overdue", "due_at")
    )


def test_extension_applies_to_one_student_and_to_their_earlier_submission(
    teacher, class_code, students
):
    id = assign(teacher, class_code, exercise="forward", due_at=format_time_from_now(days=-1))
    path = f"/classes/{class_code}/assignments/{id}"
    extension_path = f"{path}/extensions/{students[0].id}"
    for student in students:
        submit_exercise(student, id)

    def list_marked():
        return [get_status(student)["mark"] is not None for student in students]

    assert (
        teacher.put(extension_path, json={"due_at": format_time_from_now(days=-2)}).status_code
        == 422
    )
    teacher.put(extension_path, json={"due_at": format_time_from_now(days=1)})
    assert list_marked() == [True, False]
    teacher.put(extension_path, json={})
    assert list_marked() == [False, False]
    assert teacher.patch(path, json={"due_at": None}).json()["title"] == "Week 1"
    assert list_marked() == [True, True]


def test_lesson_is_handed_in_in_part_or_on_completion(teacher, class_code, students, lesson):
    ada, bo = students
    complete_steps(bo, 1, 2, 3)
    id = assign(teacher, class_code, lesson=lesson, max_attempts=2)
    assert get_status(bo)["mark"] == 1
    assert ada.post(f"/inbox/{id}/submit").status_code == 409
    complete_steps(ada, 1)
    assert open_item(ada, id)["part"] == "s2"
    assert [ada.post(f"/inbox/{id}/submit").status_code for _ in range(2)] == [204, 204]
    (link,) = open_submission(teacher, ada)
    assert Network(teacher, link["network"]).get()["name"] == "Step 1"
    complete_steps(ada, 2, 3, 3)
    assert [submission["score"] for submission in get_status(ada)["submissions"]] == [1 / 3, 1]


def test_challenge_entries_are_submissions_that_the_teacher_can_replay(
    teacher, class_code, students
):
    ada, rules = students[0], {"title": "c", "steps": 60, "max_entries": 1}
    challenge = teacher.post(f"/classes/{class_code}/challenges", json=rules).json()["id"]
    results = [ada.post(f"/challenges/{challenge}/entries", json=ENTRY | {"seed": 1}).json()]
    assign(teacher, class_code, challenge=challenge, max_attempts=2)
    results.append(parse_success(ada.post(f"/challenges/{challenge}/entries", json=ENTRY)))
    assert ada.post(f"/challenges/{challenge}/entries", json=ENTRY).status_code == 409
    (status,) = ada.get("/inbox").json()
    assert [item["score"] for item in status["submissions"]] == [
        item["accuracy"] for item in results
    ]

    practice = Network(ada, open_item(ada, status["id"])["network"])
    practice.patch(**ENTRY)
    practice.step(steps=60)
    assert (
        Network(teacher, open_submission(teacher, ada)[0]["network"]).get_weights()
        == practice.get_weights()
    )
    assert teacher.delete(f"/challenges/{challenge}").status_code == 409
    item_path = f"/classes/{class_code}/inbox/{status['id']}"
    teacher.delete(item_path)
    assert (ada.get("/inbox").json(), ada.get(f"/challenges/{challenge}").status_code) == ([], 404)
    assert teacher.delete(f"/challenges/{challenge}").status_code == 204
    teacher.post(f"{item_path}/restore")
    assert get_status(ada)["mark"] == status["mark"]


def test_open_sheet_is_refused_once_the_terms_exclude_it(teacher, class_code, students):
    ada, id = students[0], assign(teacher, class_code, exercise="forward")
    submit_exercise(ada, id)
    path = f"/exercises/{open_item(ada, id, afresh=True)['exercise']}/answers"
    teacher.patch(f"/classes/{class_code}/assignments/{id}", json={"max_attempts": 1})
    assert ada.post(path, json={"answers": []}).status_code == 409
    teacher.delete(f"/classes/{class_code}/inbox/{id}")
    assert "withdrawn" in ada.post(path, json={"answers": []}).text


def test_regression_entry_scores_the_variance_that_it_explains(teacher, class_code, students):
    ada, rules = students[0], {"title": "c", "steps": 500, "data": {"dataset": "hills"}}
    challenge = teacher.post(f"/classes/{class_code}/challenges", json=rules).json()["id"]
    id = assign(teacher, class_code, challenge=challenge)
    entry = {
        "layers": [{"units": 8}, {"units": 1, "activation": "linear"}],
        "training": {"optimizer": "adam"},
    }
    error = parse_success(ada.post(f"/challenges/{challenge}/entries", json=entry))["error"]
    # The public points have the distribution of the hidden ones.
    variance = np.var(Network(ada, open_item(ada, id)["network"]).get("/data")["train"]["y"])
    assert 0.3 < get_status(ada)["mark"] == pytest.approx(1 - error / variance, abs=0.1)


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"lesson": "nothing"}, "lesson"),
        ({"challenge": "nothing"}, "challenge"),
        ({"lesson": "neuron", "exercise": "forward"}, "body"),
        ({"lesson": "neuron", "due_at": "2030-01-01T10:00"}, "due_at"),
        ({"lesson": "neuron", "due_at": "0001-01-01T00:00+14:00"}, "due_at"),
        ({"lesson": "neuron", "max_attempts": 0}, "max_attempts"),
    ],
)
def test_invalid_assignment_names_the_field(teacher, class_code, body, field):
    response = teacher.post(f"/classes/{class_code}/assignments", json={"title": "a", **body})
    assert (response.status_code, response.json()["detail"][0]["loc"][-1]) == (422, field)


def test_gradebook_formats(teacher, class_code, students, lesson):
    (ada, bo), guest = students, teacher.join(class_code, "Guest")
    first = assign(teacher, class_code, "Sums (1)", lesson=lesson)
    assign(teacher, class_code, "-Late", lesson=lesson, due_at=format_time_from_now(days=-1))
    withdrawn = assign(teacher, class_code, "Withdrawn", lesson=lesson)
    body = {"title": "Withdrawn", "lesson": lesson}
    assert teacher.post(f"/classes/{class_code}/assignments", json=body).status_code == 409
    teacher.delete(f"/classes/{class_code}/inbox/{withdrawn}")
    complete_steps(ada, 1, 2, 3)
    for student in (bo, guest):
        complete_steps(student, 1, 2)
        student.post(f"/inbox/{first}/submit")

    assert read_gradebook(teacher, class_code) == [
        ["Student ID", "Name", "Sums (1)", "'-Late", "'-Late (late)"],
        ["00123", "王伟", "100", "", "100"],
        ["00124", "'=1+1", "66.67", "", ""],
        ["", "Guest", "66.67", "", ""],
    ]
    assert read_gradebook(teacher, class_code, "moodle") == [
        ["ID number", "Full name", "Sums (1)", "'-Late"],
        ["00123", "王伟", "100", ""],
        ["00124", "'=1+1", "66.67", ""],
    ]
    assert read_gradebook(teacher, class_code, "canvas") == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Sums [1]", "'-Late"],
        ["Points Possible", "", "", "", "", "100", "100"],
        ["王伟", "", "00123", "", "", "100", ""],
        ["'=1+1", "", "00124", "", "", "66.67", ""],
    ]
