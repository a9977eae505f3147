"""Rebuilds the weights of the injection classifier. See docs/training.md."""
