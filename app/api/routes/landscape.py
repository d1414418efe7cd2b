"""The loss landscape of a network. Nothing here changes the network."""

from fastapi import APIRouter

from app.api.dependencies import ExperimentAtStep, Landscapes
from app.api.exception_handlers import describe_errors
from app.api.responses import SerializedJson
from app.schemas.landscape import LandscapeRequest, LandscapeResult

router = APIRouter(prefix="/networks/{id}", tags=["Reading"], responses=describe_errors(404, 409))


@router.post("/landscape", response_model=LandscapeResult)
async def compute_landscape(
    experiment: ExperimentAtStep, landscapes: Landscapes, request: LandscapeRequest
) -> SerializedJson:
    """The risk over two parameters or the run's principal plane, with the run's path."""
    return SerializedJson(await landscapes.compute(experiment, request))
