"""Uploading, serving, backing up and publishing the lessons' images."""

import sys

import pytest

from app import limits
from app.site.lessons import read_lesson_files
from app.storage.backup import create_backup
from tests.support.api import parse_success
from tests.support.in_process import InProcessServer
from tests.support.lessons import build_image, build_lesson_source, save_lesson, upload_image

LESSON = build_lesson_source(en={"title": "A", "text": "![A figure](figure.png)"})


def build_svg(body, prolog=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prolog}<svg {namespaces}>{body}</svg>".encode()


VALID_IMAGES = {f"a.{name}": build_image(name) for name in ("png", "jpeg", "gif", "webp")} | {
    "a.svg": build_svg(
        '<style>*{fill: url("#a")}</style><use xlink:href="#a" clip-path="url(#b)"/>',
        '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">',
    )
}
INVALID_IMAGES = {
    "html.png": b"<html><script>alert(1)</script>",
    "jpeg.png": build_image("jpeg"),
    "empty.gif": b"",
    "png.svg": build_image(),
    "html.svg": b"<html/>",
    "encoding.svg": build_svg("", '<?xml version="1.0" encoding="gbk"?>'),
    "script.svg": build_svg("<script>alert(1)</script>"),
    "handler.svg": build_svg('<g onload="alert(1)"/>'),
    "link.svg": build_svg('<a xlink:href="javascript:alert(1)"/>'),
    "animation.svg": build_svg('<a><set attributeName="href" to="x"/></a>'),
    "foreign.svg": build_svg("<foreignObject/>"),
    "external.svg": build_svg('<image href="https://example.invalid/a.png"/>'),
    "import.svg": build_svg("<style>@import 'https://example.invalid';</style>"),
    "entity.svg": build_svg("&a;", '<!DOCTYPE svg [<!ENTITY a "b">]>'),
    "large.png": build_image() + bytes(limits.LESSON_IMAGE_BYTES),
    "page.html": b"<html/>",
}


def test_uploaded_images_are_served_to_a_student(teacher, student):
    for name, content in VALID_IMAGES.items():
        assert parse_success(upload_image(teacher, name, content))["name"] == name
        response = student.get(f"/lesson-images/{name}")
        assert response.content == content
        assert response.headers["content-type"].startswith(f"image/{name[2:]}")
        assert "sandbox" in response.headers["content-security-policy"]


def test_invalid_images_are_neither_stored_nor_served(teacher, tmp_path):
    (tmp_path / "lessons").mkdir()
    for name, content in INVALID_IMAGES.items():
        response = upload_image(teacher, name, content)
        assert (response.status_code, name in response.text) == (422, True), name
        assert not (tmp_path / "lessons" / name).exists()
        (tmp_path / "lessons" / name).write_bytes(content)
        assert teacher.get(f"/lesson-images/{name}").status_code in (404, 422), name


@pytest.mark.skipif(sys.platform == "win32", reason="creates a symbolic link")
def test_names_cannot_leave_the_lesson_directory(teacher, tmp_path):
    (tmp_path / "private.png").write_bytes(build_image())
    for name in ("../up.png", "..\\up.png", "/up.PNG"):
        assert parse_success(upload_image(teacher, name, build_image()))["name"] == "up.png"
    (tmp_path / "lessons/link.png").symlink_to(tmp_path / "private.png")
    for name in (
        "..%2Fprivate.png",
        "..%5Cprivate.png",
        "link.png",
        "a%00.png",
        "a" * 300 + ".png",
    ):
        assert teacher.get(f"/lesson-images/{name}").status_code == 404
        assert teacher.delete(f"/lesson-images/{name}").status_code == 404
    assert [path.name for path in tmp_path.glob("*.png")] == ["private.png"]


def test_upload_keeps_another_image_and_respects_the_total(teacher, monkeypatch):
    images = build_image(), build_image(color="red"), build_image()
    names = [parse_success(upload_image(teacher, "图 (1).png", image))["name"] for image in images]
    assert names == ["图-1.png", "图-1-2.png", "图-1.png"]
    monkeypatch.setattr(limits, "ALL_LESSON_IMAGE_BYTES", sum(map(len, images[:2])))
    assert upload_image(teacher, "other.png", images[0]).status_code == 409


def test_missing_image_is_reported_and_a_used_one_is_kept(teacher, tmp_path):
    (tmp_path / "lessons").mkdir()
    (tmp_path / "lessons/mine.yaml").write_text(LESSON)
    (issue,) = teacher.get("/lesson-problems").json()
    assert (issue["line"], "figure.png" in issue["message"]) == (7, True)
    upload_image(teacher, "figure.png", build_image())
    assert teacher.get("/lesson-problems").json() == []
    assert teacher.delete("/lesson-images/figure.png").status_code == 409


def test_backup_restores_lessons_with_their_images(teacher, tmp_path, tmp_path_factory):
    upload_image(teacher, "figure.png", build_image())
    save_lesson(teacher, LESSON)
    restored_directory = tmp_path_factory.mktemp("restored")
    create_backup(tmp_path, restored_directory / "glassnet.db")
    with InProcessServer(restored_directory) as server:
        assert server.api.get("/lesson-images/figure.png").content == build_image()
        assert server.api.get("/lesson-files/mine.yaml").json()["source"] == LESSON


async def test_site_gets_only_the_images_that_lessons_show(tmp_path):
    (tmp_path / "mine.yaml").write_text(LESSON)
    for name in ("figure.png", "unused.png"):
        (tmp_path / name).write_bytes(build_image())
    files = await read_lesson_files(tmp_path, pytest.fail)
    assert files.keys() == {"lessons/mine.yaml", "lessons/figure.png"}
