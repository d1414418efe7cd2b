"""Traces NumPy functions into a static graph, and runs it. It knows nothing about networks."""
