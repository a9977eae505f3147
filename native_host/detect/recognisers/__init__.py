"""One module per family of values, each with `find(view: Folded) -> Iterator[Span]`, listed in `detect.values`."""
