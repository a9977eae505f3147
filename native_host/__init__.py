"""Sidekeep's native-messaging host."""

__version__ = "0.2.0"
