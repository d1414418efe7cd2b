"""Parses an uploaded file into a table: cells, then header and rows, then columns."""
