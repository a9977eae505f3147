"""Rebuilds the weights and lists that find names. docs/names.md says how to run it."""
