"""The decision model: a second, fast model for small typed questions."""
