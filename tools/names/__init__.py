"""Rebuilds the weights and lists that find names. docs/training.md says how to run it."""
