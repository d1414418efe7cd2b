import numpy as np
import pytest

from engine.analysis.hidden_space import compute_class_regions, fit_projection
from engine.data.generators import generate_dataset
from engine.training.trace import predict
from tests.support.runs import create_run

SQUARE = np.array([[-2.0, -2], [2, -2], [2, 2], [-2, 2]])


def test_projection_spans_the_leading_principal_components():
    values = np.random.default_rng(0).normal(size=(200, 5)) * [1, 5, 0.1, 3, 0.5]
    variances, directions = np.linalg.eigh(np.cov(values.T))
    projection, leading = fit_projection(values, None), directions[:, -2:]
    np.testing.assert_allclose(
        projection.basis @ projection.basis.T, leading @ leading.T, atol=1e-9
    )
    assert projection.kept == pytest.approx(variances[-2:].sum() / variances.sum())


def test_projection_is_continuous_when_components_swap_order():
    points = np.random.default_rng(1).normal(size=(200, 4))
    basis, previous = None, None
    for scale in np.linspace(2, 4, 41):
        values = points * [scale, 3, 0.2, 0.1]
        projection = fit_projection(values, basis)
        basis, projected = projection.basis, projection.of(values)
        assert previous is None or np.abs(projected - previous).max() < 0.3
        previous = projected


@pytest.mark.parametrize("values", [np.ones((9, 4)), np.arange(4.0)[None]])
def test_zero_variance_values_project_to_zero(values):
    assert not fit_projection(values, None).of(values).any()


@pytest.mark.parametrize(
    ("dataset", "output"), [("moons", (1, "sigmoid")), ("blobs3", (3, "softmax"))]
)
def test_class_regions_partition_the_plane_and_match_predictions(dataset, output):
    run = create_run(generate_dataset(dataset), output, seed=4)
    run.network.get_thetas(run.parameters)[0][0, 0] = 0.3
    area = 0
    for label, outline in enumerate(compute_class_regions(run, SQUARE)):
        (x, y), centre = outline.T, outline.mean(axis=0)
        area += (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
        outputs = predict(run, centre + 0.999 * (outline - centre))
        assert ((outputs[:, 0] > 0.5 if output[0] == 1 else outputs.argmax(axis=1)) == label).all()
    assert area == pytest.approx(16)
