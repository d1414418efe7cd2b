"""Asynchronous use cases. They hold the in-memory state, and submit computation as jobs."""
