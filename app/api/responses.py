"""Responses whose content a job has already serialised."""

import re
from urllib.parse import quote

from fastapi import Response

from app.schemas.npz import NPZ_MEDIA_TYPE


class SerializedJson(Response):
    media_type = "application/json"


def create_array_response(content: str | bytes) -> Response:
    """Text is JSON, and bytes are npz."""
    return (
        SerializedJson(content)
        if isinstance(content, str)
        else Response(content, media_type=NPZ_MEDIA_TYPE)
    )


def create_download(content: bytes, name: str, suffix: str, media_type: str) -> Response:
    """`name` is user input, so characters that are syntax in a path or a header are replaced."""
    printable_name = "".join(char if char.isprintable() else " " for char in name)
    file_name = (re.sub(r'[\\/:*?"<>|]', "_", printable_name).strip(" .") or "glassnet") + suffix
    ascii_name = re.sub(r"[^\w .-]", "_", file_name, flags=re.ASCII)
    encoded_name = quote(file_name, safe="")
    disposition = f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{encoded_name}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
