"""Encodes values as MessagePack, with each of glassnet's types as a tagged map of its fields.

The tags and the keys are the stored format. A renamed field needs an entry in `_STORED_KEYS`.
"""

import zlib
from dataclasses import fields
from typing import Any

import msgpack
import numpy as np

from app.domain.edits import Edit
from app.errors import StorageError
from app.schemas.data import BundledData, DrawnData, GeneratedData, TableData
from engine.data.cells import CellFormat
from engine.data.dataset import Dataset
from engine.data.preprocessing import Input, LeftOut, Preprocessor, Target
from engine.data.table import Column, Table
from engine.hyperparameters import EarlyStopping, Schedule, TrainingConfig
from engine.nn.network import Layer, Network
from engine.training.run import Run

_DATACLASSES = {
    "cell_format": CellFormat,
    "column": Column,
    "dataset": Dataset,
    "early_stopping": EarlyStopping,
    "edit": Edit,
    "input": Input,
    "layer": Layer,
    "left_out": LeftOut,
    "network": Network,
    "preparation": Preprocessor,
    "run": Run,
    "schedule": Schedule,
    "table": Table,
    "target": Target,
    "training": TrainingConfig,
}
_TYPES: dict[str, type] = {
    **_DATACLASSES,
    "bundled": BundledData,
    "drawn": DrawnData,
    "generated": GeneratedData,
    "uploaded": TableData,
}
_TAGS = {value_type: tag for tag, value_type in _TYPES.items()}
# The stored key of each field whose name differs from it.
_STORED_KEYS = {
    Dataset: {"preprocessor": "preparation"},
    Edit: {"indices": "positions"},
    Run: {"optimizer_state": "memory"},
}


def encode(value: object) -> bytes:
    encoded: bytes = msgpack.packb(value, default=_convert_to_map)
    return encoded


def decode(encoded: bytes) -> Any:
    try:
        return msgpack.unpackb(encoded, object_hook=_convert_from_map, use_list=False)
    except (ValueError, KeyError, TypeError) as error:
        raise StorageError("damaged") from error


def encode_checked(value: object) -> tuple[bytes, int]:
    """Returns the bytes and their checksum."""
    encoded = encode(value)
    return encoded, zlib.crc32(encoded)


def decode_checked(encoded: bytes, checksum: int) -> Any:
    if not isinstance(encoded, bytes) or zlib.crc32(encoded) != checksum:
        raise StorageError("damaged")
    return decode(encoded)


def _convert_to_map(value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        return {
            "$": "array",
            "dtype": value.dtype.str,
            "shape": value.shape,
            "bytes": value.tobytes(),
        }
    tag = _TAGS[type(value)]
    names = [field.name for field in fields(value)] if tag in _DATACLASSES else vars(value)
    keys = _STORED_KEYS.get(type(value), {})
    return {"$": tag} | {keys.get(name, name): getattr(value, name) for name in names}


def _convert_from_map(values: dict[str, Any]) -> Any:
    tag = values.pop("$", None)
    if tag == "array":
        return np.frombuffer(values["bytes"], values["dtype"]).reshape(values["shape"]).copy()
    if not tag:
        return values
    value_type = _TYPES[tag]
    for name, key in _STORED_KEYS.get(value_type, {}).items():
        values[name] = values.pop(key)
    return value_type(**values)
