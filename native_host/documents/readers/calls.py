"""Calls to PDFium that are made for every object of a page, which may have one for each letter."""

import struct
from collections.abc import Callable
from ctypes import CFUNCTYPE, byref, cast, create_string_buffer
from functools import partial
from typing import Any


def direct(function: Any) -> Callable[..., Any]:
    """Without the conversion of its arguments, which is half of a call's time. It takes pointers and integers only."""
    return cast(function, CFUNCTYPE(function.restype))


class Outputs:
    """Numbers that a call writes, one after another. `code` is their type, as `struct` names it."""

    def __init__(self, code: str, count: int) -> None:
        layout = struct.Struct(code * count)
        buffer = create_string_buffer(layout.size)
        self.places = tuple(byref(buffer, at) for at in range(0, layout.size, struct.calcsize(code)))
        self.read: Callable[[], Any] = partial(layout.unpack, buffer)
