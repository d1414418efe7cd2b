"""Sweeps: many runs of one network, with one or two settings varied."""

from typing import Annotated

from fastapi import APIRouter, Path, Query

from app.api.dependencies import Id, Networks, Sweeps, UserId, WritableSession
from app.api.exception_handlers import describe_errors
from app.api.responses import SerializedJson
from app.schemas.networks import NetworkSummary
from app.schemas.sweeps import SweepListItem, SweepReport, SweepRequest
from app.services.summaries import build_summary

router = APIRouter(tags=["Sweeps"], responses=describe_errors(403, 404, 409))

Wait = Annotated[
    bool, Query(description="Respond when the sweep has stopped, or after 30 seconds.")
]


@router.post("/networks/{id}/sweeps", status_code=201, response_model=SweepReport)
async def create_sweep(
    session: WritableSession, sweeps: Sweeps, request: SweepRequest, wait: Wait = False
) -> SerializedJson:
    """Train new networks like this one, with one or two settings varied over several seeds."""
    sweep = await sweeps.create(session.experiment, request)
    return SerializedJson(await sweeps.build_report(sweep, wait, is_admitted=True), 201)


@router.get("/sweeps")
async def list_sweeps(
    user_id: UserId,
    networks: Networks,
    sweeps: Sweeps,
    network: Annotated[str | None, Query(max_length=100)] = None,
) -> list[SweepListItem]:
    """The caller's sweeps, the newest first. `is_current` marks those of `network`'s settings."""
    session = await networks.get_readable(network, user_id) if network else None
    return await sweeps.list_by_owner(user_id, session.experiment if session else None)


@router.get("/sweeps/{id}", response_model=SweepReport)
async def get_sweep(id: Id, user_id: UserId, sweeps: Sweeps, wait: Wait = False) -> SerializedJson:
    """The sweep's progress, and the current metrics of each run."""
    sweep = await sweeps.get_or_raise(id, user_id, "read")
    return SerializedJson(await sweeps.build_report(sweep, wait))


@router.delete("/sweeps/{id}", status_code=204)
async def delete_sweep(id: Id, user_id: UserId, sweeps: Sweeps) -> None:
    """Delete the sweep. Networks that were copied from it are kept."""
    await sweeps.delete(id, user_id)


@router.post("/sweeps/{id}/resume", response_model=SweepReport)
async def resume_sweep(id: Id, user_id: UserId, sweeps: Sweeps) -> SerializedJson:
    """Resume a sweep that the teacher or a restart has paused."""
    sweep = await sweeps.resume(id, user_id)
    return SerializedJson(await sweeps.build_report(sweep, is_admitted=True))


@router.post("/sweeps/{id}/cancel", response_model=SweepReport)
async def cancel_sweep(id: Id, user_id: UserId, sweeps: Sweeps) -> SerializedJson:
    """Stop the sweep. Its runs are kept, and can be copied."""
    sweep = await sweeps.cancel(id, user_id)
    return SerializedJson(await sweeps.build_report(sweep, is_admitted=True))


@router.post("/sweeps/{id}/runs/{number}/network", status_code=201)
async def copy_run(
    id: Id, number: Annotated[int, Path(ge=0)], user_id: UserId, sweeps: Sweeps
) -> NetworkSummary:
    """Copy one run to a new network, with its weights and its history."""
    return build_summary(await sweeps.copy_run(id, number, user_id))
