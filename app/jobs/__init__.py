"""Pure functions that run in a worker. They receive all their inputs as arguments."""
