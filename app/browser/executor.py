"""The browser's executor, which downloads a library or a data set when a job first needs it."""

from collections.abc import Callable
from importlib import invalidate_caches
from pathlib import Path
from typing import Protocol

from app.domain.costs import DEFAULT_JOB_SECONDS
from app.errors import UnavailableError
from app.workers.inline import InlineJobExecutor


class WorkerScript(Protocol):
    """What the worker's JavaScript provides."""

    async def load_bundle(self, name: str) -> bool:
        """Installs a bundle. Returns False if there is none, and raises if its download fails."""

    async def yield_control(self) -> None:
        """Lets the worker receive the pages' messages."""


class BrowserJobExecutor(InlineJobExecutor):
    """An import cannot await a download. But a job is pure, so it can fail and be run again."""

    def __init__(self, script: WorkerScript) -> None:
        super().__init__(script.yield_control)
        self._script = script

    async def run[T](
        self,
        owner: str,
        job: Callable[[], T],
        estimated_seconds: float = DEFAULT_JOB_SECONDS,
        is_admitted: bool = False,
    ) -> T:
        loaded_names: set[str] = set()
        while True:
            try:
                return await super().run(owner, job, estimated_seconds, is_admitted)
            except (ModuleNotFoundError, FileNotFoundError) as error:
                name = _get_bundle_name(error)
                if name in loaded_names or not await self._install_bundle(name):
                    raise
                loaded_names.add(name)

    async def _install_bundle(self, name: str) -> bool:
        try:
            is_installed = await self._script.load_bundle(name)
        except Exception as error:
            raise UnavailableError("site-bundle", name=name) from error
        invalidate_caches()
        return is_installed


def _get_bundle_name(error: ModuleNotFoundError | FileNotFoundError) -> str:
    """A bundle is named after its top-level module, or the stem of its data file."""
    return (error.name or "") if isinstance(error, ImportError) else Path(error.filename or "").stem
