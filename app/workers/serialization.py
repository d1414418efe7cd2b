"""Pickles jobs for another process. A data set is sent once, and then referred to by its key."""

import copyreg
import io
import pickle
import threading
from functools import partial
from typing import Any

from cachetools import LRUCache

from app.errors import AppError
from app.workers.tasks import Job, JobResult, run_job
from engine.data.dataset import Dataset

DATASET_CACHE_BYTES = 160 * 2**20


class DatasetCacheMissError(AppError):
    """The worker has no data set with this key. The queue sends the job again with the data."""


def _get_cache_size(data: Dataset) -> int:
    """Includes the derived x, and its copy in the network's dtype."""
    return min(DATASET_CACHE_BYTES, 2**20 + data.nbytes + 16 * len(data) * data.inputs)


_datasets: LRUCache[str, Dataset] = LRUCache(DATASET_CACHE_BYTES, _get_cache_size)
_datasets_lock = threading.Lock()  # A Dask worker may have several threads.


def pickle_job(job: Job, include_data: bool) -> bytes:
    def reduce_dataset(data: Dataset) -> tuple[Any, ...]:
        return _load_dataset, (data.key, data.__getstate__() if include_data else None)

    output = io.BytesIO()
    pickler = pickle.Pickler(output, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = copyreg.dispatch_table | {Dataset: reduce_dataset}
    pickler.dump(job)
    return output.getvalue()


def run_pickled_task(pickled_jobs: list[bytes]) -> list[JobResult]:
    """The entry point in a worker."""
    return [run_job(partial(_load_and_call, pickled)) for pickled in pickled_jobs]


def _load_and_call(pickled_job: bytes) -> Any:
    return pickle.loads(pickled_job)()  # noqa: S301 - only this server sends jobs


def _load_dataset(key: str, state: dict[str, Any] | None) -> Dataset:
    with _datasets_lock:
        if key not in _datasets:
            if state is None:
                raise DatasetCacheMissError("worker")
            data = Dataset.__new__(Dataset)
            vars(data).update(state)
            _datasets[key] = data
        return _datasets[key]
