import pytest

from tests.support.in_process import InProcessServer


@pytest.fixture
def teacher(tmp_path):
    """The teacher's client of a server whose data directory is `tmp_path`."""
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        yield server.api


@pytest.fixture
def student(teacher):
    return teacher.join(teacher.create_class(), "Ada")
