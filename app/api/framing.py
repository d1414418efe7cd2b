"""Which sites may show the pages in a frame. The browser enforces it, through `frame-ancestors`."""

from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from starlette.requests import Request

from app.config import Settings

LOOPBACK_SOURCES = ("http://localhost:*", "http://127.0.0.1:*")
FRAME_DESTINATIONS = ("iframe", "frame", "embed", "object")
DEFAULT_PORTS = {"http": 80, "https": 443}


def list_frame_sources(settings: Settings) -> list[str]:
    """The sources of `frame-ancestors`, other than 'self'."""
    return [*settings.embed_origins, *(() if settings.classroom else LOOPBACK_SOURCES)]


def find_refused_origin(request: Request, settings: Settings) -> str | None:
    """The origin of a parent page that the browser would refuse, or "" if it is not disclosed.

    None if the request is allowed, or if its headers do not decide the question.
    """
    headers, sources = request.headers, list_frame_sources(settings)
    if destination := headers.get("sec-fetch-dest"):
        is_foreign_frame = (
            destination in FRAME_DESTINATIONS and headers.get("sec-fetch-site") != "same-origin"
        )
    else:
        # Plain HTTP has no Sec-Fetch headers, so only `embed` tells a frame from a followed link.
        is_foreign_frame = request.query_params.get("embed") == "1"
    if not is_foreign_frame:
        return None
    origin = _parse_origin(headers.get("referer", ""))
    if origin is None:
        return "" if destination and not sources else None
    own_origins = f"http://{headers.get('host')}", _parse_origin(str(settings.public_url or ""))
    is_allowed = any(_matches_source(origin, url) for url in (*sources, *own_origins) if url)
    return None if is_allowed else origin


def _parse_origin(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        if parts.scheme not in DEFAULT_PORTS or not parts.hostname:
            return None
        host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
        has_port = parts.port not in (None, DEFAULT_PORTS[parts.scheme])
    except ValueError:
        return None
    return f"{parts.scheme}://{host}" + (f":{parts.port}" if has_port else "")


def _matches_source(origin: str, source: str) -> bool:
    """As in a Content-Security-Policy, an http source also matches https."""
    pattern = source.lower().rstrip("/").replace("[", "[[]")
    scheme = origin.partition(":")[0]
    if scheme == "https":
        pattern = pattern.replace("http:", "https:", 1)
    return fnmatchcase(origin, pattern) or fnmatchcase(f"{origin}:{DEFAULT_PORTS[scheme]}", pattern)
