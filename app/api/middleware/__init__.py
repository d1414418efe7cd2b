"""ASGI middleware, which runs before routing."""
