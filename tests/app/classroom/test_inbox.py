"""Handouts and challenges reach every student, and can be withdrawn."""

import shutil

import pytest

from tests.support.api import Network, parse_success
from tests.support.coursework import enroll, open_item
from tests.support.database import query_database
from tests.support.in_process import InProcessServer
from tests.support.paths import FIXTURES
from tests.support.sample_table import upload_table


@pytest.fixture
def teacher(classroom_server):
    return classroom_server.api


def hand_out(teacher, class_code, **body):
    parse_success(teacher.post(f"/classes/{class_code}/handouts", json=body))
    return teacher.get(f"/classes/{class_code}/inbox").json()[0]["id"]


def list_inbox(student):
    return [(item["kind"], item["title"]) for item in parse_success(student.get("/inbox"))]


def test_latecomers_reach_every_item_and_the_teacher_sees_who_opened_it(teacher, class_code):
    network = teacher.create(name="Moons", data={"dataset": "moons"})
    handout = hand_out(teacher, class_code, network=network.id)
    table = hand_out(teacher, class_code, table=upload_table(teacher)["id"])
    first_challenge, _ = (
        teacher.post(f"/classes/{class_code}/challenges", json={"title": title}).json()["id"]
        for title in ("First", "Second")
    )
    ada, (bo,) = teacher.join(class_code, "Ada"), enroll(teacher, class_code, "2,Bo")
    for student in (ada, bo):
        assert [kind for kind, _ in list_inbox(student)] == ["challenge"] * 2 + ["handout"] * 2
        copy_id = open_item(student, handout)["network"]
        assert Network(student, copy_id).get_weights() == network.get_weights()
        assert open_item(student, handout)["network"] == copy_id
        assert len(student.get("/networks").json()) == 1
    assert bo.get(f"/tables/{open_item(bo, table)['open_table']}").is_success
    assert open_item(bo, first_challenge) == open_item(bo, first_challenge)
    sent_items = teacher.get(f"/classes/{class_code}/inbox").json()
    assert [item["opened"] for item in sent_items] == [0, 1, 1, 2]
    recipients = teacher.get(f"/classes/{class_code}/inbox/{table}").json()
    assert [(row["name"], row["opened"]) for row in recipients] == [("Ada", False), ("Bo", True)]


def test_handout_is_sent_once_unless_it_has_changed(teacher, class_code):
    ada, network = teacher.join(class_code, "Ada"), teacher.create(name="Moons")
    table = upload_table(teacher)["id"]
    for _ in range(2):
        hand_out(teacher, class_code, network=network.id)
        hand_out(teacher, class_code, table=table)
    assert [len(ada.get(path).json()) for path in ("/inbox", "/networks", "/tables")] == [2, 1, 1]
    network.step()
    hand_out(teacher, class_code, network=network.id)
    assert len(ada.get("/networks").json()) == 2


def test_withdrawal_deletes_only_the_copies_that_nobody_used(teacher, class_code):
    students = ada, bo, cy = enroll(teacher, class_code, "1,Ada\n2,Bo\n3,Cy")
    handout = hand_out(teacher, class_code, network=teacher.create(name="Moons").id)
    open_item(ada, handout)
    Network(bo, bo.get("/networks").json()[0]["id"]).step()
    unused_copy = Network(cy, cy.get("/networks").json()[0]["id"])
    unused_copy.get()
    teacher.delete(f"/classes/{class_code}/inbox/{handout}")
    students.append(teacher.join(class_code, "Di"))
    assert [len(student.get("/networks").json()) for student in students] == [1, 1, 0, 0]
    assert [list_inbox(student) for student in students] == [[]] * 4
    assert (
        cy.get(unused_copy.path).status_code == cy.post(f"/inbox/{handout}/open").status_code == 404
    )
    teacher.post(f"/classes/{class_code}/inbox/{handout}/restore")
    assert Network(cy, open_item(cy, handout)["network"]).get()["name"] == "Moons"


def test_withdrawn_challenge_takes_no_entries(teacher, class_code):
    ada = teacher.join(class_code, "Ada")
    id = teacher.post(f"/classes/{class_code}/challenges", json={"title": "c"}).json()["id"]
    teacher.delete(f"/classes/{class_code}/inbox/{id}")
    assert ada.get(f"/challenges/{id}").status_code == 404
    assert ada.get("/me").json()["challenge"] is None
    assert teacher.get(f"/challenges/{id}").is_success


def test_handout_reaches_students_at_the_total_quota(tmp_path):
    with InProcessServer.in_classroom_mode(tmp_path, total_megabytes=1) as server:
        teacher, class_code = server.api, server.api.create_class()
        network = teacher.create(data={"dataset": "digits"})
        ada = teacher.join(class_code, "Ada")
        teacher.create(data={"dataset": "mnist"})
        assert ada.post("/networks", json={}).status_code == 409
        copy_id = open_item(ada, hand_out(teacher, class_code, network=network.id))["network"]
        assert Network(ada, copy_id).get_weights() == network.get_weights()


def test_wall_does_not_show_a_handout_as_a_student_s_work_after_a_restart(tmp_path):
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        class_code = server.api.create_class()
        ada, _ = enroll(server.api, class_code, "1,Ada\n2,Bo")
        own_id = ada.create().id
        hand_out(server.api, class_code, network=server.api.create().id)
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        assert server.api.with_token(ada.token).get("/me").json()["latest_network"] == own_id
        seats = server.api.get(f"/classes/{class_code}/wall").json()["seats"]
        assert [seat["work"] and seat["work"]["network"] for seat in seats] == [own_id, None]


@pytest.mark.parametrize("format", [1, 2])
def test_stored_handouts_challenges_and_marks_are_migrated(tmp_path, format):
    shutil.copy(FIXTURES / f"stored/format-{format}/glassnet.db", tmp_path)
    ((expected_count,),) = query_database(
        tmp_path,
        """SELECT count(*) FROM (SELECT id FROM challenges UNION SELECT id FROM networks
        WHERE owner LIKE 'handed%' UNION SELECT id FROM tables WHERE owner LIKE 'handed%')""",
    )
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        (classroom,) = server.api.get("/classes").json()
        path = f"/classes/{classroom['code']}"
        token = server.api.post(f"{path}/students/{classroom['students'][0]['id']}/token")
        student = server.api.with_token(token.json()["token"])
        inbox = student.get("/inbox").json()
        assert len(inbox) == expected_count > 0
        assert all(open_item(student, item["id"]) for item in inbox)
        scores = {
            item["kind"]: item["score"]
            for item in student.get("/exercises").json()
            if item["score"] is not None
        }
        assert server.api.get(f"{path}/progress").json()["students"][0]["marks"] == scores
