"""gzip for the responses that a class polls or shares. Others may be too large for the loop."""

from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

COMPRESSED_PATHS = ("/catalogue", "/wall")


class CompressionMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.gzip_app = app, GZipMiddleware(app, compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        should_compress = scope["type"] == "http" and scope["path"].endswith(COMPRESSED_PATHS)
        await (self.gzip_app if should_compress else self.app)(scope, receive, send)
