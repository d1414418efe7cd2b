"""Derivatives, the checker and universal approximation."""

from fastapi import APIRouter

from app.api.dependencies import ExperimentAtStep, Inspection, Labs, Language, UserId
from app.api.exception_handlers import describe_errors
from app.api.responses import SerializedJson
from app.jobs.labs import gradient_comparison
from app.schemas.approximation import Approximation, ApproximationRequest, TrainingRequest
from app.schemas.calculus import (
    Derivatives,
    DerivativesRequest,
    ExpressionSwell,
    GradientComparison,
    StaticGraph,
)
from app.schemas.checker import CheckRequest, CheckResult
from app.schemas.inspection import TraceRequest
from app.schemas.networks import NetworkSummary
from app.services.summaries import build_summary

router = APIRouter(tags=["Labs"], responses=describe_errors(404, 409))


@router.post("/derivatives", response_model=Derivatives)
async def differentiate_formula(
    user_id: UserId, labs: Labs, request: DerivativesRequest
) -> SerializedJson:
    """A formula's value, and its gradient by five methods."""
    return SerializedJson(await labs.differentiate(user_id, request))


@router.get("/derivatives/swell")
async def get_expression_swell(user_id: UserId, labs: Labs) -> ExpressionSwell:
    """The sizes of a symbolic derivative and of the tape, as a formula is nested more deeply."""
    return await labs.measure_expression_swell(user_id)


@router.post("/networks/{id}/gradients", response_model=GradientComparison)
async def compare_gradients(
    experiment: ExperimentAtStep, inspection: Inspection, request: TraceRequest
) -> SerializedJson:
    """∂R/∂θ by backpropagation, central differences and autodiff, in float64."""
    return SerializedJson(
        await inspection.read(experiment, gradient_comparison.compare_gradients, request)
    )


@router.get("/networks/{id}/static-graph", response_model=StaticGraph)
async def get_static_graph(experiment: ExperimentAtStep, labs: Labs) -> SerializedJson:
    """The operations of one training step, and its time as a static graph and on arrays."""
    return SerializedJson(await labs.measure_static_graph(experiment))


@router.post("/networks/{id}/check")
async def check_answers(
    experiment: ExperimentAtStep, labs: Labs, request: CheckRequest, language: Language
) -> CheckResult:
    """Check your own backpropagation: the first wrong quantity, and the mistake that gives it."""
    return await labs.check_answers(experiment, request, language)


@router.post("/approximations", response_model=Approximation)
async def approximate_function(
    user_id: UserId, labs: Labs, request: ApproximationRequest
) -> SerializedJson:
    """F(x) = Σ v φ(wx + b) and the target f, with the largest error."""
    return SerializedJson(await labs.approximate(user_id, request))


@router.post("/approximations/network", status_code=201)
async def create_approximator(
    user_id: UserId, labs: Labs, request: TrainingRequest
) -> NetworkSummary:
    """An untrained 1-m-1 network, with 101 points of f as its data."""
    return build_summary(await labs.create_approximator(user_id, request))
