from dataclasses import replace

import numpy as np
import pytest

from engine.data.dataset import create_dataset
from engine.nn.dropout import sample_mask_rows
from engine.nn.network import Layer, Network
from engine.training.advance import compute_metrics
from engine.training.loop import get_next_masks
from engine.training.trace import compute_mean_loss, compute_trace
from tests.support.runs import create_run

_rng = np.random.default_rng(0)
DATA = create_dataset(_rng.normal(size=(6, 2)), _rng.normal(size=(6, 1)))
# An odd number of masked units leaves half of a 64-bit random word unused.
LAYERS = Layer(4, "tanh", 0.2), Layer(3, "tanh"), Layer(5, "tanh", 0.7), Layer(1, "linear")
NETWORK = Network(2, LAYERS, "squared")
PROBABILITIES = np.repeat([0.2, 0.7], [4, 5])
STEP_COUNT, BATCH_SIZE = 4_000, 3


def sample_masks(seed=0):
    """steps × samples × masked units"""
    rows = sample_mask_rows(NETWORK, seed, 0, BATCH_SIZE, STEP_COUNT * BATCH_SIZE)
    return rows.reshape(STEP_COUNT, BATCH_SIZE, -1)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "relu", "elu", "gelu", "silu"])
def test_gradient_under_a_fixed_mask_matches_central_differences(activation):
    """Some derivatives use a, which must be the value before the mask."""
    run = create_run(DATA, (5, activation, 0.3), (3, "tanh"), (4, activation, 0.5), (1, "linear"))
    run = replace(run, parameters=np.random.default_rng(1).normal(0, 0.7, len(run.parameters)))
    masks = get_next_masks(run, DATA, len(DATA))
    assert [mask is None or 0 < np.count_nonzero(mask) < mask.size for mask in masks] == [True] * 4

    def compute_loss(shift):
        shifted_run = replace(run, parameters=run.parameters + shift)
        return compute_mean_loss(shifted_run, DATA.x, DATA.y, masks)

    shifts = 1e-6 * np.eye(len(run.parameters))
    expected = [(compute_loss(shift) - compute_loss(-shift)) / 2e-6 for shift in shifts]
    layers = compute_trace(run, DATA.x, DATA.y, masks).layers
    gradient = np.concatenate([layer.dR_dtheta.ravel() for layer in layers])
    np.testing.assert_allclose(gradient, expected, rtol=1e-6, atol=1e-8)
    assert not layers[0].a[masks[0].T == 0].any()


def test_each_unit_is_dropped_at_its_rate_and_otherwise_rescaled():
    rows = sample_masks().reshape(-1, len(PROBABILITIES))
    standard_errors = np.sqrt(PROBABILITIES * (1 - PROBABILITIES) / len(rows))
    assert (np.abs((rows == 0).mean(axis=0) - PROBABILITIES) < 4 * standard_errors).all()
    assert ((rows == 0) | (rows == 1 / (1 - PROBABILITIES))).all()


def test_masks_are_uncorrelated_across_units_samples_steps_and_seeds():
    masks = sample_masks()
    variables = np.hstack([masks[:-1], masks[1:], sample_masks(seed=1)[1:]])
    correlations = np.corrcoef(variables.reshape(STEP_COUNT - 1, -1), rowvar=False)
    np.fill_diagonal(correlations, 0)
    assert np.abs(correlations).max() < 5 / np.sqrt(STEP_COUNT)  # 5 standard errors.


@pytest.mark.parametrize("step", [1, 2, 3_999])
def test_mask_depends_only_on_the_seed_and_the_step(step):
    rows = sample_mask_rows(NETWORK, 0, step, BATCH_SIZE, BATCH_SIZE)
    np.testing.assert_array_equal(rows, sample_masks()[step])


def test_metrics_use_no_mask():
    with_dropout, without = (create_run(DATA, (5, "tanh", p), (1, "linear")) for p in (0.5, 0))
    assert compute_metrics(with_dropout, DATA) == compute_metrics(without, DATA)
