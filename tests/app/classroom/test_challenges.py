"""A challenge scores the student's network on rows that the class cannot access."""

import json
import re

import pytest

from tests.support.api import Network, parse_success
from tests.support.sample_table import build_sample_csv, upload_table

LAYERS = [{"units": 4}, {"units": 1, "activation": "sigmoid"}]


def post_challenge(classroom_server, class_code, **data):
    body = {"title": "Flats", "steps": 10, "data": data}
    return classroom_server.api.post(f"/classes/{class_code}/challenges", json=body)


@pytest.mark.parametrize(
    "entry_inputs", [{"inputs": 6}, {"inputs": 2, "features": ["x1^2", "x2^2"]}]
)
def test_entry_with_other_inputs_is_rejected_and_not_counted(
    classroom_server, class_code, entry_inputs
):
    challenge = parse_success(post_challenge(classroom_server, class_code, dataset="circle"))
    student, path = classroom_server.api.join(class_code, "Ada"), f"/challenges/{challenge['id']}"
    response = student.post(f"{path}/entries", json={"layers": LAYERS, **entry_inputs})
    assert response.json()["detail"][0]["type"] == "entry-inputs"
    entry = {"layers": LAYERS, "inputs": challenge["inputs"], "features": challenge["features"]}
    result = parse_success(student.post(f"{path}/entries", json=entry))
    assert (result["widths"], result["entries"]) == ([2, 4, 1], 1)


def test_challenge_reports_its_target_and_columns(classroom_server, class_code):
    data = {
        "table": upload_table(classroom_server.api)["id"],
        "target": "price",
        "inputs": ["area", "town"],
    }
    challenge = parse_success(post_challenge(classroom_server, class_code, **data))
    reported = [challenge[name] for name in ("target", "columns", "inputs", "classifies")]
    assert reported == ["price", ["area", "town"], 4, False]


@pytest.mark.parametrize("source", ["table", "network", "own upload"])
def test_table_known_to_the_class_is_rejected(classroom_server, class_code, source):
    student = classroom_server.api.join(class_code, "Ada")
    header, *rows = build_sample_csv().splitlines()
    copy = upload_table(
        student if source == "own upload" else classroom_server.api,
        "\r\n".join([header, *rows[:0:-1]]),
    )
    owner = student if source == "own upload" else classroom_server.api
    parse_success(owner.patch(f"/tables/{copy['id']}", json={"missing_values": {"floor": ["1"]}}))
    if source != "own upload":
        id = (
            copy["id"]
            if source == "table"
            else classroom_server.api.create(data={"table": copy["id"]}).id
        )
        parse_success(
            classroom_server.api.post(f"/classes/{class_code}/handouts", json={source: id})
        )
    response = post_challenge(
        classroom_server, class_code, table=upload_table(classroom_server.api)["id"]
    )
    assert response.json()["detail"][0]["type"] == "challenge-table-known"
    other_table = upload_table(
        classroom_server.api, re.sub(r"(?m)^(\d+),", r"\1,1", build_sample_csv())
    )
    assert post_challenge(classroom_server, class_code, table=other_table["id"]).status_code == 201


def test_challenge_table_cannot_be_handed_out(classroom_server, class_code):
    student, table = (
        classroom_server.api.join(class_code, "Ada"),
        upload_table(classroom_server.api)["id"],
    )
    challenge = parse_success(post_challenge(classroom_server, class_code, table=table))
    network = classroom_server.api.create(data={"table": table, "target": "price"})
    for body in ({"table": table}, {"network": network.id}):
        assert (
            classroom_server.api.post(f"/classes/{class_code}/handouts", json=body).status_code
            == 409
        )
    assert student.get("/tables").json() == student.get("/networks").json() == []
    classroom_server.api.delete(f"/challenges/{challenge['id']}")
    parse_success(
        classroom_server.api.post(f"/classes/{class_code}/handouts", json={"table": table})
    )


def test_second_challenge_on_a_table_reveals_no_more_rows(classroom_server, class_code):
    student, table = (
        classroom_server.api.join(class_code, "Ada"),
        upload_table(classroom_server.api)["id"],
    )
    public_rows = []
    for _ in range(2):
        challenge = parse_success(post_challenge(classroom_server, class_code, table=table))
        network = Network(
            student, parse_success(student.post(f"/challenges/{challenge['id']}/network"))["id"]
        )
        public_rows.append(sorted(map(json.dumps, network.get("/export")["data"]["raw"])))
    assert public_rows[0] == public_rows[1]
