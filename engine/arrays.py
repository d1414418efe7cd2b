"""Array types and the floating-point policy that the whole engine shares."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating[Any]]
Indices = NDArray[np.intp]
Scalar = np.floating[Any] | float
DType = Literal["float64", "float32"]

# Overflow is either harmless (1 / (1 + e¹⁰⁰⁰) is 0) or detected by checking the result.
ignore_float_errors = np.errstate(all="ignore")
