"""The sidekeep command."""
