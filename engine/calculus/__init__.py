"""Derivatives of scalar formulas: automatic, symbolic and numerical."""
