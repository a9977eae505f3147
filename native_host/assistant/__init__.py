"""A turn, from the user's message to the rendered answer."""
