"""The Numba executor: one compiled interpreter for every program, with a kernel per primitive."""
