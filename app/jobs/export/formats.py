"""The registry of export formats."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from app.domain.experiment import Experiment
from app.jobs.export.document import export_condensed_json, export_json
from app.jobs.export.spreadsheets import CSV_MEDIA_TYPE, export_history_csv

Format = Literal["json", "onnx", "numpy", "pytorch", "csv"]


class FileFormat(NamedTuple):
    suffix: str
    media_type: str
    write: Callable[[Experiment], bytes]
    has_history: bool = False


# These import on first use: onnx takes 0.5 s, and the static site must first download each library.
def _export_onnx_lazily(experiment: Experiment) -> bytes:
    from app.jobs.export.onnx_model import export_onnx

    return export_onnx(experiment)


def _export_numpy_lazily(experiment: Experiment) -> bytes:
    from app.jobs.export.scripts import export_numpy

    return export_numpy(experiment)


def _export_pytorch_lazily(experiment: Experiment) -> bytes:
    from app.jobs.export.scripts import export_pytorch

    return export_pytorch(experiment)


FORMATS: dict[Format, FileFormat] = {
    "json": FileFormat(".json", "application/json", export_json, has_history=True),
    "onnx": FileFormat(".onnx", "application/octet-stream", _export_onnx_lazily),
    "numpy": FileFormat("_numpy.py", "text/x-python", _export_numpy_lazily),
    "pytorch": FileFormat("_pytorch.py", "text/x-python", _export_pytorch_lazily),
    "csv": FileFormat("_history.csv", CSV_MEDIA_TYPE, export_history_csv),
}
CONDENSED_JSON = FORMATS["json"]._replace(write=export_condensed_json)
