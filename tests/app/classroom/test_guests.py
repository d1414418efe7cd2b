"""A guest has no token, and may only watch shares."""

import json
from contextlib import contextmanager

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app import limits
from app.domain.ownership import GUEST
from tests.support.in_process import InProcessServer


@contextmanager
def watch_as_guest(server, **watch):
    with connect(server.socket_url, proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"type": "hello", "guest": True}))
        socket.send(json.dumps({"type": "watch", **watch}))
        yield socket


def receive_message(socket):
    while (message := msgpack.unpackb(socket.recv(10)))["type"] == "replay":
        pass
    return message


def test_guest_watches_only_shares(classroom_server, class_code):
    for client in (classroom_server.api, classroom_server.api.join(class_code, "Ada")):
        network = client.create()
        share_id = network.post("/share")["id"]
        with watch_as_guest(classroom_server, network=network.id) as socket:
            assert receive_message(socket)["type"] == "not_found"
        with watch_as_guest(classroom_server, network=share_id, compare=network.id) as socket:
            frame = receive_message(socket)
            assert frame["network"]["id"] == share_id
            assert "comparison" not in frame
            assert not frame["student"]
            socket.send(json.dumps({"type": "ready"}))
            client.delete(f"/shares/{share_id}")
            assert receive_message(socket)["type"] == "not_found"


def test_guest_id_is_not_a_token(classroom_server):
    assert classroom_server.api.with_token(GUEST).get("/networks").status_code == 401


def test_replay_counts_against_the_guest_account(classroom_server, monkeypatch):
    network = classroom_server.api.create()
    network.step(steps=50)
    share_id = network.post("/share")["id"]
    owners, run_job = set(), classroom_server.executor.run

    def record_owner(owner, *arguments):
        owners.add(owner)
        return run_job(owner, *arguments)

    monkeypatch.setattr(classroom_server.executor, "run", record_owner)
    with watch_as_guest(classroom_server, network=share_id, view={"step": 7}) as socket:
        assert receive_message(socket)["network"]["step"] == 7
    assert owners == {GUEST}


def test_guest_connections_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GUEST_PAGES", 1)
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        share_id = server.api.create().post("/share")["id"]
        with watch_as_guest(server, network=share_id) as socket:
            receive_message(socket)
            with (
                pytest.raises(ConnectionClosed, match="too-many-pages"),
                watch_as_guest(server, network=share_id) as second_socket,
            ):
                receive_message(second_socket)
