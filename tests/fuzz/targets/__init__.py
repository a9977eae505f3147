"""One module a target.

`check(data)` asserts what must hold of any bytes, `SEEDS` are honest inputs, and `WORDS` are what mutations insert.
"""
