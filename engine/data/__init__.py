"""The `Dataset` type, and functions that generate, load and preprocess data sets."""
