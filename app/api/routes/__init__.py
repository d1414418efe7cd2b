"""One module for each resource. A route validates, calls one service method and returns."""
