"""A database and an export of each format, with that version's responses. Never regenerate them."""

import json
import shutil

import pytest

from tests.support.api import Network, parse_success
from tests.support.database import query_database
from tests.support.in_process import InProcessServer
from tests.support.paths import FIXTURES

for_each_format = pytest.mark.parametrize(
    "format_directory",
    sorted(FIXTURES.glob("stored/format-*")),
    ids=lambda format_directory: format_directory.name,
)


def read_json(path):
    return json.loads(path.read_text("utf-8"))


def assert_contains(actual, expected):
    """Responses may gain fields, and another processor may round a metric differently."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_contains(actual[name], value)
    elif isinstance(expected, list):
        for pair in zip(actual, expected, strict=True):
            assert_contains(*pair)
    else:
        assert actual == (
            pytest.approx(expected, rel=1e-9) if isinstance(expected, float) else expected
        )


@for_each_format
def test_stored_database_opens_with_the_same_responses(format_directory, tmp_path):
    expected = read_json(format_directory / "expected.json")
    shutil.copy(format_directory / "glassnet.db", tmp_path)
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        student = server.api.with_token(expected["token"])
        for path, response in expected["replies"].items():
            if path.startswith("/sweeps/"):  # Its bands were recorded from the test loss.
                for cell in response["cells"]:
                    cell["band"] = {"epochs": cell["band"]["epochs"]}
            assert_contains(parse_success(student.get(path)), response)
        for item in parse_success(student.get("/networks")):
            network = Network(student, item["id"])
            assert network.step(steps=5)["step"] == item["step"] + 5


@for_each_format
def test_stored_export_opens_with_the_same_responses(format_directory, api):
    expected, network = (
        read_json(format_directory / "expected.json"),
        api.create(**read_json(format_directory / "export.json")),
    )
    for part in expected.get("exported_parts", ["/weights", "/data"]):
        assert_contains(network.get(part), expected["replies"][expected["exported"] + part])


def test_migration_from_format_1_preserves_a_run_in_the_undo_history(tmp_path):
    source = FIXTURES / "stored/format-1"
    expected = read_json(source / "expected.json")
    id = expected["exported"].rpartition("/")[2]
    shutil.copy(source / "glassnet.db", tmp_path)
    for query in (
        f"INSERT INTO generations SELECT '{id}', 1, dataset FROM generations WHERE network='{id}'",
        f"INSERT INTO parts SELECT network, 1, name, value FROM parts WHERE network = '{id}'",
        f"UPDATE networks SET generation = 1, undoable = 1 WHERE id = '{id}'",
    ):
        query_database(tmp_path, query)
    with InProcessServer.in_classroom_mode(tmp_path) as server:
        student = server.api.with_token(expected["token"])
        (preserved_item,) = (
            item for item in student.get("/networks").json() if item["name"].endswith("#1")
        )
        for part in ("/weights", "/history"):
            actual = Network(student, preserved_item["id"]).get(part)
            assert_contains(actual, expected["replies"][expected["exported"] + part])
