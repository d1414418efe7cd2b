import pytest

import glassnet


@pytest.fixture(scope="session")
def client(server):
    with glassnet.connect(server.url) as client:
        yield client
