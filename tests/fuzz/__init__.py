"""Fuzzing of the host's own parsers: `python -m tests.fuzz [target ...] [--seconds N]`."""
