from functools import partial
from operator import attrgetter

from app.workers.serialization import DatasetCacheMissError, pickle_job, run_pickled_task
from engine.data.generators import generate_dataset


def test_dataset_is_sent_by_key_and_a_cache_miss_fails_only_its_job():
    data = generate_dataset("moons", samples=777, noise=0.123)
    job = partial(attrgetter("train_count"), data)
    by_key, with_data = (pickle_job(job, include_data) for include_data in (False, True))
    assert len(by_key) < 1000 < len(with_data)

    missed, unrelated = run_pickled_task([by_key, pickle_job(partial(abs, -1), False)])
    assert (type(missed.error), unrelated.value) == (DatasetCacheMissError, 1)
    for pickled_job in (with_data, by_key):
        (result,) = run_pickled_task([pickled_job])
        assert (result.value, result.error) == (data.train_count, None)
