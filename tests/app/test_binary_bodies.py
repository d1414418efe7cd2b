"""npz requests and responses, written with NumPy alone."""

import io

import numpy as np
import pytest

NPZ = "application/x-npz"


def build_npz(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def post_npz(api, path, content):
    return api.post(path, content=content, headers={"Content-Type": NPZ, "Accept": NPZ})


def test_binary_trace_equals_the_json_one(api):
    x, y = np.random.default_rng(0).normal(size=(5, 2)), np.ones((5, 1), bool)
    network = api.create()
    expected = network.post("/trace", x=x.tolist(), y=[[1]] * 5)["layers"]
    archive = np.load(
        io.BytesIO(post_npz(api, f"{network.path}/trace", build_npz(x=x, y=y)).content)
    )
    for name in ("z", "a", "delta", "dW"):
        assert archive[f"layers/1/{name}"].tolist() == expected[1][name]


@pytest.mark.parametrize(
    ("content", "error_type"),
    [
        (b"not a zip file", "npz"),
        (build_npz(x=np.ones((2, 2)))[:-30], "npz"),
        (build_npz(x=np.array([{}], object)), "npz"),
        (build_npz(x=np.array([["a", "b"]])), "npz"),
        (build_npz(**{"json": np.frombuffer(b"[]", np.uint8), "x": np.ones((1, 2))}), "npz"),
        (build_npz(x=np.ones(2)), "value_error"),
        (build_npz(x=np.full((1, 2), 1e31)), "value_error"),
        (build_npz(x=np.ones((1, 3))), "length"),
        (build_npz(x=np.full((1, 2), np.inf)), "finite_number"),
    ],
    ids=range(9),
)
def test_invalid_archive_is_rejected(api, content, error_type):
    response = post_npz(api, f"{api.create().path}/predict", content)
    assert response.json()["detail"][0]["type"] == error_type


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({"x_test": [[1, 2]]}, "y_test"),
        ({"x_test": [[1]], "y_test": [[1]]}, "x_test"),
        ({"image_shape": [2, 2]}, "image_shape"),
        ({"image_shape": [2, 1], "y": [[0.5]]}, "image_shape"),
    ],
)
def test_inconsistent_given_data_is_rejected(api, data, field):
    response = api.post("/networks", json={"data": {"x": [[0, 1]], "y": [[1]]} | data})
    assert response.json()["detail"][0]["loc"][:3] == ["body", "data", field]
