"""Each explanation in the page has a text, and links to a lesson step that exists."""

import re

from tests.app.test_messages import load_message_variables
from tests.support.paths import ROOT

SOURCE_DIRECTORY = ROOT / "static/src"
TOPIC_TABLE = (SOURCE_DIRECTORY / "components/help/topics.ts").read_text("utf-8")
STEPS_BY_TOPIC = dict(re.findall(r'^  "?([\w-]+)"?: "([\w-]+/[\w-]+)",', TOPIC_TABLE, re.MULTILINE))


def test_each_topic_in_use_has_a_text_and_a_lesson():
    source = "".join(path.read_text("utf-8") for path in SOURCE_DIRECTORY.rglob("*.tsx"))
    used_topics = set(re.findall(r'\bhelp="([\w-]+)"', source))
    assert len(used_topics) > 20
    assert used_topics <= STEPS_BY_TOPIC.keys()
    assert {f"help-{topic}" for topic in STEPS_BY_TOPIC} <= load_message_variables("en").keys()


def test_each_linked_step_exists(api):
    steps = {
        f"{lesson['id']}/{step['id']}"
        for lesson in api.get("/lessons").json()
        for step in api.get(f"/lessons/{lesson['id']}").json()["steps"]
    }
    assert set(STEPS_BY_TOPIC.values()) <= steps
