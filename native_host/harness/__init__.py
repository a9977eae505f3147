"""Drives a real host process over real frames."""
