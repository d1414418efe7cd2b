"""Each raw row of a file gives the same prediction from /predict and from every export."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest

from tests.support.api import parse_success
from tests.support.exports import download_export, load_script, run_onnx
from tests.support.sample_table import upload_table

NAN = np.nan
# For each column, the raw cell texts and their parsed values.
COLUMNS = {
    "comma": {"1,107": 1.107, "2,5": 2.5, "N/A": NAN, "−3,25": -3.25},
    "grouped": {"1.250": 1250, "12.000,5": 12000.5, "900": 900},
    "price ": {"$25,522": 25522, "$1,200.50": 1200.5, "(7)": -7, "-": NAN, "$3": 3},
    "share": {"45%": 0.45, "12.5 %": 0.125, "": NAN},
    "driven": {f"{n},000.0 km": 1000 * n for n in range(1, 14)} | {"unknown": NAN},
    "gas": {"1.5": 1.5, "-200": NAN, "2.5": 2.5, "-200.0": NAN},
    "town": {"Zürich": "Zürich", "Zürich ": "Zürich", " ZÜRICH.": "Zürich", "a (b)": "a (b)"},
    "street": {"Große  Gasse": "Große Gasse", "GROSSE GASSE": "Große Gasse", "Ｂ": "B", "B": "B"},
    "element": {"Na": "Na", "NA": None, "K": "K"},
    "zone": {"NA": "NA", "EU": "EU", "": None},
}
ROW_COUNT = 60
ROWS = [
    {name: list(cells)[index % len(cells)] for name, cells in COLUMNS.items()} | {"y": index / 7}
    for index in range(ROW_COUNT)
]
NUMBER_COLUMNS, LABEL_COLUMNS = list(COLUMNS)[:6], list(COLUMNS)[6:]


def create_network(api, rows, options, **data):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(rows)
    table = upload_table(api, text.getvalue())
    parse_success(api.patch(f"/tables/{table['id']}", json=options))
    return api.create(data={"table": table["id"], "test_fraction": 0, **data})


@pytest.fixture(scope="module")
def network(api):
    return create_network(api, ROWS, {"missing_values": {"gas": ["-200"], "zone": []}})


@pytest.fixture(scope="module")
def expected(network):
    """The outputs for the training samples themselves, in the order of the file."""
    data = network.get("/data")
    target, order = data["preparation"]["target"], np.argsort(np.ravel(data["train"]["y"]))
    outputs = np.array(network.post("/predict", x=data["train"]["x"])["outputs"])
    return outputs[order] * target["scale"] + target["centre"]


def test_predict_parses_each_cell_as_the_upload_did(network, expected):
    np.testing.assert_allclose(network.post("/predict", rows=ROWS)["outputs"], expected, rtol=1e-12)
    for row in ROWS[:14]:
        parsed_row = network.post("/predict", rows=[row])["understood"]
        for name in NUMBER_COLUMNS:
            value = COLUMNS[name][row[name]]
            assert parsed_row[name.strip()] == (None if value is NAN else value)
        for name in ("element", "zone"):
            assert parsed_row[name] == COLUMNS[name][row[name]]


def test_number_formats_survive_a_json_export(api, network, expected):
    copy = api.create(**json.loads(download_export(network, "json")))
    np.testing.assert_allclose(copy.post("/predict", rows=ROWS)["outputs"], expected, rtol=1e-12)


@pytest.mark.parametrize("library", ["numpy", "pytorch"])
def test_exported_script_matches_the_server(network, expected, library):
    pytest.importorskip({"pytorch": "torch"}.get(library, library))
    predict = load_script(network, library)["predict"]
    np.testing.assert_allclose(predict(ROWS), expected, rtol=1e-9)
    as_lists = [[row[name] for name in COLUMNS] for row in ROWS]
    np.testing.assert_allclose(predict(as_lists), expected, rtol=1e-9)
    with pytest.raises(KeyError, match="'twon'"):
        predict([{"twon": "Zürich"}])
    with pytest.raises(ValueError, match=r"'gas'.*'much'"):
        predict([{"gas": "much"}])


def test_exported_script_runs_standalone(network, tmp_path):
    (tmp_path / "model.py").write_bytes(download_export(network, "numpy"))
    output = subprocess.check_output([sys.executable, "-I", "model.py"], cwd=tmp_path, text=True)
    (expected,) = network.post("/predict", rows=[{}])["outputs"]
    assert float(output.strip("[] \n")) == pytest.approx(expected[0])


def test_onnx_export_matches_the_server(network, expected):
    x = np.array([[COLUMNS[name][row[name]] for name in NUMBER_COLUMNS] for row in ROWS])
    x[:, -1] = [float(row["gas"]) for row in ROWS]  # With the code -200 as it is in the file.
    categories = np.array([[row[name] for name in LABEL_COLUMNS] for row in ROWS], dtype=object)
    np.testing.assert_allclose(run_onnx(network, x=x, categories=categories), expected, rtol=1e-9)


@pytest.mark.parametrize("row", [{"comma": "1.107"}, {"gas": "1,107"}])
def test_ambiguous_number_is_rejected(api, network, row):
    response = api.post(f"{network.path}/predict", json={"rows": [row]})
    assert response.json()["detail"][0]["type"] == "ambiguous-number"


def test_keep_case_applies_to_predictions(api):
    rows = [{"gene": ["AA", "Aa"][index % 2], "y": index % 2} for index in range(8)]
    network = create_network(api, rows, {"keep_case": True})
    result = network.post("/predict", rows=[{"gene": gene} for gene in ("AA", "Aa", "aa")])
    assert result["filled"] == [{"row": 2, "column": "gene", "reason": "unseen"}]
    categories = np.array([["AA"], ["Aa"], ["aa"]], dtype=object)
    np.testing.assert_allclose(run_onnx(network, categories=categories), result["outputs"])


@pytest.mark.parametrize("labels", [[1.0, 2.5], [9100000000000000001, 9100000000000000002]])
def test_numeric_label_can_be_sent_as_a_number(api, labels):
    rows = [{"code": labels[index % 2], "y": index % 2} for index in range(8)]
    network = create_network(api, rows, {"kinds": {"code": "category"}})
    for label in labels:
        assert network.post("/predict", rows=[{"code": label}])["understood"] == {
            "code": str(label)
        }
