"""Sidekeep's native-messaging host."""

__version__ = "0.1.0"
