"""Finds people and companies."""
