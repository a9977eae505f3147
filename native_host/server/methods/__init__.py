"""Handlers: method `a.b` is function `b` of module `a`, and an undotted one is in `core`."""
