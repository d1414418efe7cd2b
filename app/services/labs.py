"""The gradients lab, the approximation lab, and the checker of a student's own numbers."""

from collections.abc import Callable
from functools import partial

from pydantic import BaseModel

from app.domain.experiment import Experiment
from app.jobs.executor import JobExecutor
from app.jobs.inspection import serialize_response
from app.jobs.labs.approximation import build_network_spec, compute_approximation
from app.jobs.labs.checker import check_answers
from app.jobs.labs.derivatives import compute_derivatives, measure_expression_swell
from app.jobs.labs.static_graph import estimate_measurement_seconds, measure_static_graph
from app.schemas.approximation import ApproximationRequest, TrainingRequest
from app.schemas.calculus import DerivativesRequest, ExpressionSwell
from app.schemas.checker import CheckRequest, CheckResult
from app.services.networks import NetworkService
from app.services.session import NetworkSession


class LabService:
    def __init__(self, executor: JobExecutor, networks: NetworkService) -> None:
        self._executor, self._networks = executor, networks

    async def differentiate(self, user_id: str, request: DerivativesRequest) -> str:
        return await self._compute_json(user_id, partial(compute_derivatives, request))

    async def measure_expression_swell(self, user_id: str) -> ExpressionSwell:
        return await self._executor.run(user_id, measure_expression_swell)

    async def measure_static_graph(self, experiment: Experiment) -> str:
        job = partial(serialize_response, partial(measure_static_graph, experiment.context))
        seconds = estimate_measurement_seconds(experiment.run, experiment.data.train_count)
        return await self._executor.run(experiment.owner, job, seconds)

    async def check_answers(
        self, experiment: Experiment, request: CheckRequest, language: str
    ) -> CheckResult:
        job = partial(check_answers, experiment.context, request, language)
        return await self._executor.run(experiment.owner, job)

    async def approximate(self, user_id: str, request: ApproximationRequest) -> str:
        context = None
        if request.network:
            session = await self._networks.get_readable(request.network, user_id)
            context = session.experiment.context
        return await self._compute_json(user_id, partial(compute_approximation, request, context))

    async def create_approximator(self, owner: str, request: TrainingRequest) -> NetworkSession:
        spec = await self._executor.run(owner, partial(build_network_spec, request))
        return await self._networks.create(owner, spec)

    async def _compute_json(self, user_id: str, job: Callable[[], BaseModel]) -> str:
        return await self._executor.run(user_id, partial(serialize_response, job))
