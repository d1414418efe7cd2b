"""A request over a quota gets a specific message, and deletes nothing."""

from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from app import limits
from tests.support.in_process import InProcessServer
from tests.support.sample_table import build_sample_csv, upload_table


@pytest.fixture(scope="module")
def low_quota_server(tmp_path_factory):
    quotas = {"student_networks": 5, "student_tables": 1, "student_megabytes": 1, "total_tables": 2}
    with InProcessServer.in_classroom_mode(tmp_path_factory.mktemp("quotas"), **quotas) as server:
        yield server


@pytest.fixture
def student(low_quota_server):
    return low_quota_server.api.join(low_quota_server.api.create_class(), "Ada")


def get_conflict_detail(response):
    assert response.status_code == 409
    return response.json()["detail"]


def test_network_count_and_playback_quotas_are_enforced(student):
    networks = [student.create() for _ in range(5)]
    draft = student.post("/networks?draft=true").json()["id"]
    for path in ("/networks", f"{networks[0].path}/fork", f"/networks/{draft}/step"):
        assert "You have 5 networks" in get_conflict_detail(student.post(path))
    assert networks[0].step(epochs=2)["epoch"] == 2
    networks[0].post("/rewind", step=1)
    assert "You have 5 networks" in get_conflict_detail(student.post(f"{networks[0].path}/play"))
    assert networks[0].get()["last_step"] == 50
    for network in networks[1:]:
        network.post("/play")
    student.delete(networks[0].path)
    assert "4 networks playing" in get_conflict_detail(
        student.post(f"{student.create().path}/play")
    )
    for network in networks[1:]:
        network.post("/pause")


def test_parameter_and_storage_quotas_are_enforced(low_quota_server, student):
    large_spec = {"layers": [{"units": 600}, {"units": 600}, {"units": 1}]}
    network = student.create()
    assert "may have 250,000" in get_conflict_detail(student.post("/networks", json=large_spec))
    assert "may have 250,000" in get_conflict_detail(student.patch(network.path, json=large_spec))
    assert "past your 1 MB" in get_conflict_detail(
        student.patch(network.path, json={"data": {"dataset": "mnist"}})
    )
    assert network.get()["parameters"] == 25
    assert low_quota_server.api.create(**large_spec).get()["parameters"] > 250_000


def test_student_and_total_table_quotas_are_enforced(low_quota_server, student):
    files, class_code = {"file": build_sample_csv().encode()}, low_quota_server.api.create_class()
    upload_table(student)
    assert "You have 1 table," in get_conflict_detail(student.post("/tables", files=files))
    upload_table(low_quota_server.api.join(class_code, "Bo"))
    assert "no room" in get_conflict_detail(
        low_quota_server.api.join(class_code, "Cy").post("/tables", files=files)
    )


def test_socket_count_and_body_size_limits_are_enforced(low_quota_server, student):
    network = student.create()
    with ExitStack() as sockets:
        for _ in range(limits.STUDENT_PAGES):
            socket = sockets.enter_context(low_quota_server.open_socket(student.token))
            socket.send(f'{{"type": "watch", "network": "{network.id}"}}')
            socket.recv(10)
        with pytest.raises(ConnectionClosed, match="too-many-pages"):
            sockets.enter_context(low_quota_server.open_socket(student.token)).recv(10)
    oversized_body = bytes(limits.STUDENT_BODY_BYTES + 1)
    assert student.post(f"{network.path}/check", content=oversized_body).status_code == 413
