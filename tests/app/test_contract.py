"""Names that users' programs, files and databases depend on, compared with a snapshot.

After an intended change, `UPDATE_CONTRACT=1 python scripts/test -k contract` rewrites the snapshot.
"""

import json
import os
import re
import sqlite3
from contextlib import closing

import msgpack
import pytest
import typer

from app import assets, limits
from app.cli import cli
from app.config import Settings
from app.domain import curve, ownership
from app.domain.codec import decode, encode
from app.main import create_api
from app.schemas.lesson_files import LessonFile
from app.schemas.lesson_pages import FACTS
from tests.support.paths import FIXTURES

SNAPSHOT_DIRECTORY = FIXTURES / "contract"
STORED_DATABASES = sorted((FIXTURES / "stored").glob("*/*.db"))
DOCUMENTATION_KEYS = {"title", "description", "summary", "examples", "operationId", "tags"}


def flatten_schemas(roots, definitions):
    """One line for each root and each model field.

    A model is identified by the location of its first use, since its class name is not public.
    """
    lines, model_locations = [], {}

    def normalize(node, location):
        if isinstance(node, list):
            return [normalize(item, f"{location}|{index}") for index, item in enumerate(node)]
        if not isinstance(node, dict):
            return node
        result = {}
        for key, value in sorted(node.items()):
            if key == "$ref":
                result[key] = add_model(value.rpartition("/")[2], location)
            elif key == "properties":
                for name, field in value.items():
                    add_line(f"{location}.{name}", field)
            elif key == "default":
                result[key] = value
            elif key not in DOCUMENTATION_KEYS:
                result[key] = normalize(value, location)
        return result

    def add_model(name, location):
        if name not in model_locations:
            model_locations[name] = location
            add_line(f"{location} (model)", definitions[name], location)
        return model_locations[name]

    def add_line(label, node, location=None):
        lines.append(f"{label} {json.dumps(normalize(node, location or label))}")

    for label, root in sorted(roots.items()):
        add_line(label, root)
    return sorted(lines)


def describe_routes():
    description, roots = create_api().openapi(), {}
    for path, operations in description["paths"].items():
        for method, operation in operations.items():
            route = f"{path} {method.upper()}"
            for parameter in operation.pop("parameters", []):
                roots[f"{route} {parameter.pop('in')}:{parameter.pop('name')}"] = parameter
            if "requestBody" in operation:
                roots[f"{route} body"] = operation.pop("requestBody")
            responses = operation.pop("responses")
            roots |= {f"{route} {key}": responses[key] for key in responses if key < "400"}
            roots[route] = operation | {"errors": sorted(key for key in responses if key >= "400")}
    return flatten_schemas(roots, description["components"]["schemas"])


def describe_lesson_files():
    schema = LessonFile.model_json_schema()
    definitions = schema.pop("$defs")
    goals = [f"goal {page} {fact}" for page, facts in FACTS.items() for fact in facts]
    return flatten_schemas({"lesson": schema}, definitions) + goals


def describe_error_types():
    """The `type` of a 422 is the id of its message, without the prefix."""
    catalogs = (path.read_text("utf-8") for path in (assets.LOCALES / "en").glob("*.ftl"))
    return sorted(re.findall(r"^error-([\w-]+) =", "\n".join(catalogs), re.MULTILINE))


def describe_options():
    commands = typer.main.get_command(cli).commands
    return [
        *(f"{name} {option.opts[0]}" for name in commands for option in commands[name].params),
        *(f"GLASSNET_{name.upper()}" for name in Settings.model_fields),
        *(f"limit {name.lower()}" for name in vars(limits) if name.isupper()),
        f"history {' '.join(curve.COLUMNS)}",
        f"owners {[ownership.TEACHER, ownership.SHARE_PREFIX, ownership.HANDOUT_PREFIX]}",
    ]


def read_rows(database_path, query):
    with closing(sqlite3.connect(f"file:{database_path}?immutable=1", uri=True)) as connection:
        return connection.execute(query).fetchall()


def describe_stored_keys():
    """The keys that the current code writes, for each type of value in the stored databases."""
    lines = set()

    def record_keys(mapping):
        if "$" in mapping:
            lines.add(f"{mapping.pop('$')}: {' '.join(mapping)}")

    query = """SELECT value FROM parts UNION SELECT value FROM datasets
        UNION SELECT content FROM blobs WHERE key IN (SELECT value FROM tables)"""
    for path in STORED_DATABASES:
        for (value,) in read_rows(path, query):
            msgpack.unpackb(encode(decode(value)), object_hook=record_keys)
    return sorted(lines)


@pytest.mark.parametrize(
    "describe",
    [
        describe_routes,
        describe_lesson_files,
        describe_error_types,
        describe_options,
        describe_stored_keys,
    ],
)
def test_contract_matches_snapshot(describe):
    path = SNAPSHOT_DIRECTORY / f"{describe.__name__.removeprefix('describe_')}.txt"
    lines = describe()
    if os.environ.get("UPDATE_CONTRACT"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()


@pytest.mark.parametrize("path", STORED_DATABASES, ids=lambda path: path.parent.name)
def test_dataset_content_keys_are_stable(path):
    rows = read_rows(path, "SELECT key, value FROM datasets")
    assert rows
    assert [decode(value).key for _, value in rows] == [key for key, _ in rows]
