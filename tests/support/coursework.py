"""Rosters, assignments and gradebooks over REST."""

import csv
import io
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from tests.support.api import parse_success


def upload_roster(teacher, class_code, content, **options):
    file = content.encode() if isinstance(content, str) else content
    return teacher.post(f"/classes/{class_code}/roster", files={"file": file}, **options)


def enroll(teacher, class_code, content):
    """Returns a client for each student, which has their internal `id`."""
    clients = []
    for student in parse_success(upload_roster(teacher, class_code, content))["students"]:
        clients.append(teacher.with_token(student["token"]))
        clients[-1].id = student["id"]
    return clients


def assign(teacher, class_code, title="Week 1", **body):
    response = teacher.post(f"/classes/{class_code}/assignments", json={"title": title, **body})
    return parse_success(response)["id"]


def format_time_from_now(**delta):
    return (datetime.now(UTC) + timedelta(**delta)).isoformat()


def read_query(address):
    return {name: value for name, (value,) in parse_qs(urlsplit(address).query).items()}


def open_item(student, item_id, **body):
    """Returns the parameters of the item's address."""
    return read_query(parse_success(student.post(f"/inbox/{item_id}/open", json=body))["address"])


def submit_exercise(student, assignment_id, shape_count=1):
    """Starts a `forward` attempt, and answers only `shape_count` of its two shapes."""
    exercise_id = open_item(student, assignment_id, afresh=True)["exercise"]
    answers = [[3, 2], [1, 3]][:shape_count]
    return parse_success(
        student.post(f"/exercises/{exercise_id}/answers", json={"answers": answers})
    )


def read_gradebook(teacher, class_code, format="csv"):
    response = teacher.get(f"/classes/{class_code}/gradebook", params={"format": format})
    assert response.content.startswith(b"\xef\xbb\xbf"), response.text
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))
