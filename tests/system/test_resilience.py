"""The server survives pool failures and stalled clients, and /health reports its state."""

import socket
import sys
from contextlib import ExitStack

import httpx
import psutil
import pytest

from app import limits
from tests.support.failing_pool_launcher import FAILING_POOL_LAUNCHER, fail_pool_submissions
from tests.support.polling import wait_until
from tests.support.processes import MEMORY_CAP_LAUNCHER, ServerProcess

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's tools")


@pytest.mark.slow
def test_health_reports_a_pool_failure_until_recovery(tmp_path):
    with ServerProcess(tmp_path, launcher=FAILING_POOL_LAUNCHER) as server:
        network = server.api.create()
        with fail_pool_submissions(server):
            assert server.api.post(f"{network.path}/step").status_code == 503
            assert server.api.get("/health").status_code == 503
        wait_until(lambda: server.api.get("/health").is_success)
        assert network.step()["step"] == 1


@linux_only
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@pytest.mark.slow
def test_server_runs_at_the_lowest_priority_on_a_dual_stack_socket(tmp_path):
    options = {"launcher": ("nice", "-n", "19"), "GLASSNET_TEACHER_TOKEN": "secret"}
    with ServerProcess(tmp_path, "--host", "::", **options) as server:
        teacher = server.api.with_token("secret")
        student = teacher.join(teacher.create_class(), "Ada")
        assert student.create(data={"dataset": "mnist"}).step(epochs=1)["epoch"] == 1
    assert server.log_path.read_text() == ""


@linux_only
@pytest.mark.slow
def test_stalled_connections_do_not_block_other_clients(tmp_path):
    def open_request(line, *headers):
        connection = connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        connection.sendall("\r\n".join([line, "Host: localhost", *headers, "", ""]).encode())
        return connection

    with (
        ServerProcess(tmp_path, launcher=MEMORY_CAP_LAUNCHER, workers=2) as server,
        ExitStack() as connections,
    ):
        process = psutil.Process(server.process.pid)
        large_network = server.api.create(data={"dataset": "mnist"})
        resident_bytes, socket_count = process.memory_info().rss, len(process.net_connections())
        downloads = [
            open_request(f"GET /api/v1{large_network.path}/data HTTP/1.1") for _ in range(10)
        ]
        headers = "Content-Type: application/json", f"Content-Length: {61 * 2**20}"
        uploads = [open_request("POST /api/v1/networks HTTP/1.1", *headers) for _ in range(20)]
        for upload in uploads:
            upload.sendall(b" " * 60 * 2**20)
        for download in downloads:
            assert download.recv(12) == b"HTTP/1.1 200"

        with httpx.Client(base_url=server.api.base_url, trust_env=False) as other_client:
            assert other_client.get("/health").status_code == 200
        assert server.api.create().step(epochs=5)["epoch"] == 5
        assert uploads[0].recv(12) == b"HTTP/1.1 408"
        wait_until(lambda: len(process.net_connections()) <= socket_count, 3 * limits.STALL_SECONDS)
        assert process.memory_info().rss < resident_bytes + 150 * 2**20
    assert server.log_path.read_text() == ""
