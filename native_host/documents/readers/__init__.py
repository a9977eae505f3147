"""One reader for each format. They run in the child process alone."""
