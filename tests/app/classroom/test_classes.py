"""Joining, closing and deleting a class; handouts, the dashboard and challenges."""

import csv
import io
import json
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from app.config import Settings
from app.services.classroom import rate_limiter
from app.services.classroom.address import get_student_url
from app.storage import experiments
from tests.support.api import Network, parse_success
from tests.support.in_process import InProcessServer
from tests.support.polling import wait_until
from tests.support.sample_table import upload_table

ENTRY = {"layers": [{"units": 4}, {"units": 1, "activation": "sigmoid"}], "seed": 3}


def post_join(classroom_server, class_code, name):
    return classroom_server.api.with_token(None).post(
        f"/classes/{class_code}/join", json={"name": name}
    )


def get_first_student_id(classroom_server, class_code):
    return classroom_server.api.get(f"/classes/{class_code}").json()["students"][0]["id"]


def test_join_validates_the_code_name_capacity_and_state(classroom_server, class_code):
    assert (
        post_join(
            classroom_server, f"{class_code[:3]}-{class_code[3:]}".lower(), " Ada\u202e "
        ).status_code
        == 201
    )
    assert "has that name" in post_join(classroom_server, class_code, "ＡＤＡ").text
    assert post_join(classroom_server, class_code, " ").status_code == 422
    assert post_join(classroom_server, "NOSUCH", "Bo").status_code == 404
    for change, expected_text in [({"capacity": 1}, "full"), ({"state": "locked"}, "locked")]:
        classroom_server.api.patch(f"/classes/{class_code}", json=change)
        assert expected_text in post_join(classroom_server, class_code, "Bo").text
    assert [
        student["name"]
        for student in classroom_server.api.get(f"/classes/{class_code}").json()["students"]
    ] == ["Ada"]


def test_closing_a_class_disconnects_students_and_keeps_their_networks(
    classroom_server, class_code
):
    student = classroom_server.api.join(class_code, "Ada")
    network = student.create()
    network.post("/play")
    with classroom_server.open_socket(student.token) as socket:
        socket.send(json.dumps({"type": "watch", "network": network.id}))
        socket.recv(10)
        classroom_server.api.patch(f"/classes/{class_code}", json={"state": "closed"})
        with pytest.raises(ConnectionClosed, match="class-closed"):
            list(socket)
    assert student.get(network.path).status_code == 401
    classroom_server.api.patch(f"/classes/{class_code}", json={"state": "open"})
    assert network.get()["status"] == "paused"


@pytest.mark.parametrize("deletes_class", [False, True])
def test_deleting_a_student_or_class_deletes_its_resources(
    classroom_server, class_code, deletes_class
):
    student = classroom_server.api.join(class_code, "Ada")
    network, table = student.create(), upload_table(student)
    share = network.post("/share")["id"]
    network.post("/play", epochs_per_second=None)
    path = f"/classes/{class_code}" + (
        "" if deletes_class else f"/students/{get_first_student_id(classroom_server, class_code)}"
    )
    assert classroom_server.api.delete(path).status_code == 204
    assert student.get("/networks").status_code == 401
    for deleted_path in (network.path, f"/tables/{table['id']}", f"/shares/{share}"):
        assert classroom_server.api.get(deleted_path).status_code == 404


def test_handouts_are_copies_and_reach_students_who_join_later(classroom_server, class_code):
    ada, original = (
        classroom_server.api.join(class_code, "Ada"),
        classroom_server.api.create(name="Moons", data={"dataset": "moons"}),
    )
    own_network = ada.create(name="mine")
    original.step(epochs=2)
    weights = original.get_weights()
    for body in ({"network": original.id}, {"table": upload_table(classroom_server.api)["id"]}):
        assert classroom_server.api.post(f"/classes/{class_code}/handouts", json=body).json() == {
            "count": 1
        }
    original.step()
    for student in (ada, classroom_server.api.join(class_code, "Bo")):
        copy = Network(student, student.get("/networks").json()[0]["id"])
        assert (copy.get()["name"], copy.get_weights()) == ("Moons", weights)
        assert copy.step(epochs=1)["epoch"] == 3
        (table,) = student.get("/tables").json()
        assert student.get(f"/tables/{table['id']}").json()["id"] == table["id"]
        student.create(data={"table": table["id"]})
    assert (own_network.get()["name"], original.get()["step"]) == ("mine", 51)


def test_dashboard_reports_each_student_after_pause_all(classroom_server, class_code):
    ada, bo = (
        classroom_server.api.join(class_code, "Ada"),
        classroom_server.api.join(class_code, "Bo"),
    )
    classroom_server.api.join(class_code, "Cy")
    networks = ada.create(init="zeros"), bo.create(data={"dataset": "digits"})
    for network in networks:
        network.post("/play")
    wait_until(lambda: all(network.get()["epoch"] > 1 for network in networks))
    assert classroom_server.api.post(f"/classes/{class_code}/pause").json() == {"count": 2}

    def get_diagnosed_students():
        students = classroom_server.api.get(f"/classes/{class_code}/wall").json()["seats"]
        return students[0]["work"]["faults"] and students

    first, second, third = (student["work"] for student in wait_until(get_diagnosed_students))
    assert (first["status"], first["train_loss"]) == ("paused", networks[0].get()["train_loss"])
    assert (first["faults"], first["sketch"]["size"]) == (["identical_neurons"], 25)
    assert (second["widths"], second["sketch"], third) == ([64, 32, 10], None, None)


def test_challenge_limits_scores_and_ranks_entries(classroom_server, class_code):
    rules = {"title": "Circle", "max_parameters": 20, "steps": 2000, "max_entries": 2}
    challenge = parse_success(
        classroom_server.api.post(f"/classes/{class_code}/challenges", json=rules)
    )
    path = f"/challenges/{challenge['id']}"
    ada, bo = (
        classroom_server.api.join(class_code, "=Ada"),
        classroom_server.api.join(class_code, "小博"),
    )

    practice = Network(ada, ada.post(f"{path}/network").json()["id"])
    export = json.loads(ada.get(f"{practice.path}/export").content)["data"]
    assert (len(export["raw"]), export["source"], challenge["hidden_samples"]) == (500, None, 2000)
    assert practice.get("/data")["train"] != ada.create().get("/data")["train"]
    practice.patch(**ENTRY)
    expected = practice.step(steps=2000)["test_accuracy"]

    too_large = {"layers": [{"units": 9}, {"units": 1}]}
    assert "the limit is 20" in ada.post(f"{path}/entries", json=too_large).text
    diverging_entry = {
        "layers": [{"units": 1, "activation": "linear"}],
        "training": {"learning_rate": 10},
    }
    assert bo.post(f"{path}/entries", json=diverging_entry).json()["error"] is None
    first, second = (parse_success(ada.post(f"{path}/entries", json=ENTRY)) for _ in range(2))
    assert first["accuracy"] == second["accuracy"] == pytest.approx(expected, abs=0.08)
    assert "used all 2" in ada.post(f"{path}/entries", json=ENTRY).text

    leaderboard = bo.get(path).json()["leaderboard"]
    assert [(row["name"], row["entries"]) for row in leaderboard] == [("=Ada", 2), ("小博", 1)]
    content = classroom_server.api.get(f"{path}/results").content
    assert content.startswith(b"\xef\xbb\xbf")
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert [row["name"] for row in rows] == ["'=Ada", "'=Ada", "小博"]


def test_challenge_requires_data_that_can_be_held_out(classroom_server, class_code):
    def get_status_code(data):
        return classroom_server.api.post(
            f"/classes/{class_code}/challenges", json={"title": "t", "data": data}
        ).status_code

    data_specs = (
        {"dataset": "iris"},
        {"dataset": "xor_gate"},
        {"table": upload_table(classroom_server.api)["id"]},
    )
    assert list(map(get_status_code, data_specs)) == [422, 422, 201]


@pytest.mark.parametrize(
    ("host", "in_container", "expected"),
    [
        *[(host, False, None) for host in ("localhost:8000", "127.0.0.1", "[::1]:8000", "0.0.0.0")],
        ("172.17.0.2:8000", True, None),
        ("172.17.0.2:8000", False, "http://172.17.0.2:8000/"),
        ("192.168.1.20:8000", True, "http://192.168.1.20:8000/"),
    ],
)
def test_student_url_is_reachable_from_other_machines(host, in_container, expected):
    local_address = "172.17.0.2", 8000
    assert get_student_url(Settings(host="0.0.0.0"), host, local_address, in_container) == expected
    public_settings = Settings(public_url="https://class.test/nn")
    assert (
        get_student_url(public_settings, host, local_address, in_container)
        == "https://class.test/nn/"
    )


async def test_only_invalid_class_codes_increase_the_join_delay(monkeypatch):
    clock = SimpleNamespace(seconds=1000.0)

    async def advance_clock(seconds):
        clock.seconds += seconds

    async def measure_delay(attempt_count, is_valid):
        start_seconds = clock.seconds
        for _ in range(attempt_count):
            with suppress(LookupError):
                async with limiter:
                    if not is_valid:
                        raise LookupError
        return clock.seconds - start_seconds

    limiter = rate_limiter.JoinRateLimiter()
    monkeypatch.setattr(rate_limiter, "time", SimpleNamespace(monotonic=lambda: clock.seconds))
    monkeypatch.setattr(rate_limiter, "asyncio", SimpleNamespace(sleep=advance_clock))
    delays = [await measure_delay(*phase) for phase in [(500, True), (1100, False), (500, True)]]
    assert delays == pytest.approx([0, 100, 0], abs=0.2)


def test_dashboard_reads_an_idle_network_once_and_follows_its_changes(tmp_path, monkeypatch):
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        class_code = server.api.create_class()
        student = server.api.join(class_code, "Ada")
        network = student.create()
        for _ in range(3):
            summary = network.step(epochs=50)

    checkpoint_counts, join_parts = [], experiments.join_parts

    def count_checkpoints(parts, *arguments):
        checkpoint_counts.append(sum(name.startswith("checkpoint") for name in parts))
        return join_parts(parts, *arguments)

    def get_tile():
        return server.api.get(f"/classes/{class_code}/wall").json()["seats"][0]["work"]

    monkeypatch.setattr(experiments, "join_parts", count_checkpoints)
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        tile = wait_until(get_tile)
        assert (tile["epoch"], tile["train_loss"]) == (150, summary["train_loss"])
        assert get_tile() == tile
        assert checkpoint_counts == [1]

        Network(server.api.with_token(student.token), network.id).post("/reset")
        assert checkpoint_counts[1] > 1
        assert get_tile()["epoch"] == 0
        wait_until(lambda: get_tile()["sketch"] != tile["sketch"])
