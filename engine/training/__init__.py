"""Training as a pure function of a run, with optimisers, metrics and traces."""
