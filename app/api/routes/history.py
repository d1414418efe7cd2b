"""A network's loss curve and diagnosis, and rewinding and forking it."""

from typing import Annotated

from fastapi import APIRouter, Body

from app.api.dependencies import (
    ExperimentAtStep,
    Histories,
    Inspection,
    Language,
    Networks,
    ReadableSession,
    UserId,
    WritableSession,
)
from app.api.exception_handlers import describe_errors
from app.api.responses import SerializedJson
from app.schemas.inspection import History
from app.schemas.microscope import Diagnosis
from app.schemas.networks import NetworkSummary, RewindRequest, StepSelection
from app.services.summaries import build_diagnosis, build_summary

router = APIRouter(prefix="/networks/{id}", tags=["History"], responses=describe_errors(404))


@router.get("/history", response_model=History)
async def get_history(experiment: ExperimentAtStep, inspection: Inspection) -> SerializedJson:
    """The loss curve in at most 4,002 points, and the changes made during the run."""
    return SerializedJson(await inspection.read_history(experiment))


@router.get("/diagnosis")
async def get_diagnosis(
    experiment: ExperimentAtStep, inspection: Inspection, language: Language
) -> Diagnosis:
    """Each training fault with its first step and a remedy, and the size of δ in each layer."""
    return build_diagnosis(await inspection.diagnose(experiment), language)


@router.post("/rewind")
async def rewind_network(
    session: WritableSession, networks: Networks, request: RewindRequest
) -> NetworkSummary:
    """Pause, and go to any step reached so far, with its settings and optimiser state.

    Training or editing from there keeps the later steps as a fork.
    """
    await networks.rewind(session, request.step)
    return build_summary(session)


@router.post("/fork", status_code=201)
async def fork_network(
    session: ReadableSession,
    user_id: UserId,
    history: Histories,
    request: Annotated[StepSelection, Body(default_factory=StepSelection)],
) -> NetworkSummary:
    """A new network, owned by the caller, with this one's history up to a step."""
    return build_summary(await history.fork(session, request.step, user_id))
