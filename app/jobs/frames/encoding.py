"""Encodes socket messages. An array is a MessagePack extension, with a type for each dtype."""

import numpy as np
from msgpack import ExtType, packb
from pydantic import BaseModel

from app.schemas.server_messages import FramePayload, ServerMessage
from engine.arrays import Array, Indices, ignore_float_errors

NESTED_MESSAGE_TYPE, FLOAT32_TYPE, UINT32_TYPE, FLOAT64_TYPE = 0, 2, 4, 8
MAX_LEVEL = 254  # Even, so that the middle of a range has a level of its own.


def encode_message(message: ServerMessage) -> bytes:
    encoded: bytes = packb(message, default=BaseModel.model_dump)
    return encoded


def encode_payload(payload: FramePayload) -> ExtType:
    """Encoded in the worker, so that the server process only copies its bytes."""
    return ExtType(NESTED_MESSAGE_TYPE, packb(payload))


def encode_floats(values: Array | Indices) -> ExtType:
    return ExtType(FLOAT64_TYPE, values.astype("<f8").tobytes())


@ignore_float_errors
def encode_float32(values: Array) -> ExtType:
    return ExtType(FLOAT32_TYPE, values.astype("<f4").tobytes())


def encode_indices(values: Indices) -> ExtType:
    return ExtType(UINT32_TYPE, values.astype("<u4").tobytes())


def quantize(values: Array, low: Array | float, high: Array | float) -> bytes:
    """Maps `low` to 0, `high` to MAX_LEVEL, and NaN to the middle level."""
    scale = np.divide(float(MAX_LEVEL), high - low)
    levels: Array = np.clip((values - low) * scale + 0.5, 0, MAX_LEVEL)
    levels[np.isnan(levels)] = MAX_LEVEL // 2
    return levels.astype(np.uint8).tobytes()
