"""Lesson file parsing, goal evaluation and exercise grading."""
