"""Training on an uploaded or bundled table, and predicting from raw rows."""

import numpy as np
import pytest

from app import limits
from tests.support.sample_table import build_sample_csv, upload_table


@pytest.fixture(scope="module")
def table(api):
    return upload_table(api)


def test_preview_reports_column_kinds_and_suggestions(table):
    assert table["rows"] == 120
    assert [
        (column["kind"], column["missing"], column["left_out"]) for column in table["columns"]
    ] == [
        ("number", 0, "id"),
        ("number", 0, None),
        ("category", 0, None),
        ("number", 12, None),
        ("text", 0, "text"),
        ("number", 0, None),
        ("category", 0, None),
    ]
    assert table["columns"][0]["mean"] == 60.5
    assert table["suggested"] == {"target": "sold", "inputs": ["area", "town", "floor", "price"]}


def test_preprocessor_is_fitted_on_the_training_split(api, table):
    network = api.create(data={"table": table["id"], "target": "price"})
    assert network.get()["data"]["prepared"]["left_out"] == [
        {"column": "id", "reason": "id"},
        {"column": "owner", "reason": "text"},
    ]
    data = network.get("/data")
    train, test = (np.array(data[split]["x"]) for split in ("train", "test"))
    assert (len(train), len(test)) == (96, 24)
    assert [train[:, 0].mean(), train[:, 0].std()] == pytest.approx([0, 1])
    assert abs(test[:, 0].mean()) > 1e-3
    assert np.std(data["train"]["y"]) == pytest.approx(1)
    assert (train[:, 1:4].sum(axis=1) == 1).all()
    assert train[:, 4].mean() == pytest.approx(0)


def test_regression_outputs_are_in_the_target_units(api, table):
    network = api.create(data={"table": table["id"], "target": "price", "inputs": ["area", "town"]})
    network.step(epochs=300)
    rows = [
        {"area": 60, "town": "西安", "id": 4},
        {"area": "100", "town": " KÖLN"},
        {"town": "Rom"},
    ]
    result = network.post("/predict", rows=rows)
    assert np.ravel(result["outputs"])[:2] == pytest.approx([1650, 2000], abs=25)
    assert result["filled"] == [
        {"row": 2, "column": "area", "reason": "gap"},
        {"row": 2, "column": "town", "reason": "unseen"},
    ]


def test_classification_keeps_labels_and_stratifies_the_split(api, table):
    network = api.create(data={"table": table["id"], "target": "sold", "inputs": ["area"]})
    network.step(epochs=50)
    assert network.post("/predict", rows=[{"area": 25}, {"area": 115}])["labels"] == ["yes", "no"]
    data = network.get("/data")
    assert np.mean(data["train"]["y"]) == pytest.approx(np.mean(data["test"]["y"]), abs=0.03)


def test_constant_and_tiny_columns_are_scaled_and_unlabelled_rows_dropped(api):
    text = (
        "flat,tiny,y\n"
        + "".join(f"0.1,{index % 7}e-12,{index % 2}\n" for index in range(30))
        + "0.1,0,\n"
    )
    network = api.create(data={"table": upload_table(api, text)["id"], "test_fraction": 0})
    x = np.array(network.get("/data")["train"]["x"])
    assert (x[:, 0] == 0).all()
    assert x[:, 1].std() == pytest.approx(1)
    assert network.get()["data"]["prepared"]["rows_without_target"] == 1


@pytest.mark.parametrize(
    ("selection", "reason"),
    [
        ({"target": "Price"}, "no-column"),
        ({"target": "owner"}, "text-column"),
        ({"target": "town", "task": "regression"}, "regression-on-labels"),
        ({"target": "price", "task": "classification"}, "classes"),
        ({"target": "price", "inputs": ["price"]}, "target-as-input"),
        ({"inputs": []}, "no-inputs"),
    ],
)
def test_invalid_column_selection_is_rejected(api, table, selection, reason):
    response = api.post("/networks", json={"data": {"table": table["id"], **selection}})
    assert (response.status_code, response.json()["detail"][0]["type"]) == (422, reason)


@pytest.mark.parametrize("row", [{"aera": 1}, {"area": "large"}, {"area": [1]}, {"area": 1e99}])
def test_invalid_row_error_locates_the_cell(api, table, row):
    network = api.create(data={"table": table["id"]})
    response = api.post(f"{network.path}/predict", json={"rows": [{}, row]})
    assert response.json()["detail"][0]["loc"] == ["body", "rows", 1, *row]


def test_network_is_independent_of_later_table_changes(api):
    table = upload_table(api, build_sample_csv(30))
    path, network = f"/tables/{table['id']}", api.create(data={"table": table["id"]})
    assert (
        api.patch(path, json={"kinds": {"floor": "category"}}).json()["columns"][3]["mean"] is None
    )
    assert network.get()["data"]["inputs"] == 6
    assert network.patch(data={"test_fraction": 0.5})["data"]["inputs"] == 6
    assert api.patch(path, json={"kinds": {"nope": "text"}}).status_code == 422
    assert api.delete(path).status_code == 204
    assert table["id"] not in [item["id"] for item in api.get("/tables").json()]
    assert network.step(epochs=1)["epoch"] == 1
    network.patch(data={"test_fraction": 0.1})
    assert [len(network.get("/data")[split]["x"]) for split in ("train", "test")] == [27, 3]
    assert api.post("/networks", json={"data": {"table": table["id"]}}).status_code == 404


def test_note_has_a_formatted_message(api):
    (note,) = upload_table(api, "a,b\n" + "1,2\n" * 5 + "oops,2\n")["notes"]
    assert note["message"].endswith("counts as a gap: row 7 (“oops”).")


def test_oversized_file_is_rejected(api):
    response = api.post("/tables", files={"file": ("a.csv", bytes(limits.FILE_BYTES + 10_000))})
    assert (response.status_code, "32 MiB" in response.text) == (413, True)


@pytest.mark.parametrize(
    ("name", "sample_count", "input_count", "min_accuracy"),
    [
        ("iris", 150, 4, 0.9),
        ("wine", 178, 13, 0.9),
        ("penguins", 344, 9, 0.95),
        ("digits", 1797, 64, 0.95),
        ("mnist", 5000, 784, 0.9),
    ],
)
def test_bundled_dataset_trains_to_its_accuracy(api, name, sample_count, input_count, min_accuracy):
    network = api.create(data={"dataset": name})
    summary = network.step(epochs=30)
    assert network.get("/diagnosis")["notices"] == []
    data = summary["data"]
    assert (data["train_samples"] + data["test_samples"], data["inputs"]) == (
        sample_count,
        input_count,
    )
    assert summary["test_accuracy"] >= min_accuracy
    assert summary["dtype"] == ("float32" if input_count >= 64 else "float64")


def test_first_iris_sample_is_classified_as_setosa(api):
    network = api.create(data={"dataset": "iris"})
    network.step(epochs=50)
    inputs = network.get("/data")["preparation"]["inputs"]
    row = dict(zip((column["name"] for column in inputs), [5.1, 3.5, 1.4, 0.2], strict=True))
    assert network.post("/predict", rows=[row])["labels"] == ["setosa"]
