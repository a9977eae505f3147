"""One module for each promise, or pair of promises, with its named scenarios."""
