"""Finds browsers, registers the host, assembles the extension and diagnoses."""
