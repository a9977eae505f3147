"""Frames, and the one definition of every message."""
