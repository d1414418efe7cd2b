"""The routes of the lesson editor."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from app import limits
from tests.support.api import Network, parse_success
from tests.support.lessons import MINIMAL_LESSON, build_lesson_source, save_lesson
from tests.support.sample_table import upload_table


def put_lesson(teacher, source, name="mine.yaml", version=None):
    return teacher.put(f"/lesson-files/{name}", json={"source": source, "version": version})


def test_saved_lesson_is_stored_verbatim_and_reaches_students(teacher, student, tmp_path):
    source = f"# 注释\n{MINIMAL_LESSON}"
    save_lesson(teacher, source, "20-我的.yaml")
    assert (tmp_path / "lessons/20-我的.yaml").read_bytes() == source.encode()
    assert student.get("/lessons").json()[-1]["id"] == "我的"
    assert teacher.delete("/lesson-files/20-我的.yaml").status_code == 204
    assert student.get("/lessons/我的").status_code == 404


def test_every_built_in_lesson_can_be_copied_but_not_deleted(teacher):
    for file in teacher.get("/lesson-files").json():
        path = f"/lesson-files/{file['name']}"
        save_lesson(
            teacher, teacher.get(f"{path}?built_in=true").json()["source"], f"a{file['id']}.yaml"
        )
        assert teacher.delete(path).status_code == 404


def test_only_one_of_concurrent_saves_succeeds(teacher):
    version = save_lesson(teacher, MINIMAL_LESSON)["version"]
    sources = [f"{MINIMAL_LESSON}# {index}\n" for index in range(4)]
    with ThreadPoolExecutor(4) as threads:
        responses = threads.map(
            lambda source: put_lesson(teacher, source, version=version), sources
        )
        statuses = [response.status_code for response in responses]
    assert sorted(statuses) == [200, 409, 409, 409]
    saved_source = sources[statuses.index(200)]
    assert teacher.get("/lesson-files/mine.yaml").json()["source"] == saved_source
    assert put_lesson(teacher, saved_source, version=version).is_success  # A repeated request.
    assert put_lesson(teacher, MINIMAL_LESSON).status_code == 409
    teacher.delete("/lesson-files/mine.yaml")
    assert put_lesson(teacher, MINIMAL_LESSON, version=version).status_code == 409


def test_rejected_or_failed_save_keeps_the_file(teacher, tmp_path, monkeypatch):
    def fail_to_sync(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    version = save_lesson(teacher, MINIMAL_LESSON)["version"]
    for source in (
        "steps: 3",
        build_lesson_source(view="a=b"),
        "#" + "神" * (limits.LESSON_BYTES // 2),
    ):
        assert put_lesson(teacher, source, version=version).status_code == 422
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_to_sync)
        assert put_lesson(teacher, f"{MINIMAL_LESSON}#", version=version).status_code == 507
    assert [path.read_text() for path in (tmp_path / "lessons").iterdir()] == [MINIMAL_LESSON]


def test_invalid_names_and_excess_files_are_rejected(teacher, tmp_path, monkeypatch):
    save_lesson(teacher, MINIMAL_LESSON)
    names = "..%2Fa.yaml", "..%5Ca.yaml", ".a.yaml", "a.py", "a%00.yaml", "con.yaml", "1-.yaml"
    for name in (*names, "a" * 300 + ".yaml", "2-MINE.yml", "..%2Fglassnet.db"):
        assert put_lesson(teacher, MINIMAL_LESSON, name).is_client_error, name
        assert teacher.get(f"/lesson-files/{name}").status_code == 404
    monkeypatch.setattr(limits, "LESSON_FILES", 1)
    assert put_lesson(teacher, MINIMAL_LESSON, "other.yaml").status_code == 409
    assert [path.name for path in tmp_path.rglob("*.y*ml")] == ["mine.yaml"]


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"data": {"dataset": "iris"}, "training": {"optimizer": "sgd", "batch_size": None}},
        {"data": {"points": [[0, 1], [1, 0]], "labels": [0, 1]}, "init": "normal"},
        {"data": {"points": [[0, 1], [1, 0]], "labels": None, "features": ["x1"]}},
        {"data": {"x": [[0, 1e-7], [1, 0]], "y": [[0], [1]], "x_test": [[1, 1]], "y_test": [[1]]}},
        {
            "data": {"dataset": "moons", "noise": 0.2, "validation_fraction": 0.2, "seed": 4},
            "layers": [{"units": 3, "dropout": 0.1}, {"units": 1, "activation": "sigmoid"}],
            "training": {
                "optimizer": "adam",
                "l1": 1e-5,
                "schedule": {"kind": "cosine", "epochs": 9},
                "early_stopping": {"epochs_without_improvement": 5},
            },
        },
    ],
)
def test_captured_network_is_reproduced_for_a_student(teacher, student, spec):
    network = teacher.create(**spec)
    assert "weights" not in network.get("/lesson-step")
    network.step(steps=3)
    assert "weights" not in network.get("/lesson-step", weights=False)
    save_lesson(teacher, build_lesson_source(network=network.get("/lesson-step")))
    copy = Network(student, student.post("/lessons/mine/steps/step-1/open").json()["network"])
    keys = "layers", "loss", "training", "init", "init_scale", "data"
    expected, actual = network.get(), copy.get()
    assert {key: actual[key] for key in keys} == {key: expected[key] for key in keys}
    assert actual["train_loss"] == pytest.approx(expected["train_loss"])
    assert copy.get_weights() == network.get_weights()


def test_table_and_large_weights_cannot_be_captured(teacher):
    large_network = teacher.create(layers=[{"units": 100}, {"units": 100}, {"units": 1}])
    large_network.step(steps=1)
    for network in (large_network, teacher.create(data={"table": upload_table(teacher)["id"]})):
        assert teacher.get(f"{network.path}/lesson-step").status_code == 422


def test_step_without_a_goal_is_done_after_a_check(teacher, student):
    save_lesson(teacher, build_lesson_source(panels=["microscope", "data"]))
    assert parse_success(student.post("/lessons/mine/steps/step-1/check"))["met"]
    (step,) = student.get("/lessons/mine").json()["steps"]
    assert (step["done"], step["right"], step["options"]) == (True, None, [])
    assert (step["panels"], step["controls"]) == (["data", "microscope"], ["microscope"])
