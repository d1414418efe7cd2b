"""Reading the numbers inside a network. No route here changes it."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from pydantic import SkipValidation

from app.api.dependencies import AcceptsNpz, ExperimentAtStep, Inspection
from app.api.exception_handlers import describe_errors
from app.api.raw_body import RawBodyRoute, get_raw_body
from app.api.responses import SerializedJson, create_array_response, create_download
from app.jobs import inspection as inspection_jobs
from app.jobs.export.formats import CONDENSED_JSON, FORMATS, Format
from app.jobs.frames.histograms import read_histograms
from app.schemas.data import Samples
from app.schemas.histograms import Histograms
from app.schemas.inspection import (
    Activations,
    Deltas,
    Parameters,
    Prediction,
    PredictRequest,
    Trace,
    TraceRequest,
)
from app.schemas.microscope import UpdateInspection

router = APIRouter(prefix="/networks/{id}", tags=["Reading"], responses=describe_errors(404, 409))
raw_body_router = APIRouter(
    prefix="/networks/{id}",
    tags=["Reading"],
    responses=describe_errors(404, 409),
    route_class=RawBodyRoute,
)

SampleIndex = Annotated[int, Query(ge=0, description="An index into the training split.")]


@router.get("/weights", response_model=Parameters)
async def get_weights(experiment: ExperimentAtStep, inspection: Inspection) -> SerializedJson:
    """W and b of layers 1 to L."""
    return SerializedJson(await inspection.read(experiment, inspection_jobs.read_weights))


@router.get("/activations", response_model=Activations)
async def get_activations(
    experiment: ExperimentAtStep, inspection: Inspection, sample: SampleIndex = 0
) -> SerializedJson:
    """z and a of layers 1 to L, for one training sample."""
    return SerializedJson(
        await inspection.read(experiment, inspection_jobs.read_activations, sample)
    )


@router.get("/deltas", response_model=Deltas)
async def get_deltas(
    experiment: ExperimentAtStep, inspection: Inspection, sample: SampleIndex = 0
) -> SerializedJson:
    """δ = ∂L/∂z of layers 1 to L, for one training sample."""
    return SerializedJson(await inspection.read(experiment, inspection_jobs.read_deltas, sample))


@router.get("/histograms", response_model=Histograms)
async def get_histograms(
    experiment: ExperimentAtStep,
    inspection: Inspection,
    shared_range: Annotated[bool, Query(description="Give every layer the same bins.")] = False,
) -> SerializedJson:
    """The distribution of z, a, δ and W in layers 1 to L, over the training split."""
    return SerializedJson(await inspection.read(experiment, read_histograms, shared_range))


@raw_body_router.post("/trace", response_model=Trace)
async def trace_samples(
    experiment: ExperimentAtStep,
    inspection: Inspection,
    request: Annotated[SkipValidation[TraceRequest], Body()],
    is_binary: AcceptsNpz,
) -> Response:
    """The forward and backward passes over the given samples, with the gradient of their risk."""
    body = get_raw_body(TraceRequest, request)
    reader = partial(inspection_jobs.read_trace, body=body, is_binary=is_binary)
    return create_array_response(
        await inspection.read_arrays(experiment, reader, len(body.content), is_binary)
    )


@router.post("/microscope", response_model=UpdateInspection)
async def examine_update(
    experiment: ExperimentAtStep, inspection: Inspection, request: TraceRequest
) -> SerializedJson:
    """Every intermediate value, and the update both for these samples and for the next batch."""
    return SerializedJson(
        await inspection.read(experiment, inspection_jobs.examine_update, request)
    )


@raw_body_router.post("/predict", response_model=Prediction)
async def predict_outputs(
    experiment: ExperimentAtStep,
    inspection: Inspection,
    request: Annotated[SkipValidation[PredictRequest], Body()],
    is_binary: AcceptsNpz,
) -> Response:
    """The outputs for new inputs."""
    body = get_raw_body(PredictRequest, request)
    reader = partial(inspection_jobs.predict, body=body)
    return create_array_response(
        await inspection.read_arrays(experiment, reader, len(body.content), is_binary)
    )


@router.get("/data", response_model=Samples)
async def get_data(experiment: ExperimentAtStep, inspection: Inspection) -> SerializedJson:
    """Each split, after preprocessing."""
    return SerializedJson(await inspection.read_samples(experiment))


@router.get("/export", response_class=Response)
async def export_network(
    experiment: ExperimentAtStep,
    inspection: Inspection,
    format: Format = "json",
    history: Annotated[
        Literal["full", "condensed"],
        Query(description="For JSON: `condensed` thins the curve and the checkpoints."),
    ] = "full",
) -> Response:
    """A file. The JSON holds everything and can be imported. The CSV is the loss curve."""
    file_format = CONDENSED_JSON if (format, history) == ("json", "condensed") else FORMATS[format]
    content = await inspection.export(experiment, file_format)
    return create_download(content, experiment.name, file_format.suffix, file_format.media_type)
