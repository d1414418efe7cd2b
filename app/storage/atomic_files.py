"""Writes and deletes the teacher's files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.errors import StorageError


@contextmanager
def convert_os_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError("lesson-write", name=path.name, cause=str(error.strerror)) from error


def write_atomically(path: Path, content: bytes) -> None:
    """After a failure or a crash, `path` has either its old content or all of `content`."""
    with convert_os_errors(path):
        path.parent.mkdir(mode=0o700, exist_ok=True)
        # The temporary file is hidden, so that it is never listed as a lesson or an image.
        with tempfile.NamedTemporaryFile(
            dir=path.parent, prefix=".", delete_on_close=False
        ) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path)


def delete_file(path: Path) -> None:
    with convert_os_errors(path):
        path.unlink(missing_ok=True)
