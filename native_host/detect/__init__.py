"""Text in, spans out: sensitive values and injection flags."""
