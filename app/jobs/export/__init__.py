"""Exports a network in each file format."""
