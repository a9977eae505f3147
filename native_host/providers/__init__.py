"""One adapter per model API; each accepts only a cleared request."""
