"""Read-only measurements of a run."""
