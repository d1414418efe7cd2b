from functools import partial

import numpy as np
import pytest

from tests.support.numpy_training import compute_gradients


def test_correct_function_passes(client):
    report = client.grade_backprop(compute_gradients)
    assert (bool(report), report.mistake) == (True, None)


@pytest.mark.parametrize("mistake", ["missing_derivative", "summed_not_averaged", "not_transposed"])
def test_mistake_is_named(client, mistake):
    def backpropagate(weights, x, y):
        return compute_gradients(weights, x, y, mistake)

    report = client.grade_backprop(backpropagate)
    assert (report.correct, report.mistake) == (False, mistake)
    assert all("; expected" in text for text in (str(report), report._repr_html_()))


def test_arguments_change_the_convention(client):
    def backpropagate_columns(weights, x, y):
        gradients = compute_gradients(
            [(W.T, b[:, 0]) for W, b in weights], x.T, y.T, "summed_not_averaged"
        )
        return [(2 * dW.T, 2 * db[:, None]) for dW, db in gradients]

    options = {
        "samples": "columns",
        "layout": "inputs_by_units",
        "reduction": "sum",
        "loss_scale": 2,
    }
    assert client.grade_backprop(backpropagate_columns, **options).correct
    report = client.grade_backprop(backpropagate_columns, reduction="sum", loss_scale=2)
    assert 'samples="columns" and layout="inputs_by_units"' in str(report)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda gradients: gradients[99], "raised IndexError"),
        (lambda gradients: None, "must return a list of 2 pairs"),
        (lambda gradients: gradients[::-1], "In layer 1, db is (2,); expected (3,)"),
        (lambda gradients: [(dW * np.nan, db) for dW, db in gradients], "NaN"),
        (lambda gradients: [(dW.T, db) for dW, db in gradients], 'layout="inputs_by_units"'),
    ],
)
def test_unusable_result_is_explained(client, change, message):
    def backpropagate(change, *arguments):
        return change(compute_gradients(*arguments))

    before = client.list_networks()
    report = client.grade_backprop(partial(backpropagate, change))
    assert not report.correct
    assert message in str(report)
    assert client.list_networks() == before
