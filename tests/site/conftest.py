"""Tests of what only the static site has."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.site import STARTUP_TIMEOUT_MILLISECONDS, FileServer

expect.set_options(timeout=20_000)


@pytest.fixture
def file_server(site_directory):
    """For a test that changes what is served."""
    with FileServer(site_directory) as server:
        yield server


@pytest.fixture
def create_context(browser):
    """Creates browser profiles, and fails the test on an uncaught exception."""
    errors = []

    def create(init_script=None, **options):
        context = contexts.enter_context(browser.new_context(**options))
        context.set_default_timeout(STARTUP_TIMEOUT_MILLISECONDS)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if init_script:
            context.add_init_script(init_script)
        return context

    with ExitStack() as contexts:
        yield create
    assert errors == []
