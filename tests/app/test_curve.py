import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from app.domain import curve

LOSSES, VALIDATION_LOSSES = np.random.default_rng(0).random((2, 9001))
ROWS = curve.create_rows(
    np.array(
        [
            [3 * epoch, epoch, loss, np.nan, 0.5, np.nan, 0, VALIDATION_LOSSES[epoch], 0.5]
            for epoch, loss in enumerate(LOSSES)
        ]
    ),
    has_validation=True,
)


@given(split_indices=st.lists(st.integers(1, 9000), max_size=12))
def test_buckets_keep_their_extremes_for_any_append_order(split_indices):
    appended = ROWS[:1]
    for rows in np.split(ROWS[1:], sorted(split_indices)):
        appended = curve.append_rows(appended, rows)
    columns = dict(zip((*curve.COLUMNS, "min_step", "min_epoch"), appended[1:].T, strict=True))
    for name, losses in (("train_loss", LOSSES), ("validation_loss", VALIDATION_LOSSES)):
        buckets = losses[1:].reshape(-1, 8)
        assert np.array_equal(columns[name], buckets[:, -1])
        assert np.array_equal(columns[f"{name}_min"], buckets.min(axis=1))
        assert np.array_equal(columns[f"{name}_max"], buckets.max(axis=1))
    expected_epochs = np.arange(1, 9001, 8) + buckets.argmin(axis=1)
    assert np.array_equal(columns["min_epoch"], expected_epochs)
    assert np.array_equal(columns["min_step"], 3 * expected_epochs)
