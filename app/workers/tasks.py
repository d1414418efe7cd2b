"""Runs one job of a task, which is the list of jobs that a worker receives at once."""

import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

from app.jobs.slices import get_cpu_seconds
from engine.errors import GlassnetError

Job = Callable[[], Any]


class JobResult(NamedTuple):
    value: Any
    error: Exception | None
    cpu_seconds: float


def run_job(job: Job) -> JobResult:
    """Returns an exception instead of raising it, so that the task's other jobs complete."""
    start_seconds = get_cpu_seconds()
    try:
        return JobResult(job(), None, get_cpu_seconds() - start_seconds)
    except Exception as error:
        if not isinstance(error, GlassnetError):  # Pickling drops the traceback, but keeps notes.
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
        return JobResult(None, error, get_cpu_seconds() - start_seconds)
