"""Validates the name and the content of a lesson's image."""

import ntpath
import re
from pathlib import PurePath
from xml.parsers import expat

from app import limits
from engine.errors import InputError

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
_SIGNATURES = {
    "image/png": rb"\x89PNG\r\n\x1a\n....IHDR",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBPVP8",
}
_SVG_ROOT = "http://www.w3.org/2000/svg svg"
_ACTIVE_ELEMENTS = {"script", "foreignobject", "iframe", "embed", "object", "handler"}
_LOCAL_REFERENCE = re.compile(r"#|data:image/(png|jpeg|gif|webp)[;,]")
_EXTERNAL_STYLE = re.compile(r"""@import|url\((?![\s"']*(#|data:))""", re.IGNORECASE)


def is_image_name(name: str) -> bool:
    """True for a visible file in the lesson directory itself, with an image's extension."""
    return is_plain_file_name(name) and PurePath(name).suffix.lower() in MEDIA_TYPES


def is_plain_file_name(name: str) -> bool:
    """Excludes paths, hidden files, and names that Windows or a file system would reject."""
    return (
        name.isprintable()
        and 0 < len(name.encode()) <= 200
        and not re.search(r"^\.|[/\\:]", name)
        and not ntpath.isreserved(name)
    )


def validate_image(name: str, content: bytes) -> str:
    """Returns the media type."""
    if not is_image_name(name):
        raise InputError(("file",), "image-name", name=name)
    if len(content) > limits.LESSON_IMAGE_BYTES:
        limit = limits.LESSON_IMAGE_BYTES // 2**20
        raise InputError(("file",), "image-size", name=name, limit=limit)
    media_type = MEDIA_TYPES[PurePath(name).suffix.lower()]
    if media_type not in _SIGNATURES:
        _validate_svg(name, content)
    elif not re.match(_SIGNATURES[media_type], content, re.DOTALL):
        raise InputError(("file",), "image-content", name=name)
    return media_type


def _validate_svg(name: str, content: bytes) -> None:
    """An <img> runs no script anyway. This protects a user who saves the file and opens it."""
    tags: list[str] = []

    def reject(part: str) -> None:
        raise InputError(("file",), "image-script", name=name, part=part[:60])

    def check_style(text: str) -> None:
        if match := _EXTERNAL_STYLE.search(text):
            reject(text[match.start() :])

    def check_element(tag: str, attributes: dict[str, str]) -> None:
        tags.append(tag)
        if (local_name := tag.rpartition(" ")[2]).lower() in _ACTIVE_ELEMENTS:
            reject(f"<{local_name}>")
        for qualified_name, value in attributes.items():
            attribute = qualified_name.rpartition(" ")[2].lower()
            is_external = attribute in ("href", "src") and not _LOCAL_REFERENCE.match(value)
            is_animated_link = attribute == "attributename" and re.search("href|^on", value)
            is_script = re.match("on[a-z]+$", attribute) and " " not in qualified_name
            if is_script or is_external or is_animated_link or "javascript:" in value.lower():
                reject(f"{attribute}={value}")
            check_style(value)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler = check_element
    parser.CharacterDataHandler = check_style
    parser.EntityDeclHandler = lambda *_: reject("<!ENTITY>")
    parser.ProcessingInstructionHandler = lambda target, _: (
        reject(f"<?{target}?>") if target == "xml-stylesheet" else None
    )
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # The last two are for encodings.
        if isinstance(error, InputError):
            raise
        raise InputError(("file",), "image-content", name=name) from error
    if tags[0] != _SVG_ROOT:
        raise InputError(("file",), "image-content", name=name)
