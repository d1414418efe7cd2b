"""Lessons, exercises and progress reports."""
