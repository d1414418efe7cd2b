"""The teacher's lesson files, and the lessons' images."""

from typing import Annotated, Any

from fastapi import APIRouter, File, Path, Response, UploadFile

from app import limits
from app.api.dependencies import TEACHER_ONLY, ExperimentAtStep, Language, LessonAuthoring, UserId
from app.api.exception_handlers import describe_errors
from app.api.routes.lessons import LessonLanguage
from app.schemas.lesson_authoring import (
    LessonDraft,
    LessonFileListItem,
    LessonFormat,
    LessonImage,
    LessonPreview,
    LessonSource,
    LessonUpdate,
)
from app.schemas.lesson_pages import CONTROLS, FACT_WORDS, FACTS, PANEL_BY_CONTROL

router = APIRouter(tags=["Writing lessons"], responses=describe_errors(403, 404, 409))

FileName = Annotated[str, Path(max_length=1_000)]
IMAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; sandbox",
    "Cache-Control": "private, no-cache",
}


@router.get("/lesson-format", dependencies=TEACHER_ONLY)
async def get_lesson_format() -> LessonFormat:
    """The controls and the facts that a step can use on each page."""
    fields = {"controls": CONTROLS, "facts": FACTS, "fact_words": FACT_WORDS}
    return LessonFormat.model_validate(fields | {"panel_by_control": PANEL_BY_CONTROL})


@router.get("/lesson-files", dependencies=TEACHER_ONLY)
async def list_lesson_files(
    authoring: LessonAuthoring, language: LessonLanguage
) -> list[LessonFileListItem]:
    """The built-in lesson files, then the teacher's, including invalid ones."""
    return await authoring.list_files(language)


@router.get("/lesson-files/{name}", dependencies=TEACHER_ONLY)
async def get_lesson_file(
    name: FileName, authoring: LessonAuthoring, built_in: bool = False
) -> LessonSource:
    """The file's YAML, and the version to send with a change."""
    return authoring.read_file(name, built_in)


@router.put("/lesson-files/{name}", dependencies=TEACHER_ONLY)
async def save_lesson_file(
    name: FileName, authoring: LessonAuthoring, language: LessonLanguage, update: LessonUpdate
) -> LessonSource:
    """Create or replace the file. If it has changed since `version`, the status is 409."""
    return await authoring.save_file(name, update, language)


@router.delete("/lesson-files/{name}", status_code=204, dependencies=TEACHER_ONLY)
async def delete_lesson_file(name: FileName, authoring: LessonAuthoring) -> None:
    """Delete the file. Its images and the students' progress are kept."""
    authoring.delete_file(name)


@router.post("/lesson-previews", dependencies=TEACHER_ONLY)
async def preview_lesson(
    authoring: LessonAuthoring,
    text_language: LessonLanguage,
    language: Language,
    draft: LessonDraft,
) -> LessonPreview:
    """Check and render a lesson's YAML without saving it."""
    return await authoring.build_preview(draft.source, text_language, language)


@router.get("/networks/{id}/lesson-step", dependencies=TEACHER_ONLY)
async def describe_step_network(
    experiment: ExperimentAtStep, authoring: LessonAuthoring, weights: bool = True
) -> dict[str, Any]:
    """The network as the `network` of a lesson step."""
    return await authoring.describe_network(experiment, weights)


@router.get("/lesson-images", dependencies=TEACHER_ONLY)
async def list_lesson_images(authoring: LessonAuthoring) -> list[LessonImage]:
    """The images in the lesson directory."""
    return await authoring.list_images()


@router.post("/lesson-images", status_code=201, dependencies=TEACHER_ONLY)
async def upload_lesson_image(
    authoring: LessonAuthoring, file: Annotated[UploadFile, File()]
) -> LessonImage:
    """Store a PNG, JPEG, GIF, WebP or SVG file. The response has the name to use in Markdown."""
    content = await file.read(limits.LESSON_IMAGE_BYTES + 1)
    return await authoring.add_image(file.filename or "", content)


@router.get("/lesson-images/{name}", response_class=Response)
async def get_lesson_image(name: FileName, _: UserId, authoring: LessonAuthoring) -> Response:
    """The image's content."""
    content, media_type = authoring.read_image(name)
    return Response(content, media_type=media_type, headers=IMAGE_HEADERS)


@router.delete("/lesson-images/{name}", status_code=204, dependencies=TEACHER_ONLY)
async def delete_lesson_image(name: FileName, authoring: LessonAuthoring) -> None:
    """Delete an image that no lesson shows."""
    await authoring.delete_image(name)
