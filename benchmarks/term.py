"""The teacher's reports at the end of a term, with 500 students and 30 assignments.

Each student has a network of their own. One does every assignment over REST, and the rows of that
work are then copied to the others, with the server stopped.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.classroom import create_random_network
from tests.support.coursework import assign, enroll, format_time_from_now, submit_exercise
from tests.support.processes import start_classroom_process

STUDENT_COUNT, ASSIGNMENT_COUNT, ATTEMPT_COUNT = 500, 30, 3
REPEAT_COUNT = 15
COPY_SCRIPT = """
    CREATE TEMP TABLE targets AS SELECT id AS other FROM students
    WHERE id NOT IN (SELECT student FROM submissions);
    INSERT INTO exercises SELECT id || other, other, updated, value, kind, score, mistakes
    FROM exercises, targets;
    INSERT INTO receipts SELECT item, other, opened, work || other, copied, due_at, max_attempts
    FROM receipts, targets;
    INSERT INTO submissions SELECT id || other, item, other, created, score, work || other
    FROM submissions, targets;
"""


def populate_class(directory):
    with start_classroom_process(directory) as server:
        teacher, class_code = server.api, server.api.create_class()
        rows = "".join(f"{index:05},Student {index}\n" for index in range(STUDENT_COUNT))
        students = enroll(teacher, class_code, f"id,name\n{rows}")
        for seed, student in enumerate(students):
            student.create(**create_random_network(seed)).step(epochs=20)
        for week in range(ASSIGNMENT_COUNT):
            due_at = format_time_from_now(days=week - 3)
            id = assign(teacher, class_code, f"Week {week}", exercise="forward", due_at=due_at)
            for _ in range(ATTEMPT_COUNT):
                submit_exercise(students[0], id)
        steps = [
            (lesson["id"], step["id"])
            for lesson in teacher.get("/lessons").json()
            for step in teacher.get(f"/lessons/{lesson['id']}").json()["steps"]
        ]
    with closing(sqlite3.connect(directory / "glassnet.db")) as db, db:
        db.executescript(COPY_SCRIPT)
        db.executemany(
            "INSERT INTO progress VALUES (?, ?, ?, NULL, 0, 1, ?)",
            ((student.id, *step, time.time()) for student in students for step in steps),
        )
    return class_code, id, students[-1].token


def time_request(api, path):
    start_time = time.perf_counter()
    api.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start_time)


def measure(_server):
    with tempfile.TemporaryDirectory() as directory:
        class_code, assignment_id, token = populate_class(Path(directory))
        with start_classroom_process(Path(directory)) as server:
            teacher, path = server.api, f"/classes/{class_code}"
            teacher.create().step()  # The workers have started.
            requests = {
                "Progress": (teacher, f"{path}/progress"),
                "Gradebook": (teacher, f"{path}/gradebook"),
                "Gradebook for Canvas": (teacher, f"{path}/gradebook?format=canvas"),
                "Assignments": (teacher, f"{path}/inbox"),
                "One assignment": (teacher, f"{path}/inbox/{assignment_id}"),
                "A student's inbox": (teacher.with_token(token), "/inbox"),
                "Wall": (teacher, f"{path}/wall"),
            }
            print("| Request | First after a restart, ms | Median, ms | Slowest, ms |")
            print("|---|---|---|---|")
            for name, request in requests.items():
                times = [time_request(*request) for _ in range(REPEAT_COUNT)]
                figures = times[0], statistics.median(times), max(times)
                print(f"| {name} |", *(f"{figure:.0f} |" for figure in figures))
            start_time = time.perf_counter()
            while not all(seat["work"] for seat in teacher.get(f"{path}/wall").json()["seats"]):
                time.sleep(0.7)
            print(f"\nThe wall is full {time.perf_counter() - start_time:.1f} s later,", end=" ")
            print(f"and then answers in {time_request(*requests['Wall']):.0f} ms.")
