"""The HTML pages and their static files. Every link is relative, to work under a path prefix."""

import json
import mimetypes
from functools import partial

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

from app import assets
from app.api.dependencies import get_service
from app.api.framing import find_refused_origin
from app.config import Settings
from app.i18n import format_message, select_language

PAGES = {
    "/": "playground",
    "/gradients": "gradients",
    "/approximation": "approximation",
    "/lessons": "lessons",
    "/class": "class",
    "/docs": "docs",
}
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
UNHASHED_FILES = ("manifest.json", "notices.txt")
REFUSED_FRAME_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; font-src 'self'; base-uri 'none'; "
    "form-action 'none'"
)

router = APIRouter(include_in_schema=False)
_templates = Environment(
    loader=FileSystemLoader(assets.TEMPLATES), autoescape=True, undefined=StrictUndefined
)


class _HashedStaticFiles(StaticFiles):
    """A file's name includes a hash of its content, so it can be cached indefinitely."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        cache_control = (
            "no-cache" if path in UNHASHED_FILES else "public, max-age=31536000, immutable"
        )
        response.headers["Cache-Control"] = cache_control
        return response


def add_pages(app: FastAPI) -> None:
    app.include_router(router)
    app.exception_handler(404)(handle_not_found)
    app.mount("/static", _create_static_app())


def render_page(
    name: str, language: str, root_url: str, files: dict[str, str], site_config: object = None
) -> str:
    """`files` is the page's entry in the manifest. Only the static site has a `site_config`."""
    return _templates.get_template(f"{name}.html").render(
        language=language,
        home=root_url,
        files=files,
        site_config=site_config,
        say=lambda message_id: format_message(message_id, language),
    )


def _create_static_app() -> ASGIApp:
    # Python takes these from the Windows registry, where a script is often text/plain.
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return GZipMiddleware(_HashedStaticFiles(directory=assets.DIST), compresslevel=6)


async def handle_not_found(request: Request, error: HTTPException) -> Response:
    """Redirects a mistyped page URL, such as /Class/, to the page."""
    path = request.url.path
    if path.startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return await http_exception_handler(request, error)
    normalized_path = path.lower().rstrip("/.")
    if normalized_path in PAGES:
        return RedirectResponse(
            f"{_get_relative_root(request)}{normalized_path[1:]}?{request.url.query}".rstrip("?")
        )
    return await _serve_page("missing", request, status=404)


async def _serve_page(name: str, request: Request, status: int = 200) -> HTMLResponse:
    language = select_language(request.headers.get("accept-language"))
    manifest = json.loads((assets.DIST / "manifest.json").read_bytes())
    html = render_page(name, language, _get_relative_root(request), manifest[name])
    return HTMLResponse(html, status, headers={"Cache-Control": "no-cache"})


async def _serve_page_or_notice(name: str, request: Request) -> HTMLResponse:
    origin = find_refused_origin(request, get_service(request, Settings))
    if origin is None:
        return await _serve_page(name, request)
    language = select_language(request.headers.get("accept-language"))
    html = _templates.get_template("refused_frame.html").render(
        language=language,
        files=json.loads((assets.DIST / "manifest.json").read_bytes())["missing"],
        origin=origin,
        title=format_message("frame-refused", language),
        remedy=format_message("frame-add-origin" if origin else "frame-unknown-origin", language),
        link_text=format_message("frame-open-tab", language),
    )
    headers = {"Cache-Control": "no-store", "Content-Security-Policy": REFUSED_FRAME_POLICY}
    return HTMLResponse(html, 403, headers)


def _get_relative_root(request: Request) -> str:
    return "../" * (request.url.path.count("/") - 1) or "./"


for path, page in PAGES.items():
    router.add_route(path, partial(_serve_page_or_notice, page))
