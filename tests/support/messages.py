"""Decodes the server's socket messages, as the page does."""

import msgpack
import numpy as np

DTYPES = {2: "<f4", 4: "<u4", 8: "<f8"}


def decode_message(encoded):
    def decode_extension(code, content):
        return np.frombuffer(content, DTYPES[code]) if code else decode_message(content)

    return msgpack.unpackb(encoded, ext_hook=decode_extension)
