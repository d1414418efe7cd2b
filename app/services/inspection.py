"""Reads a network's numbers. An experiment is immutable, so no read takes the session's lock."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Concatenate

from pydantic import BaseModel

from app.domain import costs
from app.domain.experiment import Experiment, RunContext
from app.jobs import inspection
from app.jobs.diagnosis import DiagnosisJob, DiagnosisResult
from app.jobs.executor import JobExecutor
from app.jobs.export.formats import FileFormat
from app.services.session import CachedDiagnosis, NetworkSession


class InspectionService:
    """A worker serialises each large response, so those methods return JSON text."""

    def __init__(self, executor: JobExecutor) -> None:
        self._executor = executor

    async def read[**P](
        self,
        experiment: Experiment,
        reader: Callable[Concatenate[RunContext, P], BaseModel],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> str:
        job = partial(reader, experiment.context, *args, **kwargs)
        return await self._executor.run(
            experiment.owner, partial(inspection.serialize_response, job)
        )

    async def read_arrays(
        self,
        experiment: Experiment,
        reader: Callable[[RunContext], BaseModel],
        body_bytes: int,
        is_binary: bool,
    ) -> str | bytes:
        """For a request with a large body. The result is npz if `is_binary`."""
        serialize = inspection.serialize_as_npz if is_binary else inspection.serialize_response
        job: Callable[[], str | bytes] = partial(serialize, partial(reader, experiment.context))
        return await self._executor.run(
            experiment.owner, job, costs.estimate_json_seconds(body_bytes)
        )

    async def read_history(self, experiment: Experiment) -> str:
        timeline = experiment.without_future().timeline
        changes = inspection.list_changes(timeline.edits)
        job = partial(inspection.build_history, timeline.describe_points(), changes)
        return await self._executor.run(
            experiment.owner, partial(inspection.serialize_response, job)
        )

    async def read_samples(self, experiment: Experiment) -> bytes:
        job = partial(inspection.serialize_samples, experiment.context)
        seconds = costs.estimate_json_seconds(len(experiment.data) * experiment.data.inputs)
        return await self._executor.run(experiment.owner, job, seconds)

    async def export(self, experiment: Experiment, file_format: FileFormat) -> bytes:
        export_experiment = experiment.without_future()
        if not file_format.has_history:  # Avoids sending the checkpoints to the worker.
            timeline = replace(export_experiment.timeline, checkpoints=(), edits=())
            export_experiment = replace(export_experiment, timeline=timeline)
        seconds = costs.estimate_export_seconds(export_experiment.run, export_experiment.data)
        return await self._executor.run(
            export_experiment.owner, partial(file_format.write, export_experiment), seconds
        )

    async def diagnose(
        self, experiment: Experiment, job_owner: str | None = None
    ) -> DiagnosisResult:
        seconds = costs.estimate_diagnosis_seconds(experiment.run)
        return await self._executor.run(
            job_owner or experiment.owner, DiagnosisJob.create(experiment).diagnose, seconds
        )

    async def get_cached_diagnosis(
        self,
        session: NetworkSession,
        experiment: Experiment,
        max_age_seconds: float,
        job_owner: str | None = None,
    ) -> DiagnosisResult:
        """The session's diagnosis if it is of `experiment` or is recent, or else a new one."""
        cached_diagnosis, now = session.diagnosis, time.monotonic()
        if not (
            cached_diagnosis
            and (
                cached_diagnosis.run is experiment.run
                or now < cached_diagnosis.time + max_age_seconds
            )
        ):
            result = await self.diagnose(experiment, job_owner)
            cached_diagnosis = CachedDiagnosis(experiment.run, now, result)
            session.cache_diagnosis(cached_diagnosis)
        return cached_diagnosis.result
