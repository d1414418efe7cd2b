"""Validates the teacher's lessons at build time, since a site's visitors cannot correct them."""

from contextlib import suppress
from pathlib import Path

from app.errors import ConflictError
from app.i18n import format_message
from app.services.lessons.repository import LessonRepository, list_lesson_paths
from app.site.packages import Files, ProgressReporter
from app.storage.lesson_images import LessonImageStore
from app.workers.inline import InlineJobExecutor
from engine.errors import GlassnetError


async def read_lesson_files(directory: Path, report_warning: ProgressReporter) -> Files:
    """The lesson files, and the images that they show."""
    paths = list_lesson_paths(directory)
    if not paths:
        raise ConflictError("site-no-lessons", directory=str(directory))
    async with InlineJobExecutor() as executor:
        repository = LessonRepository(executor, directory)
        issues, parsed_files = await repository.list_issues(), await repository.parse_files()
    lines = [format_message("lesson-file-issue", **issue.model_dump()) for issue in issues]
    if not all(issue.is_warning for issue in issues):
        raise ConflictError("site-lessons", issues="\n".join(lines))
    for line in lines:
        report_warning(line)
    files = {f"lessons/{path.name}": path.read_bytes() for path in paths}
    for name in sorted({name for path in paths for name, _ in parsed_files[path].images}):
        with suppress(GlassnetError):  # It has been reported as a warning.
            files[f"lessons/{name}"] = LessonImageStore(directory).read(name).content
    return files
