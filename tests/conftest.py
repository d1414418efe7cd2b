"""Shared fixtures. `server`, `api` and `classroom_server` run in the test's own process."""

import asyncio
import inspect
import logging
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from fluent.runtime import FluentBundle
from hypothesis import settings
from playwright.sync_api import sync_playwright
from threadpoolctl import threadpool_limits

from app.site.build import build_site
from tests.support.browser import CHROMIUM_OPTIONS
from tests.support.in_process import InProcessServer
from tests.support.processes import ServerProcess, start_classroom_process
from tests.support.site import FileServer

CASE_COUNT = int(os.environ.get("CASES", "40"))
ASYNC_TEST_TIMEOUT_SECONDS = 60
# These directories start processes or a browser, so their tests are slow, except in these modules.
FAST_MODULES_BY_DIRECTORY = {
    "system": {"test_worker_processes.py"},
    "browser": {"test_playground.py", "test_microscope.py"},
    "site": {"test_build.py"},
}

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=CASE_COUNT, database=None
)
settings.load_profile("seeded")


def pytest_configure():
    """Gives this process the configuration of a server and its workers."""
    for name in [name for name in os.environ if name.upper().startswith("GLASSNET_")]:
        del os.environ[name]
    threadpool_limits(1)
    logging.getLogger("python_multipart").setLevel(logging.ERROR)


@pytest.hookimpl(tryfirst=True)  # Before `-m` deselects.
def pytest_collection_modifyitems(items):
    for item in items:
        fast_modules = FAST_MODULES_BY_DIRECTORY.get(item.path.parent.name)
        if fast_modules and item.path.name not in fast_modules:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Runs an async test on a new thread, since Playwright keeps a loop running on the main one."""
    test = pyfuncitem.obj
    if not inspect.iscoroutinefunction(test):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    coroutine = asyncio.wait_for(test(**arguments), ASYNC_TEST_TIMEOUT_SECONDS)
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, coroutine).result()
    return True


@pytest.fixture(autouse=True)
def _fail_on_logged_errors(caplog):
    """A test that expects a warning or an error checks `caplog`, and then clears it."""
    yield
    records = [*caplog.get_records("setup"), *caplog.get_records("call"), *caplog.records]
    assert [record.getMessage() for record in records if record.levelno >= logging.WARNING] == []


@pytest.fixture(autouse=True)
def _log_message_format_errors(monkeypatch):
    """Fluent renders a variable that was not passed as its name, which reads like a word."""
    format_pattern = FluentBundle.format_pattern

    def format_and_log(*arguments):
        text, errors = format_pattern(*arguments)
        if errors:
            logging.getLogger(__name__).error("Formatting %r failed: %r", text, errors)
        return text, errors

    monkeypatch.setattr(FluentBundle, "format_pattern", format_and_log)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with InProcessServer(tmp_path_factory.mktemp("local")) as server:
        yield server


@pytest.fixture(scope="session")
def api(server):
    return server.api


@pytest.fixture(scope="session")
def classroom_server(tmp_path_factory):
    with InProcessServer.in_classroom_mode(tmp_path_factory.mktemp("classroom")) as server:
        yield server


@pytest.fixture
def class_code(classroom_server):
    return classroom_server.api.create_class()


@pytest.fixture(scope="session")
def server_process(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("local_process"), workers=2) as server:
        yield server
    assert server.log_path.read_text() == "", "the server logged an error"


@pytest.fixture(scope="session")
def classroom_process(tmp_path_factory):
    with start_classroom_process(tmp_path_factory.mktemp("classroom_process"), workers=2) as server:
        yield server
    assert server.log_path.read_text() == "", "the server logged an error"


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**CHROMIUM_OPTIONS) as browser:
        yield browser


@pytest.fixture(scope="session")
def site_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("site")
    # On another thread, since Playwright keeps a loop running on the main one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(build_site, directory, None, print).result()
    return directory


@pytest.fixture(scope="session")
def site_server(site_directory):
    with FileServer(site_directory) as server:
        yield server
