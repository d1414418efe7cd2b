"""The HTTP and WebSocket interface: the only layer that imports the web framework."""
