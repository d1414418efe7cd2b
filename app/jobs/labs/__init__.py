"""Jobs for the approximation lab, the gradients lab and the answer checker."""
