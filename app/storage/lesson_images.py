"""Stores the lessons' images, as files beside the lesson files."""

import itertools
import re
from pathlib import Path, PurePath, PureWindowsPath
from typing import NamedTuple

from app import limits
from app.errors import NotFoundError, QuotaExceededError
from app.jobs.lessons.images import is_image_name, validate_image
from app.storage.atomic_files import delete_file, write_atomically

MAX_STEM_LENGTH = 40


class Image(NamedTuple):
    content: bytes
    media_type: str


class LessonImageStore:
    def __init__(self, directory: Path) -> None:
        self._directory = directory

    def list_sizes(self) -> dict[str, int]:
        """Each image's size in bytes, by name."""
        paths = sorted(self._directory.glob("*"))
        return {path.name: path.stat().st_size for path in paths if self._is_stored(path.name)}

    def read(self, name: str) -> Image:
        """Validates each time, since a file may have been copied into the directory."""
        content = self._read_content(name)
        if content is None:
            raise NotFoundError("image")
        return Image(content, validate_image(name, content))

    def add(self, uploaded_name: str, content: bytes) -> str:
        """Returns the stored name. Another image with that name is kept, and this one numbered."""
        original = PurePath(PureWindowsPath(uploaded_name).name)
        # Markdown would need spaces and brackets to be escaped.
        stem = re.sub(r"\W+", "-", original.stem)[:MAX_STEM_LENGTH].strip("-") or "image"
        suffix = original.suffix.lower()
        validate_image(stem + suffix, content)
        names = (f"{stem}{f'-{n}' if n > 1 else ''}{suffix}" for n in itertools.count(1))
        name = next(name for name in names if self._is_available(name, content))
        if not self._is_stored(name):
            if sum(self.list_sizes().values()) + len(content) > limits.ALL_LESSON_IMAGE_BYTES:
                limit = limits.ALL_LESSON_IMAGE_BYTES // 2**20
                raise QuotaExceededError("quota-images", limit=limit)
            write_atomically(self._directory / name, content)
        return name

    def delete(self, name: str) -> None:
        if not self._is_stored(name):
            raise NotFoundError("image")
        delete_file(self._directory / name)

    def _is_available(self, name: str, content: bytes) -> bool:
        exists = (self._directory / name).exists(follow_symlinks=False)
        return not exists or self._read_content(name) == content

    def _is_stored(self, name: str) -> bool:
        """A symbolic link counts only if its target is in the directory too."""
        path = self._directory / name
        return (
            is_image_name(name)
            and path.is_file()
            and path.resolve().is_relative_to(self._directory.resolve())
        )

    def _read_content(self, name: str) -> bytes | None:
        """Reads one byte more than the limit, which is enough to reject a larger file."""
        if not self._is_stored(name):
            return None
        try:
            with (self._directory / name).open("rb") as file:
                return file.read(limits.LESSON_IMAGE_BYTES + 1)
        except OSError:
            return None
