"""Stepping, playing, pausing and resetting a network."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from app.api.dependencies import Networks, Training, WritableSession
from app.api.exception_handlers import describe_errors
from app.schemas.networks import NetworkSummary, StepSummary
from app.schemas.training import Playback, StepRequest
from app.services.summaries import build_summary

router = APIRouter(prefix="/networks/{id}", tags=["Training"], responses=describe_errors(404))


@router.post("/step")
async def step_network(
    session: WritableSession,
    training: Training,
    http_request: Request,
    request: Annotated[StepRequest, Body(default_factory=StepRequest)],
) -> StepSummary:
    """Train for a number of steps or epochs, for at most 30 seconds. A playing network pauses.

    A pause, an edit or a closed connection ends the request early, and `stopped_by` says which.
    """
    stopped_by = await training.step(session, request, http_request.is_disconnected)
    return StepSummary(**dict(build_summary(session)), stopped_by=stopped_by)


@router.post("/play")
async def play_network(
    session: WritableSession,
    training: Training,
    playback: Annotated[Playback, Body(default_factory=Playback)],
) -> NetworkSummary:
    """Train in the background, until a pause, or two minutes with no viewer and no request."""
    await training.play(session, playback)
    return build_summary(session)


@router.post("/pause")
async def pause_network(session: WritableSession, training: Training) -> NetworkSummary:
    """Stop playing, and end any /step request."""
    await training.pause(session)
    return build_summary(session)


@router.post("/reset")
async def reset_network(session: WritableSession, networks: Networks) -> NetworkSummary:
    """Pause, and return to step 0 and the initial weights. The settings are unchanged."""
    await networks.reset(session)
    return build_summary(session)
