"""Replaces ml_dtypes, which has no WebAssembly wheel, in the site's onnx bundle.

onnx lists its reduced-precision types on import. glassnet has no tensor of those types.
"""

from typing import Any

import numpy as np


def __getattr__(name: str) -> np.dtype[Any]:
    """A placeholder type that equals no other."""
    if name.startswith("_"):
        raise AttributeError(name)
    return np.dtype([(name, np.uint8)])
