"""Grading a student's numbers: known mistakes, the worked solution, the grader, and exercises."""
