"""The jobs. They import onnx on first use, which takes 0.5 s, or a download on the static site."""

from app.jobs.building import BuiltNetwork, TableReference
from app.schemas.onnx_files import OnnxFile, OnnxImport, OnnxSummary
from app.schemas.raw_body import RawBody


def summarize_onnx(body: RawBody[OnnxFile]) -> OnnxSummary:
    from app.jobs.onnx_import.adaptation import summarize_file

    return summarize_file(body)


def build_from_onnx(
    body: RawBody[OnnxImport], table: bytes | None
) -> BuiltNetwork | TableReference:
    from app.jobs.onnx_import.adaptation import import_file

    return import_file(body, table)
