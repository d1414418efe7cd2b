"""Downloads and runs the exports of a network."""

import onnx
import onnxruntime


def download_export(network, format):
    response = network.api.get(f"{network.path}/export", params={"format": format})
    assert response.is_success, response.text
    return response.content


def load_script(network, library="numpy"):
    exec(download_export(network, library), namespace := {"__name__": "exported"})
    return namespace


def run_onnx(network, **inputs):
    model = download_export(network, "onnx")
    onnx.checker.check_model(model, full_check=True)
    return onnxruntime.InferenceSession(model).run(["outputs"], inputs)[0]
