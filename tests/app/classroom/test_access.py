"""Calls every route anonymously, as another student, as the owner and as the teacher."""

import json
import re
import sqlite3

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.api import parse_success
from tests.support.routes import ACCESS_RULES, ValidRequest, list_operations
from tests.support.sample_table import upload_table

OPERATIONS = list_operations()
ALLOWED = None
# The status for an anonymous client, a student of another class, the owner and the teacher.
STATUSES_BY_RULE = {
    "anyone": (ALLOWED, ALLOWED, ALLOWED, ALLOWED),
    "authenticated": (401, ALLOWED, ALLOWED, ALLOWED),
    "reader": (401, 404, ALLOWED, ALLOWED),
    "class member": (401, 404, ALLOWED, 403),
    "network owner": (401, 404, ALLOWED, 403),
    "owner": (401, 404, ALLOWED, 404),
    "teacher": (401, 403, 403, ALLOWED),
}


@pytest.fixture(scope="module")
def other_student(classroom_server):
    return classroom_server.api.join(classroom_server.api.create_class(), "Eve")


def test_every_route_has_an_access_rule():
    assert OPERATIONS.keys() == ACCESS_RULES.keys()


@pytest.mark.parametrize("route", ACCESS_RULES)
def test_access_rule_is_enforced(classroom_server, other_student, route):
    teacher = classroom_server.api
    request = ValidRequest(teacher, route)
    success_status = int(min(OPERATIONS[route]["responses"]))
    clients = teacher.with_token(None), other_student, request.student, teacher
    cases = zip(STATUSES_BY_RULE[ACCESS_RULES[route]], clients, strict=True)
    # Rejected clients go first, since a DELETE succeeds only once.
    for status, client in sorted(cases, key=lambda case: case[0] is ALLOWED):
        response = request.send(client)
        assert response.status_code == (status or success_status), response.text


def test_ids_in_request_bodies_are_authorized(classroom_server, other_student, class_code):
    owner = classroom_server.api.join(class_code, "Ada")
    table, network = upload_table(owner)["id"], owner.create().id
    assert other_student.post("/networks", json={"data": {"table": table}}).status_code == 404
    assert (
        other_student.patch(
            other_student.create().path, json={"data": {"table": table}}
        ).status_code
        == 404
    )
    body = {"expression": "x", "network": network}
    assert other_student.post("/approximations", json=body).status_code == 404
    assert network not in [item["id"] for item in other_student.get("/networks").json()]


def test_socket_enforces_the_access_rule(classroom_server, other_student, class_code):
    owner = classroom_server.api.join(class_code, "Ada")
    network, own_network = owner.create().id, other_student.create().id

    def receive_first_message(token, **watch):
        with classroom_server.open_socket(token) as socket:
            socket.send(json.dumps({"type": "watch", **watch}))
            return msgpack.unpackb(socket.recv(10))

    assert receive_first_message(owner.token, network=network)["type"] == "frame"
    assert receive_first_message(classroom_server.token, network=network)["student"] == "Ada"
    assert receive_first_message(other_student.token, network=network)["type"] == "not_found"
    assert "other" not in receive_first_message(
        other_student.token, network=own_network, compare=network
    )
    for token in (None, "wrong"):
        with pytest.raises(ConnectionClosed, match="1008"):
            receive_first_message(token, network=network)


def test_large_anonymous_body_is_rejected_with_401(classroom_server):
    assert (
        classroom_server.api.with_token(None).post("/networks", content=bytes(200_000)).status_code
        == 401
    )


def test_student_tokens_are_stored_hashed(classroom_server, class_code):
    token = classroom_server.api.join(class_code, "Ada").token
    assert re.fullmatch(r"[\w-]{32}", token)
    database = sqlite3.connect(classroom_server.data_directory / "glassnet.db")
    stored = database.serialize()
    database.close()
    assert class_code.encode() in stored
    assert token.encode() not in stored
    assert parse_success(classroom_server.api.with_token(token).get("/me"))["name"] == "Ada"
