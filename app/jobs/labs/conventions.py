"""Converts a student's answers from their convention to the grader's."""

from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from app.jobs import validation
from app.schemas.checker import Convention
from engine.arrays import Array
from engine.errors import FieldPath, InputError

LAYOUT_CHOICES = {
    "samples": ("rows", "columns"),
    "weights": ("units_by_inputs", "inputs_by_units"),
    "delta": ("per_sample", "averaged"),
}


class Conversion(NamedTuple):
    """A student's array is `scale` times the grader's, and its transpose if `is_transposed`."""

    scale: float
    is_transposed: bool


def get_conversion(convention: Convention, name: str, sample_count: int) -> Conversion:
    if name in ("dW", "db"):
        is_transposed = name == "dW" and convention.weights == "inputs_by_units"
        return Conversion(convention.get_gradient_scale(sample_count), is_transposed)
    divisor = sample_count if convention.delta == "averaged" else 1
    scale = convention.loss_scale / divisor if name == "delta" else 1
    return Conversion(scale, convention.samples == "columns")


def list_other_conventions(convention: Convention) -> Iterator[Convention]:
    """The nearest first. A wrong `reduction` or `loss_scale` is reported as a mistake instead."""
    layouts = [
        dict(zip(LAYOUT_CHOICES, values, strict=True))
        for values in product(*LAYOUT_CHOICES.values())
    ]
    layouts.sort(
        key=lambda layout: sum(getattr(convention, name) != layout[name] for name in layout)
    )
    return (convention.model_copy(update=layout) for layout in layouts[1:])


def parse_answers(values: list[Any], field: FieldPath) -> Array:
    """A vector or a matrix, in which NaN is a blank."""
    row_flags = {isinstance(item, list) for item in values}
    if len(row_flags) > 1:
        raise InputError(field, "ragged")
    if row_flags == {True}:
        return validation.parse_matrix(values, len(values[0]), field)
    return np.array(values, float)


def convert_answers(
    answers: Array, shape: tuple[int, ...], conversion: Conversion, field: FieldPath
) -> Array:
    """`shape` is the grader's. A transposed dW is accepted, so that it can name that mistake."""
    expected_shape = shape[::-1] if conversion.is_transposed else shape
    is_vector = answers.size == max(shape) == np.prod(shape) and answers.size in answers.shape
    is_transposed_gradient = field[-1] == "dW" and answers.shape == expected_shape[::-1]
    if not (answers.shape == expected_shape or is_vector or is_transposed_gradient):
        if answers.ndim == len(shape):
            validation.require_length(len(answers), expected_shape[0], field)
            validation.require_length(answers.shape[1], expected_shape[1], (*field, 0))
        actual, expected = ("×".join(map(str, sizes)) for sizes in (answers.shape, expected_shape))
        raise InputError(field, "shape", expected=expected, actual=actual)
    if conversion.is_transposed:
        answers = answers.T
    return answers.reshape(shape) / conversion.scale
