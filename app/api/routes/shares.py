"""Immutable copies of networks, which anyone with the id may read."""

from typing import Annotated

from fastapi import APIRouter, Body

from app.api.dependencies import Draft, Id, Inspection, Networks, Shares, UserId, WritableSession
from app.api.exception_handlers import describe_errors
from app.api.responses import SerializedJson
from app.domain.ownership import SHARE_PREFIX
from app.jobs.inspection import read_weights
from app.schemas.inspection import Parameters
from app.schemas.networks import NetworkListItem, NetworkSummary, StepSelection
from app.services.summaries import build_summary

router = APIRouter(tags=["Sharing"], responses=describe_errors(404))


@router.post("/networks/{id}/share", status_code=201)
async def create_share(
    session: WritableSession,
    shares: Shares,
    request: Annotated[StepSelection, Body(default_factory=StepSelection)],
) -> NetworkSummary:
    """Store an immutable copy of the weights, data and history. `/?share=ID` opens it.

    If the caller has already shared the same state, that share is returned.
    """
    return build_summary(await shares.create(session, request.step))


@router.get("/shares")
async def list_shares(user_id: UserId, networks: Networks) -> list[NetworkListItem]:
    """The caller's shares, the newest first."""
    return await networks.list_by_owner(SHARE_PREFIX + user_id)


@router.get("/shares/{id}")
async def get_share(id: Id, shares: Shares) -> NetworkSummary:
    """The share's settings and metrics. Needs no token."""
    return build_summary(await shares.get_or_raise(id))


@router.get("/shares/{id}/weights", response_model=Parameters)
async def get_shared_weights(id: Id, shares: Shares, inspection: Inspection) -> SerializedJson:
    """W and b of layers 1 to L. Needs no token."""
    session = await shares.get_or_raise(id)
    return SerializedJson(await inspection.read(session.experiment, read_weights))


@router.post("/shares/{id}/copy", status_code=201)
async def copy_share(
    id: Id, user_id: UserId, shares: Shares, draft: Draft = False
) -> NetworkSummary:
    """Copy the share to a new network, owned by the caller."""
    return build_summary(await shares.copy(id, user_id, draft))


@router.delete("/shares/{id}", status_code=204)
async def delete_share(id: Id, user_id: UserId, shares: Shares) -> None:
    """Delete one of the caller's own shares."""
    await shares.delete(id, user_id)
