"""A rejected request changes nothing, on any route and at any point of failure."""

import itertools

import pytest

from tests.support.api import parse_success
from tests.support.database import connect_database
from tests.support.faults import inject_fault
from tests.support.in_process import InProcessServer
from tests.support.polling import wait_until
from tests.support.routes import ACCESS_RULES, ValidRequest

STATUS_BY_FAULT = {"quota": 409, "job": 429, "write": 507}
READ_ONLY_SUFFIXES = (
    "trace microscope predict gradients derivatives approximations networks/{id}/check"
)
WRITING_ROUTES = [
    route
    for route in ACCESS_RULES
    if not route.startswith("GET") and not route.endswith(tuple(READ_ONLY_SUFFIXES.split()))
]


@pytest.fixture
def isolated_server(tmp_path):
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        yield server


def clear_expected_errors(caplog):
    assert set(caplog.messages) <= {"The database failed: database or disk is full"}
    caplog.clear()


def read_state(server, student, class_code):
    with connect_database(server.data_directory) as database:
        database_hash = hash(tuple(database.iterdump()))
    paths = ["/me", "/tables", "/sweeps", "/shares", "/exercises", "/lessons"]
    for item in parse_success(student.get("/networks")):
        paths += [f"/networks/{item['id']}{part}" for part in ("", "/weights", "/history")]
    responses = {path: parse_success(student.get(path)) for path in paths}
    return database_hash, responses, parse_success(server.api.get(f"/classes/{class_code}"))


@pytest.mark.slow
@pytest.mark.parametrize("route", WRITING_ROUTES)
def test_rejected_request_changes_no_state(isolated_server, route, caplog):
    affects_training = route.split()[1].startswith(("/networks/", "/lessons/", "/classes/"))
    for is_playing, (fault, status) in itertools.product(
        {False, affects_training}, STATUS_BY_FAULT.items()
    ):
        request = ValidRequest(isolated_server.api, route, is_playing)
        student, class_code = request.student, request.class_code
        expected_state = read_state(isolated_server, student, class_code)
        for skipped_count in itertools.count():
            with inject_fault(isolated_server, fault, skipped_count):
                response = request.send()
            if response.is_success:
                break
            assert (response.status_code, skipped_count < 20) == (status, True), response.text
            assert read_state(isolated_server, student, class_code) == expected_state, (
                fault,
                skipped_count,
                is_playing,
            )
        isolated_server.api.delete(f"/classes/{class_code}")
    clear_expected_errors(caplog)


def test_health_reports_a_write_failure_until_recovery(tmp_path, caplog):
    with InProcessServer(tmp_path) as server:
        network = server.api.create()
        with inject_fault(server, "write"):
            assert server.api.post(f"{network.path}/step").status_code == 507
            assert server.api.get("/health").status_code == 503
        wait_until(lambda: server.api.get("/health").is_success)
        assert network.step()["step"] == 1
    clear_expected_errors(caplog)
