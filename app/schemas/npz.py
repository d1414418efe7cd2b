"""The binary form of a body: a NumPy .npz archive.

Each array is a member named by its path, such as `data/x` or `layers/0/z`. The member `json`, if
there is one, is the rest of the body as UTF-8 bytes.
"""

import io
import json
import zlib
from tokenize import TokenError
from typing import Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from app import limits
from engine.errors import InputError

NPZ_MEDIA_TYPE = "application/x-npz"
MAX_MEMBERS = 10_000
# These fields take an array as it is. Any other array becomes a list, like its JSON form.
ARRAY_FIELDS = ("x", "y", "x_test", "y_test")


def decode_npz(content: bytes) -> dict[str, Any]:
    try:
        arrays = _read_arrays(content)
        document: dict[str, Any] = (
            json.loads(arrays.pop("json").tobytes()) if "json" in arrays else {}
        )
        for name, array in arrays.items():
            path = name.split("/")
            _insert_value(document, path, array if path[-1] in ARRAY_FIELDS else array.tolist())
    except InputError:
        raise
    except (
        *(BadZipFile, zlib.error, EOFError, TokenError, SyntaxError, MemoryError, RuntimeError),
        *(ValueError, TypeError, LookupError, AttributeError),
    ) as error:
        raise InputError((), "npz", cause=str(error)[:200]) from None
    return document


def encode_npz(document: dict[str, Any]) -> bytes:
    arrays: dict[str, Any] = {}

    def extract_arrays(value: object, path: str) -> object:
        if isinstance(value, np.ndarray):
            arrays[path[1:]] = value
            return None
        if isinstance(value, dict):
            return {key: extract_arrays(item, f"{path}/{key}") for key, item in value.items()}
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return [extract_arrays(item, f"{path}/{index}") for index, item in enumerate(value)]
        return value

    arrays["json"] = np.frombuffer(json.dumps(extract_arrays(document, "")).encode(), np.uint8)
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def _read_arrays(content: bytes) -> dict[str, np.ndarray]:
    with ZipFile(io.BytesIO(content)) as archive:
        members = archive.infolist()
        limits.require_at_most(MAX_MEMBERS, len(members), (), "npz-members")
        unpacked_bytes = sum(member.file_size for member in members)
        limits.require_at_most(limits.UNPACKED_BYTES, unpacked_bytes, (), "npz-size")
        arrays = {
            member.filename.removesuffix(".npy"): np.lib.format.read_array(archive.open(member))
            for member in members
        }
    for name, array in arrays.items():
        if array.dtype.kind not in "biuf" or array.ndim > 2 or not array.size:
            raise ValueError(f"{name} is not a non-empty vector or matrix of real numbers")
    value_count = sum(array.size for name, array in arrays.items() if name != "json")
    limits.require_at_most(limits.BODY_VALUES, value_count, (), "npz-values")
    return arrays


def _insert_value(document: dict[str, Any], path: list[str], value: object) -> None:
    """Creates any missing object on the way. A list and its items must exist."""
    container: Any = document
    for key in path[:-1]:
        container = (
            container[int(key)] if isinstance(container, list) else container.setdefault(key, {})
        )
    container[path[-1]] = value
