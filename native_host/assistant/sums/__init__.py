"""Arithmetic that a model writes over markers, computed here on the values that it never saw."""
