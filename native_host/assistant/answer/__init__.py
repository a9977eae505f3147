"""A model's Markdown, parsed, restored and filtered into the tree that is shown, copied and exported."""
