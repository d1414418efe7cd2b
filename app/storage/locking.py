"""The lock on a server's data directory, and the URL of the server that holds it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.errors import StorageError

URL_FILE_NAME = "glassnet.url"


@contextmanager
def lock_data_directory(directory: Path) -> Iterator[None]:
    """Creates `directory` if it is missing, and keeps a second server from using it."""
    lock = FileLock(directory / "glassnet.lock", mode=0o600)
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise StorageError("directory-busy", directory=str(directory)) from None
    except OSError as error:
        raise StorageError("directory", directory=str(directory), cause=str(error)) from error
    try:
        (directory / URL_FILE_NAME).unlink(missing_ok=True)  # Left by a server that was killed.
        yield
    finally:
        (directory / URL_FILE_NAME).unlink(missing_ok=True)
        lock.release()


def write_server_url(directory: Path, url: str) -> None:
    with suppress(OSError):  # With a full disk, the server must still start.
        (directory / URL_FILE_NAME).touch(0o600)
        (directory / URL_FILE_NAME).write_text(url)


def read_server_url(directory: Path) -> str | None:
    with suppress(OSError):
        return (directory / URL_FILE_NAME).read_text()
    return None
