import json

import httpx
import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect


def open_socket(server, **options):
    return connect(server.socket_url, proxy=None, **options)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:1", 200),
        ("192.168.1.20", 400),
        ("other.test", 400),
        ("localhost.other.test", 400),
    ],
)
def test_host_header_is_validated(api, host, status):
    assert api.get("/health", headers={"Host": host}).status_code == status


@pytest.mark.parametrize("origin", ["http://other.test", "null", "http://127.0.0.1:1"])
def test_cross_origin_writes_and_sockets_are_rejected(server, origin):
    assert server.api.post("/networks", json={}, headers={"Origin": origin}).status_code == 403
    assert (
        "access-control-allow-origin"
        not in server.api.get("/health", headers={"Origin": origin}).headers
    )
    with pytest.raises(InvalidStatus):
        open_socket(server, origin=origin)


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Real-IP"])
def test_local_mode_rejects_proxy_headers_and_names_the_option(api, header):
    response = api.get("/networks", headers={header: "127.0.0.1"})
    assert response.status_code == 403
    assert "--public-url" in response.json()["detail"]


def test_content_security_policy_allows_only_self(server):
    policy = httpx.get(server.url, trust_env=False).headers["content-security-policy"]
    assert policy.startswith("default-src 'self';")


@pytest.mark.parametrize("message", ["{", '{"type": "watch"}', b"\x00"])
def test_invalid_socket_message_closes_the_socket(server, message):
    with open_socket(server) as socket:
        socket.send('{"type": "hello"}')
        socket.send(message)
        with pytest.raises(ConnectionClosed, match="1008"):
            socket.recv(10)


def test_next_frame_waits_for_ready_and_is_the_newest(server):
    network = server.api.create()
    with open_socket(server) as socket:
        socket.send('{"type": "hello"}')
        socket.send(json.dumps({"type": "watch", "network": network.id}))
        assert msgpack.unpackb(socket.recv(10))["network"]["step"] == 0
        for _ in range(5):
            network.step()
        socket.send('{"type": "ready"}')
        assert msgpack.unpackb(socket.recv(10))["network"]["step"] == 5


def test_public_url_allows_proxy_headers(classroom_server):
    headers = {"Host": "class.test", "X-Real-IP": "::1"}
    assert classroom_server.api.post("/networks", json={}, headers=headers).status_code == 201
