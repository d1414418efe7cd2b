"""The static site: a plain file server for it, and a REST client that calls its worker."""

import base64
import gzip
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.page import get_button, get_open_network

PATH_PREFIX = "/courses/ml/"
STARTUP_TIMEOUT_MILLISECONDS = 90_000
DEDICATED_WORKER_SCRIPT = "delete window.SharedWorker"

_FETCH_SCRIPT = """async ([method, url, headers, body]) => {
    const content = body ? Uint8Array.fromBase64(body) : null;
    const response = await glassnet.fetch(url, { method, headers, body: content });
    return [response.status, [...response.headers], (await response.bytes()).toBase64()];
}"""


class FileServer:
    """Serves `directory` under PATH_PREFIX, with no compression and no special header."""

    def __init__(self, directory):
        self.directory, self.requested_paths, self.is_online = directory, [], True
        self.blocked_name = self.held_name = None
        self.is_released = threading.Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None  # A closed page aborts its downloads.
        self.url = f"http://127.0.0.1:{self._server.server_port}{PATH_PREFIX}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.release_downloads()
        self._server.shutdown()
        self._server.server_close()

    def hold_downloads(self, name):
        """Delays each file whose path contains `name` until `release_downloads`."""
        self.held_name = name

    def release_downloads(self):
        self.is_released.set()

    def count_compressed_bytes(self):
        """The size of the files requested so far, from a host that applies gzip."""
        names = {path.removeprefix(PATH_PREFIX) or "index.html" for path in self.requested_paths}
        return sum(len(gzip.compress((self.directory / name).read_bytes(), 6)) for name in names)


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, file_server, *arguments):
        self.file_server = file_server
        super().__init__(*arguments, directory=file_server.directory)

    def send_head(self):
        server = self.file_server
        if not server.is_online:
            return None
        server.requested_paths.append(self.path.partition("?")[0])
        if server.held_name and server.held_name in self.path:
            server.is_released.wait()
        is_blocked = server.blocked_name and server.blocked_name in self.path
        if is_blocked or not self.path.startswith(PATH_PREFIX):
            return self.send_error(404)
        self.path = self.path.removeprefix(PATH_PREFIX[:-1])
        return super().send_head()

    def log_message(self, *_):
        pass


class SiteProfile:
    """One browser profile on the site. Its pages share a worker, which `api` calls too."""

    def __init__(self, browser, url, **context_options):
        self.url = url
        # Playwright cannot intercept a request that a service worker answers.
        self.context = browser.new_context(service_workers="block", **context_options)
        self._page = self.context.new_page()
        self._page.goto(f"{url}lessons.html")
        self._page.wait_for_selector(".lessons li", timeout=STARTUP_TIMEOUT_MILLISECONDS)
        self.api = create_site_api(self._page)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.context.close()

    def clear_preferences(self):
        self._page.evaluate("localStorage.clear()")


def create_site_api(page):
    """Sends each request to the worker of `page`."""

    def send_request(request):
        url = request.url.raw_path.decode().removeprefix("/")
        body = base64.b64encode(request.read()).decode()
        arguments = [request.method, url, request.headers.multi_items(), body]
        status, headers, content = page.evaluate(_FETCH_SCRIPT, arguments)
        return httpx.Response(status, headers=headers, content=base64.b64decode(content))

    return Api(base_url="http://localhost/api/v1", transport=httpx.MockTransport(send_request))


def wait_for_python(page):
    page.wait_for_selector(".site-notices", state="attached")
    page.wait_for_selector(
        ".startup-progress", state="detached", timeout=STARTUP_TIMEOUT_MILLISECONDS
    )


def open_site(context, url):
    """In the full layout."""
    page = context.new_page()
    page.add_init_script("try { localStorage['glassnet.layout'] = 'full' } catch {}")
    page.goto(url)
    wait_for_python(page)
    return page


def train_one_epoch(page):
    """Returns the stored network."""
    get_button(page, "Epoch").click()
    expect(page.locator("#step")).to_have_text("25")
    return get_open_network(page, create_site_api(page))
