"""Parsing and formatting of user-entered formulas."""
