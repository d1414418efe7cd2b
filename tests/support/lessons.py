"""Builds and uploads the teacher's lesson files and images."""

import io
import secrets

import yaml
from PIL import Image

from tests.support.api import parse_success


def build_lesson_source(*steps, **fields):
    """A lesson of `steps`, or of one step with `fields`. Ids and titles have defaults."""
    steps = [
        {"id": f"step-{number}", "en": {"title": f"Step {number}"}} | step
        for number, step in enumerate(steps or [fields], 1)
    ]
    document = {"en": {"title": "Mine"}, "steps": steps}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True)


MINIMAL_LESSON = build_lesson_source()


def build_image(image_format="png", color="teal", size=(120, 60)):
    buffer = io.BytesIO()
    Image.new("RGB", size, color).save(buffer, image_format)
    return buffer.getvalue()


def save_lesson(teacher, source, name="mine.yaml", version=None):
    body = {"source": source, "version": version}
    return parse_success(teacher.put(f"/lesson-files/{name}", json=body))


def upload_image(teacher, name, content):
    return teacher.post("/lesson-images", files={"file": (name, content)})


def create_named_resource(teacher, kind):
    """Returns the name of a lesson file or an image that exists, if `kind` is one of those."""
    if kind == "lesson-files":
        return save_lesson(teacher, MINIMAL_LESSON, f"lesson-{secrets.token_hex(4)}.yaml")["name"]
    if kind == "lesson-images":
        return parse_success(upload_image(teacher, "figure.png", build_image()))["name"]
    return None
