"""The server's health and catalogue."""

from fastapi import APIRouter, Request

from app.api.dependencies import Server
from app.api.exception_handlers import ErrorResponse
from app.schemas.server import Catalogue, Health

router = APIRouter(tags=["Server"])


@router.get("/health", responses={503: {"model": ErrorResponse}})
async def get_health(request: Request, server: Server) -> Health:
    """200 while the server can train and store. Otherwise 503, with the cause."""
    await server.check_health()
    return Health(status="ok", version=request.app.version)


@router.get("/catalogue")
async def get_catalogue(server: Server) -> Catalogue:
    """The activations, optimisers, data sets with their presets, and limits. Needs no token."""
    return await server.get_catalogue()
