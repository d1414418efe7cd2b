"""Reads, checks, saves and deletes the teacher's lesson files and images."""

import hashlib
from functools import partial
from pathlib import Path
from typing import Any

from app import limits
from app.domain.experiment import Experiment
from app.domain.ownership import TEACHER
from app.errors import ConflictError, NotFoundError, QuotaExceededError
from app.jobs.executor import JobExecutor
from app.jobs.lessons.capturing import describe_network
from app.jobs.lessons.exercise_templates import generate_examples
from app.jobs.lessons.images import is_plain_file_name
from app.jobs.lessons.parsing import ParsedLesson, parse_lesson
from app.jobs.lessons.yaml_documents import decode_source
from app.schemas.lesson_authoring import (
    LessonFileListItem,
    LessonImage,
    LessonPreview,
    LessonSource,
    LessonUpdate,
)
from app.services.lessons.rendering import build_lesson
from app.services.lessons.repository import (
    BUILT_IN_DIRECTORY,
    LessonRepository,
    decode_file_name,
    get_lesson_id,
    list_lesson_paths,
)
from app.storage.atomic_files import convert_os_errors, delete_file, write_atomically
from app.storage.lesson_images import Image, LessonImageStore
from app.storage.progress import StepProgress
from engine.errors import InputError


class AuthoringService:
    def __init__(
        self, executor: JobExecutor, repository: LessonRepository, lesson_directory: Path
    ) -> None:
        self._executor, self._repository, self._directory = executor, repository, lesson_directory
        self._images = LessonImageStore(lesson_directory)

    async def list_files(self, language: str) -> list[LessonFileListItem]:
        return [
            LessonFileListItem(
                name=(name := decode_file_name(path.name)),
                id=get_lesson_id(path),
                title=parsed.document.get_text(language).title if parsed.document else name,
                step_count=len(parsed.document.steps) if parsed.document else 0,
                is_built_in=path.parent == BUILT_IN_DIRECTORY,
                issue_count=len(self._repository.collect_issues(parsed)),
            )
            for path, parsed in (await self._repository.parse_files()).items()
        ]

    def read_file(self, name: str, is_built_in: bool) -> LessonSource:
        path = _find_path(BUILT_IN_DIRECTORY if is_built_in else self._directory, name)
        if path is None:
            raise NotFoundError("lesson")
        content = _read_content(path)
        _require_size(content)
        try:
            return _build_source(path, content)
        except UnicodeDecodeError as error:
            raise ConflictError("lesson-encoding", name=name) from error

    async def save_file(self, name: str, update: LessonUpdate, language: str) -> LessonSource:
        """Rejects a source that has any issue, so that students never get a broken lesson."""
        content = update.source.encode()
        if issues := self._repository.collect_issues(await self._parse(content)):
            issue = issues[0].localize(name, language)
            raise InputError(("source",), "lesson-issue", line=issue.line, message=issue.message)
        # Nothing is awaited from here on, so no save can come between the check and the write.
        path = _find_path(self._directory, name)
        # A repeated request, after a lost response, finds its own content.
        accepted_versions = update.version, _compute_version(content)
        if path and _compute_version(_read_content(path)) not in accepted_versions:
            raise ConflictError("lesson-changed")
        if path is None and update.version is not None:
            raise ConflictError("lesson-deleted")
        path = path or self._validate_new_path(name)
        write_atomically(path, content)
        return _build_source(path, content)

    def delete_file(self, name: str) -> None:
        if (path := _find_path(self._directory, name)) is None:
            raise NotFoundError("lesson")
        delete_file(path)

    async def build_preview(self, source: str, text_language: str, language: str) -> LessonPreview:
        parsed = await self._parse(source.encode())
        issues = [issue.localize("", language) for issue in self._repository.collect_issues(parsed)]
        if (document := parsed.document) is None:
            return LessonPreview(issues=issues, lesson=None, problems=[])
        progress = {("", step.id): StepProgress(done=True) for step in document.steps}
        return LessonPreview(
            issues=issues,
            lesson=build_lesson("", document, progress, text_language),
            problems=await self._executor.run(TEACHER, partial(generate_examples, document)),
        )

    async def describe_network(
        self, experiment: Experiment, includes_weights: bool
    ) -> dict[str, Any]:
        job = partial(describe_network, experiment.context, includes_weights)
        return await self._executor.run(TEACHER, job)

    async def list_images(self) -> list[LessonImage]:
        used_names = await self._list_used_images()
        return [
            LessonImage(name=name, size=size, is_used=name in used_names)
            for name, size in self._images.list_sizes().items()
        ]

    def read_image(self, name: str) -> Image:
        return self._images.read(name)

    async def add_image(self, uploaded_name: str, content: bytes) -> LessonImage:
        used_names = await self._list_used_images()
        name = self._images.add(uploaded_name, content)
        return LessonImage(name=name, size=len(content), is_used=name in used_names)

    async def delete_image(self, name: str) -> None:
        if name in await self._list_used_images():
            raise ConflictError("image-used", name=name)
        self._images.delete(name)

    async def _list_used_images(self) -> set[str]:
        parsed_files = (await self._repository.parse_files()).values()
        return {name for parsed in parsed_files for name, _ in parsed.images}

    async def _parse(self, content: bytes) -> ParsedLesson:
        _require_size(content)
        return await self._executor.run(TEACHER, partial(parse_lesson, content))

    def _validate_new_path(self, name: str) -> Path:
        path, paths = self._directory / name, list_lesson_paths(self._directory)
        is_valid = is_plain_file_name(name) and path.suffix in (".yaml", ".yml")
        if not is_valid or not 0 < len(get_lesson_id(path)) <= limits.NAME_LENGTH:
            raise InputError(("path", "name"), "lesson-name", name=name)
        for other_path in paths:
            if get_lesson_id(other_path).casefold() == get_lesson_id(path).casefold():
                raise ConflictError("lesson-id-taken", name=decode_file_name(other_path.name))
        if len(paths) >= limits.LESSON_FILES:
            raise QuotaExceededError("quota-lessons", limit=limits.LESSON_FILES)
        return path


def _find_path(directory: Path, name: str) -> Path | None:
    """Searches the directory's listing, so that `name` is never interpreted as a path."""
    paths = filter(Path.is_file, list_lesson_paths(directory))
    return next((path for path in paths if decode_file_name(path.name) == name), None)


def _read_content(path: Path) -> bytes:
    with convert_os_errors(path), path.open("rb") as file:
        return file.read(limits.LESSON_BYTES + 1)


def _require_size(content: bytes) -> None:
    if len(content) > limits.LESSON_BYTES:
        raise InputError(("source",), "lesson-size", limit=limits.LESSON_BYTES // 2**20)


def _compute_version(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]


def _build_source(path: Path, content: bytes) -> LessonSource:
    return LessonSource(
        name=decode_file_name(path.name),
        id=get_lesson_id(path),
        source=decode_source(content),
        version=_compute_version(content),
    )
