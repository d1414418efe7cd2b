"""Loads the bundled lesson files, then the teacher's. A modified file is parsed again."""

import asyncio
import os
import re
import stat
from functools import partial
from pathlib import Path

from app import assets, limits
from app.domain.ownership import TEACHER
from app.errors import NotFoundError
from app.jobs.executor import JobExecutor
from app.jobs.lessons.issues import Issue, create_error
from app.jobs.lessons.parsing import ParsedLesson, parse_lesson
from app.schemas.lesson_files import LessonFile, StepFile
from app.schemas.lessons import LessonFileIssue
from app.storage.lesson_images import LessonImageStore
from engine.errors import InputError

BUILT_IN_DIRECTORY = assets.TEMPLATES / "lessons"


class LessonRepository:
    def __init__(self, executor: JobExecutor, lesson_directory: Path) -> None:
        self._executor = executor
        self._directories = BUILT_IN_DIRECTORY, lesson_directory
        self._images = LessonImageStore(lesson_directory)
        self._cache: dict[Path, tuple[tuple[int, ...], ParsedLesson]] = {}  # With a file version.
        self._parse_lock = asyncio.Lock()

    async def load_all(self) -> dict[str, LessonFile]:
        """By id. A teacher's file replaces the bundled lesson with the same id."""
        return {
            get_lesson_id(path): parsed.lesson
            for path, parsed in (await self.parse_files()).items()
            if parsed.lesson
        }

    async def list_issues(self, language: str = "en") -> list[LessonFileIssue]:
        return [
            issue.localize(decode_file_name(path.name), language)
            for path, parsed in (await self.parse_files()).items()
            for issue in self.collect_issues(parsed)
        ]

    def collect_issues(self, parsed: ParsedLesson) -> list[Issue]:
        """Adds the issues of its images, which can change while the lesson file does not."""
        issues = list(parsed.issues)
        for name, issue in parsed.images:
            try:
                self._images.read(name)
            except NotFoundError:
                issues.append(issue)
            except InputError as error:
                message_id = f"error-{error.reason}"
                issues.append(issue._replace(message_id=message_id, values=error.values))
        return issues

    async def get_or_raise(self, lesson_id: str) -> LessonFile:
        lesson = (await self.load_all()).get(lesson_id)
        if lesson is None:
            raise NotFoundError("lesson")
        return lesson

    async def get_step_or_raise(self, lesson_id: str, step_id: str) -> StepFile:
        for step in (await self.get_or_raise(lesson_id)).steps:
            if step.id == step_id:
                return step
        raise NotFoundError("lesson")

    async def parse_files(self) -> dict[Path, ParsedLesson]:
        async with self._parse_lock:
            paths = [path for item in self._directories for path in list_lesson_paths(item)]
            self._cache = {path: self._cache[path] for path in paths if path in self._cache}
            return {path: await self._parse_file(path) for path in paths}

    async def _parse_file(self, path: Path) -> ParsedLesson:
        try:
            file_stat = path.stat()  # noqa: ASYNC240 - a few small local files
            if not stat.S_ISREG(file_stat.st_mode) or file_stat.st_size > limits.LESSON_BYTES:
                limit = limits.LESSON_BYTES // 2**20
                return ParsedLesson(None, [create_error((), "lesson-size", limit=limit)])
            # Two saves can fall within one tick of the file system's clock.
            version = file_stat.st_mtime_ns, file_stat.st_size, file_stat.st_ino
            if path not in self._cache or self._cache[path][0] != version:
                job = partial(parse_lesson, path.read_bytes())  # noqa: ASYNC240
                self._cache[path] = version, await self._executor.run(TEACHER, job)
        except OSError as error:
            issue = create_error((), "lesson-file-error", cause=str(error.strerror))
            return ParsedLesson(None, [issue])
        return self._cache[path][1]


def list_lesson_paths(directory: Path) -> list[Path]:
    return sorted(directory.glob("[!.]*.y*ml", case_sensitive=False))


def decode_file_name(name: str) -> str:
    """Escapes bytes that are not UTF-8, as in a name extracted from a GBK archive."""
    return os.fsencode(name).decode(errors="backslashreplace")


def get_lesson_id(path: Path) -> str:
    """A leading number in the file name sets the order, and is not part of the id."""
    return re.sub(r"\W+", "-", re.sub(r"^\d+[-_ ]", "", decode_file_name(path.stem)))
