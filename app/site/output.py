"""Writes the site's directory. A marker file lists the files of the last build."""

from pathlib import Path

from app.errors import StorageError
from app.site.packages import Files

MARKER_NAME = ".glassnet-site"


def require_writable_directory(directory: Path) -> None:
    """Accepts a missing directory, an empty one, or one that holds an earlier build."""
    try:
        is_foreign = directory.exists() and any(directory.iterdir())
    except OSError as error:
        raise StorageError("site-write", directory=str(directory), cause=str(error)) from error
    if is_foreign and not (directory / MARKER_NAME).is_file():
        raise StorageError("site-directory", directory=str(directory))


def write_site(directory: Path, files: Files) -> None:
    """Removes the rest of an earlier build, but no file that someone else added, such as CNAME."""
    marker_path = directory / MARKER_NAME
    try:
        directory.mkdir(parents=True, exist_ok=True)
        old_names = set(marker_path.read_text("utf-8").splitlines() if marker_path.exists() else [])
        # Written first, so that the next build can replace an interrupted one.
        marker_path.write_text("\n".join(sorted(old_names | files.keys())), "utf-8")
        for name, content in files.items():
            (directory / name).parent.mkdir(exist_ok=True)
            (directory / name).write_bytes(content)
        for name in old_names - files.keys():
            if (directory / name).resolve().is_relative_to(directory.resolve()):
                (directory / name).unlink(missing_ok=True)
        marker_path.write_text("\n".join(sorted(files)), "utf-8")
    except OSError as error:
        raise StorageError("site-write", directory=str(directory), cause=str(error)) from error
