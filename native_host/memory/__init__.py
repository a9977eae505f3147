"""Episodes: what is worth keeping, and recall."""
