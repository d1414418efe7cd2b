"""Browser tests run end to end, on both hosts: a server process, and the static site."""

import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.support.site import SiteProfile

# The default is 5 seconds, which a sweep can exceed on a busy machine while Numba loads.
expect.set_options(timeout=20_000)

# Any other option of a page needs a new context, which on the site has no stored work.
MEDIA_OPTIONS = {"reduced_motion", "color_scheme"}
LOADED_SELECTOR = (
    ".tile, .opblock, #value, #largest-error, .narrow-page, .teacher, .lessons li,"
    " .problem-statement, #histograms, .lesson-files, .lesson-editor"
)


def pytest_generate_tests(metafunc):
    """A test also runs on the site, unless it needs a class or has the `server_only` marker."""
    if "host" in metafunc.fixturenames:
        needs_server = metafunc.definition.get_closest_marker("server_only")
        is_portable = not needs_server and "classroom_server" not in metafunc.fixturenames
        site = [pytest.param("site", marks=pytest.mark.slow)] if is_portable else []
        metafunc.parametrize("host", ["server", *site])


@pytest.fixture(scope="session")
def shared_profile(browser, site_server):
    with SiteProfile(browser, site_server.url) as profile:
        yield profile


@pytest.fixture
def server(request, host):
    return request.getfixturevalue("server_process" if host == "server" else "shared_profile")


@pytest.fixture
def api(server):
    return server.api


@pytest.fixture(scope="session")
def classroom_server(classroom_process):
    return classroom_process


@pytest.fixture
def create_user(request, host, browser, open_page):
    """A user with no stored work: a new student on a server, or a new profile on the site.

    It has `url`, `api` and `open_page`. The arguments are options of the browser's context.
    """

    def create_student(**options):
        server = request.getfixturevalue("classroom_process")
        api = server.api.join(server.api.create_class(), "Ada")
        site = SimpleNamespace(url=f"http://class.test:{server.port}/")

        def open_student_page(path="", *size, **page_options):
            address = f"{path}#token={api.token}"
            return open_page(address, *size, site=site, **options, **page_options)

        return SimpleNamespace(url=site.url, api=api, open_page=open_student_page)

    def create_visitor(**options):
        url = request.getfixturevalue("site_server").url
        profile = profiles.enter_context(SiteProfile(browser, url, **options))

        def open_visitor_page(*arguments, **page_options):
            return open_page(*arguments, site=profile, **page_options)

        return SimpleNamespace(url=url, api=profile.api, open_page=open_visitor_page)

    with ExitStack() as profiles:
        yield create_student if host == "server" else create_visitor


@pytest.fixture
def open_page(browser, server):
    """Opens pages, and fails the test on a console error or a request to another host."""
    errors = []

    def create_page(
        path="", width=1366, height=768, site=server, expected_errors=(), layout="full", **options
    ):
        def record_error(message):
            if not any(expected in message for expected in expected_errors):
                errors.append(message)

        def check_host(url):
            if not url.startswith((site.url, site.url.replace("http", "ws"), "data:")):
                record_error(f"request to {url}")

        is_site = isinstance(site, SiteProfile)
        if is_site and options.keys() <= MEDIA_OPTIONS:
            page = resources.enter_context(site.context.new_page())
            page.emulate_media(**options)
            page.set_viewport_size({"width": width, "height": height})
        else:
            viewport = {"width": width, "height": height}
            page = resources.enter_context(
                browser.new_context(viewport=viewport, **options)
            ).new_page()
        if layout:  # A user who has chosen that layout before.
            page.add_init_script(
                f"try {{ localStorage['glassnet.layout'] ??= '{layout}' }} catch {{}}"
            )
        page.set_default_timeout(30_000 if is_site else 10_000)
        page.on("console", lambda message: message.type == "error" and record_error(message.text))
        page.on("pageerror", lambda error: record_error(f"{error} {error.stack}"))
        page.on("request", lambda request: check_host(request.url))
        page.on("websocket", lambda socket: check_host(socket.url))
        page.goto(site.url + (re.sub(r"^\w+", r"\g<0>.html", path) if is_site else path))
        page.wait_for_selector(LOADED_SELECTOR)
        return page

    with ExitStack() as resources:
        if isinstance(server, SiteProfile):
            resources.callback(server.clear_preferences)
        yield create_page
    assert errors == []
