"""Immutable values, their encoding, cost estimates and the ownership rule."""
