"""The documentation's examples run, and its tables list exactly what the code has."""

import re
import subprocess
import sys

import pytest
import typer

from app import limits
from app.cli import cli
from app.config import Settings
from tests.support.documentation import read_page, read_table_rows
from tests.support.paths import ROOT
from tests.support.routes import list_operations

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
INTERPRETERS = {"sh": ["bash", "-euo", "pipefail"], "python": [sys.executable]}
EXAMPLES = [
    pytest.param(language, code, id=f"{path.name} {language}")
    for path, text in sorted(PAGES.items())
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL)
]


@pytest.mark.parametrize(("language", "code"), EXAMPLES)
def test_example_runs(server, language, code):
    code = code.replace("http://127.0.0.1:8000/", server.url)
    code = code.replace("glassnet.connect()", f"glassnet.connect({server.url!r})")
    code += "".join(f"\n{name}()" for name in re.findall(r"^def (test_\w+)", code, re.MULTILINE))
    command = INTERPRETERS[language]
    result = subprocess.run(command, input=code, encoding="utf-8", capture_output=True)
    assert result.returncode == 0, result.stderr
    assert '"detail"' not in result.stdout


def test_link_targets_exist():
    for path, text in PAGES.items():
        for link in re.findall(r"\]\(([^)#]+)", text):
            assert (path.parent / link).exists(), f"{path.name}: {link}"


def read_setting_rows():
    rows = [row.cells for row in read_table_rows("server.md") if "Variable" in row.cells]
    return {row["Variable"].strip("`"): row for row in rows}


def test_settings_tables_list_every_variable_with_its_default():
    rows = read_setting_rows()
    fields = {f"GLASSNET_{name.upper()}": field for name, field in Settings.model_fields.items()}
    assert rows.keys() == fields.keys()
    for variable, field in fields.items():
        documented = rows[variable]["Default"].strip("`").replace(",", "")
        if type(field.default) in (int, float, str):
            assert documented == str(field.default), variable
        else:
            assert not documented.isdigit(), variable


def test_settings_tables_list_every_option_beside_its_variable():
    parameters = typer.main.get_command(cli).commands["serve"].params
    expected = {f"GLASSNET_{option.name.upper()}": option.opts[0] for option in parameters}
    rows = read_setting_rows().items()
    assert {name: row["Option"].strip("`") for name, row in rows if row.get("Option")} == expected


def test_route_tables_list_every_route_once():
    rows = [row.cells for row in read_table_rows("api.md") if "Route" in row.cells]
    assert sorted(row["Route"].strip("`") for row in rows) == sorted(list_operations())


def parse_limit(text):
    number, _, unit = text.replace(",", "").partition(" ")
    return float(number) * (2**20 if unit == "MiB" else 1)


def test_limits_table_lists_every_limit_with_its_value():
    rows = [row.cells for row in read_table_rows("api.md") if "Maximum" in row.cells]
    documented = {
        row["Key in `/catalogue`"].strip("`"): parse_limit(row["Maximum"]) for row in rows
    }
    assert documented == {
        name.lower(): value for name, value in vars(limits).items() if name.isupper()
    }


def test_architecture_page_names_only_existing_paths():
    paths = re.findall(
        r"`((?:app|engine|static|tests|scripts)/[\w./-]*)`", read_page("architecture.md")
    )
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []
