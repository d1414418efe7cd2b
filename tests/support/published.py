"""Compares a computed value with a figure as its source prints it."""

from decimal import Decimal


def assert_matches_published(actual, printed, last_digit_tolerance=0.5):
    """`printed` is a decimal string, or a nested list of them. An integer string is exact."""
    if isinstance(printed, list):
        for actual_item, printed_item in zip(actual, printed, strict=True):
            assert_matches_published(actual_item, printed_item, last_digit_tolerance)
        return
    exponent = Decimal(printed).as_tuple().exponent
    tolerance = last_digit_tolerance * 10.0**exponent if exponent else 0
    assert abs(actual - float(printed)) <= tolerance + 1e-15, f"{actual} is not {printed}"
