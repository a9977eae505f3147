"""Recipes: browser tasks that are recorded once and replayed."""
