"""Web search: whether a question needs it, what may be asked, and what comes back."""
