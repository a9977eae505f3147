"""Packet captures, summarised for a defender without their payloads."""
