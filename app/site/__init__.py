"""Builds the static site, in which the browser host runs the application."""
