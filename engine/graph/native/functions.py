"""The elementwise primitives on vectors. Each is accurate to a few units in the last place.

The C library's functions take one number at a time, so these use range reduction and a Taylor
polynomial. Infinities and NaN propagate as in NumPy, so that divergence stays visible.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from operator import or_

from engine.graph.native.codegen import Value, Variable

LN_2 = Fraction("0.6931471805599453094172321214581765680755")
PI = Fraction("3.1415926535897932384626433832795028841972")
# The number of Taylor terms that exhausts the precision, by the bits of the float.
EXP_TERM_COUNTS = {32: 7, 64: 13}
LOG_TERM_COUNTS = {32: 5, 64: 11}
SIN_TERM_COUNTS = {32: 7, 64: 11}
TANH_SATURATION = 20  # Beyond it, tanh rounds to ±1.


def _evaluate_polynomial(x: Value, coefficients: Sequence[float]) -> Value:
    """Estrin's scheme, whose dependency chain is shorter than Horner's. The constant is first."""
    terms = [x.convert(coefficient) for coefficient in coefficients]
    while len(terms) > 1:
        pairs = zip(terms[::2], terms[1::2], strict=False)
        unpaired = terms[len(terms) // 2 * 2 :]
        terms, x = [high.multiply_add(x, low) for low, high in pairs] + unpaired, x * x
    return terms[0]


def _subtract_multiple(x: Value, k: Value, constant: Fraction, part_count: int) -> Value:
    """x − k · constant. Each part but the last has half the bits, so its product is exact."""
    for _ in range(part_count - 1):
        scale = 2 ** (x.float_info.nmant // 2 - math.frexp(constant)[1])
        part = Fraction(round(constant * scale), scale)
        x, constant = k.multiply_add(-float(part), x), constant - part
    return k.multiply_add(-float(constant), x)


def _get_integer_bias(x: Value) -> float:
    """Adding this rounds to an integer, and leaves that integer in the low bits."""
    return float(1.5 * 2**x.float_info.nmant)


def _round(x: Value) -> Value:
    return x + _get_integer_bias(x) - _get_integer_bias(x)


def _compute_power_of_two(k: Value) -> Value:
    exponent = k + (_get_integer_bias(k) + k.float_info.maxexp - 1)
    return k.with_bits(exponent.get_bits() << k.float_info.nmant)


def _clamp(x: Value, low: float, high: float) -> Value:
    return x.replace_where(x < low, low).replace_where(x > high, high)


def _reduce_exponential(x: Value) -> tuple[Value, Value]:
    """k and p such that eˣ = 2ᵏ(1 + p)."""
    k = _round(x * float(1 / LN_2))
    r = _subtract_multiple(x, k, LN_2, 2)
    degrees = range(2, EXP_TERM_COUNTS[x.float_info.bits] + 1)
    tail = _evaluate_polynomial(r, [1 / math.factorial(degree) for degree in degrees])
    return k, tail.multiply_add(r * r, r)


def _expm1_bounded(x: Value) -> Value:
    k, p = _reduce_exponential(x)
    scale = _compute_power_of_two(k)
    return scale.multiply_add(p, scale - 1)


def exp(x: Value) -> Value:
    limit = 1.2 * math.log(x.float_info.max)
    k, p = _reduce_exponential(_clamp(x, -limit, limit))
    half = _round(k * 0.5)  # Two factors reach the subnormal numbers and infinity.
    return (p + 1) * _compute_power_of_two(half) * _compute_power_of_two(k - half)


def expm1(x: Value) -> Value:
    limit = 2 * TANH_SATURATION  # Beyond it, eˣ or the 1 is negligible.
    result = Variable(_expm1_bounded(_clamp(x, -limit, limit)))
    with reduce(or_, (x > limit).get_lanes()).begin_if():
        result.set(result.get().replace_where(x > limit, exp(x)))
    return result.get()


def tanh(x: Value) -> Value:
    magnitude = abs(x)
    e = _expm1_bounded(2 * magnitude.replace_where(magnitude > TANH_SATURATION, TANH_SATURATION))
    return (e / (e + 2)).call("copysign", x)


def log(x: Value) -> Value:
    """x = 2ᵏm with √½ ≤ m < √2, and ln m = 2 artanh((m − 1) / (m + 1))."""
    info, bias = x.float_info, _get_integer_bias(x)
    is_subnormal = x < float(info.smallest_normal)
    bits = x.replace_where(is_subnormal, x * 2.0**info.nmant).get_bits()
    exponent = (bits - x.convert(math.sqrt(0.5)).get_bits()) >> info.nmant
    m = x.with_bits(bits - (exponent << info.nmant))
    k = x.with_bits(exponent + x.convert(bias).get_bits()) - bias
    s = (m - 1) / (m + 1)
    coefficients = [2 / (2 * index + 1) for index in range(LOG_TERM_COUNTS[info.bits])]
    k = k.replace_where(is_subnormal, k - info.nmant)
    result = k.multiply_add(float(LN_2), s * _evaluate_polynomial(s * s, coefficients))
    result = result.replace_where(~(x > 0), math.nan).replace_where(x.equals(0), -math.inf)
    return result.replace_where(x.equals(math.inf), math.inf)


def log1p(x: Value) -> Value:
    u = x + 1
    correction = (x - (u - 1)) / u  # For the rounding error of u. It is NaN if u is 0 or infinite.
    return log(u) + correction.replace_where(~correction.equals(correction), 0)


def _compute_sinusoid(x: Value, name: str) -> Value:
    """sin x = (−1)ᵏ sin(x − kπ), and cos x = (−1)ᵏ sin(x − (k − ½)π)."""
    info, phase = x.float_info, 0.5 * (name == "cos")
    k = _round(x.multiply_add(float(1 / PI), phase))
    r = _subtract_multiple(x, k - phase, PI, 4)
    indices = range(SIN_TERM_COUNTS[info.bits])
    coefficients = [(-1) ** index / math.factorial(2 * index + 1) for index in indices]
    sign_bit = (k + _get_integer_bias(x)).get_bits() << (info.bits - 1)
    value = r * _evaluate_polynomial(r * r, coefficients)
    result = Variable(x.with_bits(value.get_bits() ^ sign_bit))
    is_large = abs(x) > 2.0 ** (info.nmant // 2)  # The reduction would lose bits.
    with reduce(or_, is_large.get_lanes()).begin_if():
        result.set(result.get().replace_where(is_large, x.call(name)))
    return result.get()


def maximum(a: Value, b: Value) -> Value:
    return b.replace_where((a > b) | ~a.equals(a), a)


VECTOR_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "add": lambda a, b: a + b,
    "subtract": lambda a, b: a - b,
    "multiply": lambda a, b: a * b,
    "divide": lambda a, b: a / b,
    "maximum": maximum,
    "greater": lambda a, b: a.convert(0).replace_where(a > b, 1),
    "equal": lambda a, b: a.convert(0).replace_where(a.equals(b), 1),
    "negative": lambda x: -x,
    "absolute": abs,
    "sign": lambda x: x.replace_where(x > 0, 1).replace_where(x < 0, -1),
    "sqrt": lambda x: x.call("sqrt"),
    "exp": exp,
    "expm1": expm1,
    "log": log,
    "log1p": log1p,
    "tanh": tanh,
    "sin": lambda x: _compute_sinusoid(x, "sin"),
    "cos": lambda x: _compute_sinusoid(x, "cos"),
}
