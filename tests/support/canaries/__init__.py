"""Secrets planted in every feature, and the means to find them again."""
