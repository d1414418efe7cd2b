"""Deployment behind nginx with the documented configuration, and embedded in another site."""

import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.documentation import read_code_block
from tests.support.page import get_button
from tests.support.polling import wait_until
from tests.support.processes import find_free_port, start_classroom_process
from tests.support.sample_table import build_sample_csv

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
NGINX_LOCATION = read_code_block("server.md", "nginx")


@contextmanager
def start_behind_nginx(data_directory, location):
    port = find_free_port()
    with start_classroom_process(
        data_directory, public_url=f"http://class.test:{port}/nn/"
    ) as server:
        temp_paths = "".join(
            f"{kind}_temp_path {kind};"
            for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        )
        (data_directory / "nginx.conf").write_text(
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {temp_paths} "
            f"access_log access.log; server {{ listen 127.0.0.1:{port}; "
            f"{location.replace(':8000', f':{server.port}')} }} }}"
        )
        with psutil.Popen(
            [NGINX, "-p", data_directory, "-c", "nginx.conf", "-e", "error.log"]
        ) as nginx:
            try:
                wait_until(nginx.net_connections)
                yield server, SimpleNamespace(url=f"http://class.test:{port}/nn/")
            finally:
                nginx.terminate()


@pytest.mark.skipif(not NGINX, reason="needs nginx")
@pytest.mark.server_only
def test_pages_work_behind_nginx_under_a_path_prefix(open_page, tmp_path):
    with start_behind_nginx(tmp_path, NGINX_LOCATION) as (server, site):
        class_code = server.api.create_class()
        teacher = open_page(f"class#token={server.token}", site=site)
        expect(teacher.locator("#join-url")).to_have_text(site.url[7:] + "class")
        token = server.api.join(class_code, "Ada").token
        page = open_page(f"#token={token}", site=site)
        get_button(page, "Epoch").click()
        expect(page.locator("#epoch")).to_have_text("1")
        get_button(page, "Real").click()
        get_button(page, "Your own table").click()
        file = {
            "name": "a.csv",
            "mimeType": "text/csv",
            "buffer": build_sample_csv(40_000).encode(),
        }
        page.get_by_label("Choose a file").set_input_files(file)
        expect(page.locator("dialog")).to_contain_text("40,000 rows", timeout=20_000)
        for path in ("Gradients/", "docs"):
            open_page(f"{path}#token={token}", site=site).close()
        teacher.close()
        page.close()
    logs = (tmp_path / "access.log").read_text() + server.log_path.read_text()
    assert "/nn/api/v1/tables" in logs
    assert token not in logs
    assert server.token not in logs


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_proxy_without_websocket_upgrade_is_reported(browser, tmp_path):
    location_without_upgrade = re.sub(r".*(Upgrade|Connection).*\n", "", NGINX_LOCATION)
    with (
        start_behind_nginx(tmp_path, location_without_upgrade) as (server, site),
        browser.new_page() as page,
    ):
        page.goto(f"{site.url}#token={server.token}")
        expect(page.locator(".notices")).to_contain_text("docs/server.md")


def test_only_configured_origins_can_embed_the_page(browser, tmp_path):
    class SilentHandler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with HTTPServer(
        ("127.0.0.1", 0), partial(SilentHandler, directory=tmp_path)
    ) as embedding_server:
        threading.Thread(target=embedding_server.serve_forever, daemon=True).start()
        allowed_origin, other_origin = (
            f"http://{name}.test:{embedding_server.server_port}" for name in ("course", "other")
        )
        with (
            start_classroom_process(tmp_path, GLASSNET_EMBED_ORIGINS=allowed_origin) as server,
            browser.new_page() as page,
        ):
            class_code = server.api.create_class()
            source = f"http://class.test:{server.port}/class?code={class_code}"
            (tmp_path / "index.html").write_text(f'<iframe src="{source}" width=1300 height=700>')
            page.goto(allowed_origin)
            frame = page.frame_locator("iframe")
            frame.get_by_label("Name").fill("Ada")
            get_button(frame, "Join").click()
            get_button(frame, "Full").click()
            get_button(frame, "Epoch").click()
            expect(frame.locator("#epoch")).to_have_text("1")
            with page.expect_console_message(lambda message: "frame-ancestors" in message.text):
                page.goto(other_origin)
            (tmp_path / "embed.html").write_text(f'<iframe src="{source}&embed=1">')
            page.goto(f"{other_origin}/embed.html")
            expect(frame.locator("code")).to_have_text(f"GLASSNET_EMBED_ORIGINS={other_origin}")
        embedding_server.shutdown()
