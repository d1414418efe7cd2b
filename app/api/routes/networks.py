"""Creating, listing, editing and deleting networks."""

from typing import Annotated

from fastapi import APIRouter, Body, Query
from pydantic import SkipValidation

from app.api.dependencies import (
    Draft,
    ExperimentAtStep,
    Id,
    Networks,
    ReadableSession,
    UserId,
    WritableSession,
)
from app.api.exception_handlers import describe_errors
from app.api.raw_body import RawBodyRoute, get_raw_body
from app.api.responses import SerializedJson
from app.schemas.inspection import Parameters
from app.schemas.networks import (
    Export,
    NetworkListItem,
    NetworkPatch,
    NetworkSpec,
    NetworkSummary,
    WeightEdit,
    Weights,
)
from app.schemas.onnx_files import OnnxFile, OnnxImport, OnnxSummary
from app.schemas.raw_body import RawBody
from app.services.summaries import build_summary

router = APIRouter(prefix="/networks", tags=["Networks"], responses=describe_errors(404))
raw_body_router = APIRouter(
    tags=["Networks"], route_class=RawBodyRoute, responses=describe_errors(404)
)


@raw_body_router.post("/networks", status_code=201)
async def create_network(
    user_id: UserId,
    networks: Networks,
    spec: Annotated[SkipValidation[NetworkSpec | None], Body()] = None,
    draft: Draft = False,
) -> NetworkSummary:
    """Build a network with its data and initial weights, or restore one from its export."""
    body = get_raw_body(NetworkSpec, spec)
    return build_summary(await networks.create_from_body(user_id, body, draft))


@raw_body_router.post("/imports", status_code=201, responses=describe_errors(409, 413))
async def import_network(
    user_id: UserId, networks: Networks, export: Annotated[SkipValidation[Export], Body()]
) -> NetworkSummary:
    """Restore a network from its JSON export. The size limit is above that of `POST /networks`."""
    body: RawBody[NetworkSpec] = get_raw_body(Export, export)
    return build_summary(await networks.create_from_body(user_id, body))


@raw_body_router.post("/imports/onnx", status_code=201, responses=describe_errors(409, 413))
async def import_onnx(
    user_id: UserId, networks: Networks, request: Annotated[SkipValidation[OnnxImport], Body()]
) -> NetworkSummary:
    """Build a network from an ONNX file's dense layers, and verify that its outputs match."""
    return build_summary(
        await networks.create_from_onnx(user_id, get_raw_body(OnnxImport, request))
    )


@raw_body_router.post("/imports/onnx/summary", responses=describe_errors(413))
async def summarize_onnx(
    user_id: UserId, networks: Networks, request: Annotated[SkipValidation[OnnxFile], Body()]
) -> OnnxSummary:
    """The inputs and layers of an ONNX file, from which to choose its data."""
    return await networks.summarize_onnx(user_id, get_raw_body(OnnxFile, request))


@router.get("")
async def list_networks(
    user_id: UserId, networks: Networks, limit: Annotated[int | None, Query(ge=1, le=10**9)] = None
) -> list[NetworkListItem]:
    """The caller's networks, the most recently changed first."""
    return await networks.list_by_owner(user_id, limit)


@router.get("/{id}")
async def get_network(session: ReadableSession, experiment: ExperimentAtStep) -> NetworkSummary:
    """The network's settings, step, epoch and metrics."""
    return build_summary(session, experiment)


@router.patch("/{id}")
async def update_network(
    session: WritableSession, networks: Networks, changes: NetworkPatch
) -> NetworkSummary:
    """Change any settings, also while the network plays."""
    await networks.update(session, changes)
    return build_summary(session)


@router.delete("/{id}", status_code=204)
async def delete_network(id: Id, user_id: UserId, networks: Networks) -> None:
    """Delete the network and its history."""
    await networks.delete(id, user_id)


@router.put("/{id}/weights", response_model=Parameters)
async def set_weights(
    session: WritableSession, networks: Networks, weights: Weights
) -> SerializedJson:
    """Replace every weight and bias. The step and the optimiser's state are unchanged."""
    return SerializedJson(await networks.set_weights(session, weights))


@router.patch("/{id}/weights")
async def set_one_weight(
    session: WritableSession, networks: Networks, edit: WeightEdit
) -> NetworkSummary:
    """Set one weight or bias. The others are unchanged."""
    await networks.set_one_weight(session, edit)
    return build_summary(session)


@router.post("/{id}/undo", responses=describe_errors(409))
async def undo_restart(session: WritableSession, networks: Networks) -> NetworkSummary:
    """Restore the run that the last reset, or change of shape, data or seed, replaced.

    If the current run has been trained, it is kept as a fork.
    """
    await networks.undo(session)
    return build_summary(session)
