import numpy as np
import pytest

from engine.data.dataset import create_dataset
from engine.data.features import FEATURES
from engine.data.generators import generate_dataset
from engine.training.advance import advance
from tests.support.runs import create_run


@pytest.mark.slow
def test_default_network_converges_for_98_of_100_seeds():
    data = generate_dataset("circle")
    layers = (4, "tanh"), (2, "tanh"), (1, "sigmoid")
    runs = [create_run(data, *layers, loss="cross_entropy", seed=seed) for seed in range(100)]
    accuracies = [
        progress.metrics.test_accuracy
        for progress in [advance(run, data, 200 * 25) for run in runs]
    ]
    assert sum(accuracy > 0.95 for accuracy in accuracies) >= 98


def test_split_is_stratified():
    data = generate_dataset("blobs3", samples=300, test_fraction=0.2)
    assert data.y[: data.train_count].sum(axis=0).tolist() == [80, 80, 80]
    assert data.y[data.train_count :].sum(axis=0).tolist() == [20, 20, 20]


def test_noise_is_the_standard_deviation_of_the_offset():
    clean, noisy = (generate_dataset("moons", 4000, noise) for noise in (0, 0.3))
    assert (noisy.x - clean.x).std() == pytest.approx(0.3, rel=0.03)


def test_features_match_their_formulas():
    data = generate_dataset("xor", features=tuple(FEATURES))
    x1, x2 = data.raw[0]
    expected = [x1, x2, x1**2, x2**2, x1 * x2, np.sin(x1), np.sin(x2)]
    assert data.x[0] == pytest.approx(expected)
    assert ((data.x[:, 4] > 0) == data.labels).all()


@pytest.mark.parametrize(
    ("gate", "rule"),
    [
        ("and_gate", lambda a, b: a and b),
        ("or_gate", lambda a, b: a or b),
        ("nand_gate", lambda a, b: not (a and b)),
        ("xor_gate", lambda a, b: a != b),
        ("xnor_gate", lambda a, b: a == b),
        ("not_gate", lambda a: not a),
    ],
)
def test_gates_match_their_truth_tables(gate, rule):
    data = generate_dataset(gate)
    assert data.train_count == 2 ** data.x.shape[1]
    assert data.y[:, 0].tolist() == [rule(*x) for x in data.x.tolist()]


@pytest.mark.parametrize(
    ("y", "classes"),
    [([[0], [1]], 2), ([[0, 0, 1], [1, 0, 0]], 3), ([[0.2], [1]], 0), ([[1, 1], [0, 1]], 0)],
)
def test_targets_determine_the_class_count(y, classes):
    assert create_dataset(np.zeros((2, 1)), np.array(y, dtype=float)).classes == classes
