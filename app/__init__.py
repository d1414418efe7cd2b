"""The glassnet server."""
