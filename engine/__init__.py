"""Fully connected networks in NumPy: glassnet's mathematics, with no web or storage code."""
