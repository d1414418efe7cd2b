"""Checks the host, the origin and the body size of every request, and adds security headers."""

from functools import partial
from ipaddress import ip_address
from socket import gethostname
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app import limits
from app.api.framing import list_frame_sources
from app.api.middleware.json_limits import limit_json_items
from app.api.middleware.spooling import TransferSpooler
from app.config import Settings
from app.domain.ownership import TEACHER
from app.errors import UnauthorizedError
from app.i18n import format_message, select_language
from app.services.authentication import Authenticator

PROXY_HEADERS = (
    "forwarded",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
)
FORM_OVERHEAD_BYTES = 4_096
ANONYMOUS_BODY_BYTES = 65_536
RAW_BODY_PATHS = (
    "/networks",
    "/predict",
    "/trace",
    "/snapshots",
    "/batch",
    "/onnx",
    "/onnx/summary",
)
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'"
)


class SecurityMiddleware:
    """Plain ASGI, because Starlette's BaseHTTPMiddleware skips sockets."""

    def __init__(self, app: ASGIApp, settings: Settings, authenticator: Authenticator) -> None:
        self.app, self.authenticator = app, authenticator
        self.spooler = TransferSpooler(settings.data_dir)
        self.is_local = not settings.classroom
        public_url = urlsplit(str(settings.public_url or ""))
        machine_names = [] if self.is_local else [gethostname(), f"{gethostname()}.local"]
        allowed_hosts = (
            "localhost",
            settings.host,
            public_url.hostname,
            *settings.allowed_hosts,
            *machine_names,
        )
        self.allowed_hosts = {name.lower() for name in allowed_hosts if name}
        self.public_origin = (
            f"{public_url.scheme}://{public_url.netloc}" if public_url.netloc else None
        )
        policy = " ".join([CONTENT_SECURITY_POLICY, *list_frame_sources(settings)])
        self.security_headers = {
            "Content-Security-Policy": policy,
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "same-origin",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        rejection = self._check_headers(
            headers, is_write=scope.get("method") not in ("GET", "HEAD")
        )
        if scope["type"] == "websocket":
            return await (
                send({"type": "websocket.close"}) if rejection else self.app(scope, receive, send)
            )

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                response_headers = MutableHeaders(scope=message)
                for name, value in self.security_headers.items():
                    response_headers.setdefault(name, value)  # A refused frame has its own policy.
            await send(message)

        user_id, max_bytes, size_rejection = self._get_body_limit(scope["path"], headers)
        if int(headers.get("content-length", 0)) > max_bytes:
            rejection = rejection or size_rejection
        language = select_language(headers.get("accept-language"))
        if rejection:
            status, reason = rejection
            detail = format_message(f"error-{reason}", language, limit=max_bytes // 2**20)
            return await JSONResponse({"detail": detail}, status)(scope, receive, send_with_headers)

        async def call_with_json_limits(scope: Scope, receive: Receive, send: Send) -> None:
            if "json" in headers.get("content-type", "").lower():
                receive = limit_json_items(receive, scope["path"], language)
            await self.app(scope, receive, send)

        # Starlette's limit also covers chunked bodies, but does not name the cause.
        app = RequestBodyLimitMiddleware(
            partial(self.spooler.serve, call_with_json_limits, user_id), max_body_size=max_bytes
        )
        return await app(scope, receive, send_with_headers)

    def _check_headers(self, headers: Headers, is_write: bool) -> tuple[int, str] | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        if self.is_local and any(name in headers for name in PROXY_HEADERS):
            return 403, "proxy"
        if not self._is_allowed_host(host):
            return 400, "host"
        if is_write and origin not in (
            None,
            f"http://{host}",
            f"https://{host}",
            self.public_origin,
        ):
            return 403, "origin"
        return None

    def _get_body_limit(self, path: str, headers: Headers) -> tuple[str, int, tuple[int, str]]:
        """The user, their maximum body size, and the status and reason for a larger body.

        FastAPI reads a body before it authenticates, so the limit is applied here.
        """
        try:
            user_id = self.authenticator.authenticate(
                headers.get("authorization", "").partition(" ")[2]
            )
        except UnauthorizedError as error:
            return "", ANONYMOUS_BODY_BYTES, (401, error.reason)
        if path.endswith("/tables"):
            return user_id, limits.FILE_BYTES + FORM_OVERHEAD_BYTES, (413, "file-size")
        if path.endswith("/imports"):
            max_bytes = limits.IMPORT_BYTES if user_id == TEACHER else limits.STUDENT_IMPORT_BYTES
        elif user_id == TEACHER or path.endswith(RAW_BODY_PATHS):
            max_bytes = limits.BODY_BYTES
        else:
            max_bytes = limits.STUDENT_BODY_BYTES
        return user_id, max_bytes, (413, "body-size")

    def _is_allowed_host(self, host: str) -> bool:
        """Prevents DNS rebinding, which needs a host name and not an IP literal.

        In local mode any address but a loopback one has come through a proxy or a tunnel.
        """
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self.allowed_hosts or ip_address(name).is_loopback or not self.is_local
        except ValueError:
            return False
