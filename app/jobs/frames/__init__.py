"""The payloads that a page draws."""
