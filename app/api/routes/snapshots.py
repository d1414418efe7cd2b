"""Steps that a training loop elsewhere logs into a network's history."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import SkipValidation

from app.api.dependencies import Snapshots, WritableSession
from app.api.exception_handlers import describe_errors
from app.api.raw_body import RawBodyRoute, get_raw_body
from app.schemas.networks import NetworkSummary
from app.schemas.snapshots import Snapshot, SnapshotBatch
from app.services.summaries import build_summary

router = APIRouter(
    prefix="/networks/{id}/snapshots",
    tags=["History"],
    route_class=RawBodyRoute,
    responses=describe_errors(404, 409),
)


@router.post("")
async def add_snapshot(
    session: WritableSession,
    snapshots: Snapshots,
    request: Annotated[SkipValidation[Snapshot], Body()],
) -> NetworkSummary:
    """Add a step that was trained elsewhere to the history, and check its gradients."""
    await snapshots.add(session, get_raw_body(Snapshot, request))
    return build_summary(session)


@router.post("/batch")
async def add_snapshots(
    session: WritableSession,
    snapshots: Snapshots,
    request: Annotated[SkipValidation[SnapshotBatch], Body()],
) -> NetworkSummary:
    """Add several steps in order: all of them, or none."""
    await snapshots.add(session, get_raw_body(SnapshotBatch, request))
    return build_summary(session)
