"""Class lists as they are exported, and the personal links of their students."""

import io

import openpyxl
import pytest

from tests.support.api import parse_success
from tests.support.coursework import assign, enroll, upload_roster
from tests.support.database import query_database
from tests.support.in_process import InProcessServer

EXPECTED = [("00123", "Ada Lovelace"), ("00124", "王伟")]


def build_workbook(*rows):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(file)
    return file.getvalue()


LISTS = {
    "plain": "name,student_id\nAda Lovelace,00123\n王伟,00124\n",
    "canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (17)\n,,,,,Manual Posting\n"
        "    Points Possible,,,,,10\nAda Lovelace,501,00123,al,A,9\n王伟,502,00124,ww,A,\n"
        '"Student, Test",9,,x,A,\n'
    ),
    "moodle": (
        '\ufeff"First name","Last name","ID number","Email address"\r\n'
        "Ada,Lovelace,00123,a@example.org\r\n伟,王,00124,w@example.org\r\n"
    ),
    "registrar-gbk": (
        "点名册,,,\n序号,学号,姓 名,班级\n1,00123,Ada Lovelace,1班\n2,00124,王伟,1班\n"
    ).encode("gbk"),
    "utf-16": "Student No.\tFull Name\r\n00123\tAda Lovelace\r\n00124\t王伟\r\n".encode("utf-16"),
    "semicolons": 'Matrikelnummer;Name;Vorname\n="00123";Lovelace;Ada\n\n\'00124;王;伟\n',
    "name-and-surname": "Student ID,Name,Surname\n00123,Ada,Lovelace\n００１２４,伟,王\nTotal,2,",
    "name-and-first-name": "ID,Name,First name\n00123,Ada Lovelace,Ada\n00124,王,伟",
    "spaced-columns": '学号 姓名 性别\n00123 "Ada Lovelace" 女\n00124 王伟 男',
    "pasted-emails": "00123\tAda Lovelace\tal1@example.org\n00124\t王伟\tw@example.org",
    "pasted-cells": "00123\tAda Lovelace\n00124\t王伟",
    "pasted-text": "Ada Lovelace 00123\n王伟   00124\n",
    "xlsx": build_workbook(["Course"], [], ["ID", "Name"], *EXPECTED),
}


def list_entries(response):
    return [
        (student["student_id"], student["name"]) for student in parse_success(response)["students"]
    ]


@pytest.fixture
def teacher(classroom_server):
    return classroom_server.api


@pytest.mark.parametrize("name", LISTS)
def test_list_is_read_with_its_ids_as_text(teacher, class_code, name):
    response = upload_roster(teacher, class_code, LISTS[name], headers={"Accept-Language": "zh"})
    assert response.status_code == 201
    assert list_entries(response) == EXPECTED


def test_numeric_cells_of_a_workbook_keep_their_digits(teacher, class_code):
    content = build_workbook(["学号", "姓名"], [202701080001, "王伟"])
    assert list_entries(upload_roster(teacher, class_code, content)) == [("202701080001", "王伟")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "id,name\n1,Ada\n,Bo\n\n1,Cy\n2,\n2.02E+11,Di",
            "Row 3 (“Bo”) has no id. Row 5 has the same id as row 2: “1”. "
            "Row 6 (“2”) has no name. Row 7 has the id “2.02E+11”",
        ),
        ("who,number\nAda,1", "The first row is: who, number."),
        ("1,00123,Ada", "not clear which columns"),
        ("001 Lee, Ann\n002 Wu, Bo", "not clear which columns"),
        ("001\t王伟\t男", "not clear which columns"),
        ("学号,姓名,学号,姓名\n1,甲,2,乙", "two columns headed “学号”"),
        ("Student,ID,SIS User ID\nAda,501,", "“SIS User ID” is empty"),
        ("id,name\nab1,Ada\nAB1,Ada", "Row 3 has the same id as row 2"),
        ("id,name\n", "no students"),
        (b"%PDF-1.7", "not a table"),
        ("id,name\n" + "".join(f"{n},a\n" for n in range(1001)), "the limit is 1,000"),
    ],
    ids=[
        "rows",
        "headings",
        "columns",
        "comma",
        "extra",
        "blocks",
        "no-ids",
        "case",
        "empty",
        "pdf",
        "size",
    ],
)
def test_invalid_list_names_the_cause_and_changes_nothing(teacher, class_code, content, expected):
    response = upload_roster(teacher, class_code, content)
    assert response.status_code == 422
    assert expected in response.json()["detail"][0]["msg"]
    assert teacher.get(f"/classes/{class_code}").json()["students"] == []


def test_second_upload_loses_and_duplicates_nobody(teacher, class_code):
    teacher.patch(f"/classes/{class_code}", json={"capacity": 4})
    ada, _, cy = enroll(teacher, class_code, "id,name\n001,Ada\n002,Bo\n003,Cy")
    network, di = ada.create(), teacher.join(class_code, "di")
    # Bo's id has lost its zeros in a spreadsheet, and two new students have one name.
    content = "id,name\n001,Ada King\n2,Bo\n004,Di\n005,王伟\n006,王伟"
    update = parse_success(upload_roster(teacher, class_code, content))
    assert (update["added"], update["linked"]) == (2, ["di"])
    assert [student["name"] for student in update["absent"]] == ["Cy"]
    assert update["students"][0]["token"] == ada.token
    assert list_entries(teacher.get(f"/classes/{class_code}")) == [
        *[("001", "Ada King"), ("002", "Bo"), ("003", "Cy")],
        *[("004", "Di"), ("005", "王伟"), ("006", "王伟")],
    ]
    assert network.get()["step"] == 0
    assert [client.get("/me").json()["name"] for client in (cy, di)] == ["Cy", "Di"]
    assert parse_success(upload_roster(teacher, class_code, content))["added"] == 0


def test_list_whose_names_have_shifted_does_not_swap_work(teacher, class_code):
    ann, _ = enroll(teacher, class_code, "1,Ann\n2,Bo")
    ann.create()
    response = upload_roster(teacher, class_code, "1,Aaron\n2,Ann\n3,Bo")
    assert "Row 1 gives the id “1” to Aaron" in response.json()["detail"][0]["msg"]
    assert parse_success(upload_roster(teacher, class_code, "1,Anna"))["renamed"] == ["Ann → Anna"]
    path = f"/classes/{class_code}/students/{ann.id}"
    assert teacher.patch(path, json={"student_id": "2"}).status_code == 409
    teacher.patch(path, json={"student_id": "01"})
    assert ann.get("/me").json()["name"] == "Anna"


def test_student_who_joined_by_nickname_takes_over_an_unused_entry(teacher, class_code):
    ada, bo = enroll(teacher, class_code, "id,name\n1,Ada Lovelace\n2,Bo")
    bo.create()
    teacher.post(f"/classes/{class_code}/handouts", json={"network": teacher.create().id})
    id = assign(teacher, class_code, lesson="neuron", max_attempts=1)
    teacher.put(
        f"/classes/{class_code}/assignments/{id}/extensions/{ada.id}", json={"max_attempts": 4}
    )
    countess = teacher.join(class_code, "countess")
    network = countess.create()
    path = f"/classes/{class_code}/students/{countess.get('/me').json()['student_id']}"
    assert teacher.patch(path, json={"student_id": "2"}).status_code == 409
    parse_success(teacher.patch(path, json={"student_id": "1"}))
    assert list_entries(teacher.get(f"/classes/{class_code}")) == [
        ("2", "Bo"),
        ("1", "Ada Lovelace"),
    ]
    assert ada.get(network.path).is_success
    assert ada.get("/inbox").json()[0]["max_attempts"] == 4


def test_personal_link_lasts_until_its_student_is_signed_out(tmp_path):
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        class_code = server.api.create_class()
        ada, bo = enroll(server.api, class_code, "id,name\n1,Ada\n2,Bo")
        for _ in range(6):
            server.api.post(f"/classes/{class_code}/students/{ada.id}/token")
        server.api.delete(f"/classes/{class_code}/students/{bo.id}/tokens")
        assert bo.get("/me").status_code == 401
    assert ada.token not in str(query_database(tmp_path, "SELECT * FROM students, tokens"))
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        new_token = server.api.get(f"/classes/{class_code}/roster").json()["students"][1]["token"]
        statuses = [
            server.api.with_token(token).get("/me").status_code
            for token in (ada.token, bo.token, new_token)
        ]
        assert statuses == [200, 401, 200]
        server.api.delete(f"/classes/{class_code}/students/{ada.id}")
        enroll(server.api, class_code, "id,name\n1,Ada")
        assert server.api.with_token(ada.token).get("/me").status_code == 401
