"""Parsing and loading custom lesson files, based on the example in the documentation."""

import os
import re
import sys

import pytest

from app import limits
from app.jobs.lessons.parsing import parse_lesson
from app.schemas.lesson_pages import VIEW_PARAMETERS
from tests.support.api import parse_success
from tests.support.documentation import EXAMPLE_LESSON
from tests.support.in_process import InProcessServer
from tests.support.lessons import build_lesson_source
from tests.support.paths import ROOT


def list_issues(source, language="en"):
    content = source if isinstance(source, bytes) else source.encode()
    return [issue.localize("mine.yaml", language) for issue in parse_lesson(content).issues]


def replace_once(old, new):
    """Returns the changed example, and the line of the change."""
    line = EXAMPLE_LESSON[: EXAMPLE_LESSON.index(old)].count("\n") + 1
    return EXAMPLE_LESSON.replace(old, new, 1), line


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ("controls: [play,", "controls: [paly,", "paly"),
        ("controls: [play, units]", "controls: play", "play"),
        ("controls: [play,", "panels: [lose]\n    controls: [play,", "lose"),
        ("goal: {train_accuracy", "goal: {acuracy", "acuracy"),
        ("{min: 0.95}", "{least: 0.95}", "least"),
        ("{min: 0.95}", "{min: high}", "high"),
        ("right: 2", "right: 7", "7"),
        ("id: widen", "id: Wide N", "Wide N"),
        ("{units: 1, activation: sigmoid}", "{units: 2, activation: sigmoid}", "1"),
        ("{units: 1, activation: tanh}", "{units: -3, activation: tanh}", "-3"),
        ("dataset: moons", "dataset: mons", "mons"),
        ("task: ", "task: first: ", "first: "),
        ("title: One is", "titel: One is", "titel"),
        ("title: One is", "title: 'Unclosed is", "Unclosed"),
    ],
)
def test_error_names_its_value_once_with_its_line(old, new, expected_text, language):
    source, line = replace_once(old, new)
    (issue,) = list_issues(source, language)
    assert (issue.line, issue.is_warning) == (line, False)
    assert issue.message.count(expected_text) == 1
    assert parse_lesson(source.encode()).lesson is None


@pytest.mark.parametrize(
    ("old", "new", "expected_text"),
    [
        ("controls: [play,", "controls: [tabs,", "tabs"),
        ("controls: [play,", "view: shwo=a\n    controls: [play,", "shwo"),
        ("controls: [play, units]", "controls: [units]\n    panels: [loss]", "units"),
        ("{min: 0.95}", "{min: 95}", "95%"),
        ("{min: 0.95}", "{min: 0.9, within: 1}", "within"),
        ("{min: 0.95}", "{min: 0.9, min: 0.8}", "twice"),
        ("train_accuracy: {min: 0.95}", "optimizer: Adam", "Adam"),
        ("text: ", "text: A ![b](https://example.invalid/b.png) ", "example.invalid"),
    ],
)
def test_key_without_effect_is_a_warning_and_the_lesson_loads(old, new, expected_text):
    source, line = replace_once(old, new)
    (issue,) = list_issues(source)
    assert (issue.line, issue.is_warning) == (line, True)
    assert expected_text in issue.message
    assert parse_lesson(source.encode()).lesson


@pytest.mark.parametrize(
    ("fields", "expected_text"),
    [
        ({"right": 1}, "no question"),
        ({"goal": {"step": 1}}, "task"),
        ({"en": {"title": "A", "because": "B"}}, "neither"),
        ({"en": {"title": "A", "question": "B"}, "right": 1}, "options"),
        ({"en": {"title": "A", "question": "B", "options": ["C", "D"]}}, "right"),
        ({"en": {"title": "A", "question": "B", "options": ["C", ""]}, "right": 1}, "Option 2"),
        ({"page": "gradients", "network": {"seed": 1}}, "network"),
        ({"exercise": "forward", "controls": ["play"]}, "controls"),
        ({"network": {"inputs": 2}}, "inputs"),
    ],
)
def test_keys_that_depend_on_each_other_are_checked(fields, expected_text):
    (issue,) = list_issues(build_lesson_source(**fields))
    assert expected_text in issue.message


def test_error_in_an_anchor_is_reported_once():
    steps = (
        "- {id: a, network: &n {seed: x}, en: {title: A}}\n- {id: b, network: *n, en: {title: B}}"
    )
    assert [issue.line for issue in list_issues(f"en: {{title: A}}\nsteps:\n{steps}")] == [3]


def test_unquoted_words_and_exponents_are_accepted():
    source = EXAMPLE_LESSON.replace('["Yes", "No"]', "[Yes, 2027-01-08]")
    source = source.replace("train_accuracy: {min: 0.95}", "l2: 1e-3")
    step = parse_lesson(source.encode()).lesson.steps[0]
    assert (step.en.options, step.goal) == (["Yes", "2027-01-08"], {"l2": 0.001})


def test_view_parameters_include_all_of_the_playgrounds():
    source = (ROOT / "static/src/features/network/urlViewState.ts").read_text("utf-8")
    names = set(re.findall(r"^  (\w+): bind", source, re.MULTILINE))
    assert set(VIEW_PARAMETERS["playground"]) - {"sweep", "layout", "panels"} == names


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_bom_utf16_and_crlf_are_accepted(encoding):
    content = EXAMPLE_LESSON.replace("\n", "\r\n").encode(encoding)
    assert parse_lesson(content) == parse_lesson(EXAMPLE_LESSON.encode())


@pytest.mark.parametrize("content", [b"", b"[]", "en: {title: 神经元}".encode("gbk")])
def test_file_that_is_not_a_lesson_is_reported_at_line_1(content):
    assert list_issues(content)[0].line == 1


def test_file_in_the_data_directory_loads_without_a_restart(tmp_path):
    with InProcessServer(tmp_path) as server:
        assert len(server.api.get("/lessons").json()) == 12
        (tmp_path / "lessons").mkdir()
        (tmp_path / "lessons/9-moons.yaml").write_text(
            EXAMPLE_LESSON.replace("**Play**", "<b>x</b>"), "utf-8"
        )
        (tmp_path / "lessons/broken.yaml").write_text("steps: 3")
        assert [lesson["id"] for lesson in server.api.get("/lessons?lang=zh").json()][12:] == [
            "moons"
        ]
        assert "&lt;b&gt;x" in server.api.get("/lessons/moons").json()["steps"][0]["task"]
        assert [problem["file"] for problem in server.api.get("/lesson-problems").json()] == [
            "broken.yaml"
        ]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_malformed_files_are_listed_as_problems(tmp_path):
    files = {
        "surrogate.yaml": 'en: {title: "\\ud83d\\ude00 \\ud83d"}\nsteps: 3',
        "tagged.yaml": "steps: !!int maybe",
        "nested.yaml": "[" * 5000,
        "large.yaml": "#" * (limits.LESSON_BYTES + 1),
        os.fsdecode("神经元.yaml".encode("gbk")): "steps: 3",
        "9-moons.yaml": EXAMPLE_LESSON,
    }
    (tmp_path / "lessons/directory.yaml").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "lessons" / name).write_text(text, "utf-8")
    with InProcessServer(tmp_path) as server:
        assert parse_success(server.api.get("/lessons"))[-1]["id"] == "moons"
        assert (
            len({problem["file"] for problem in parse_success(server.api.get("/lesson-problems"))})
            >= 5
        )
