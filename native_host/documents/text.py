"""Bytes to text."""

import codecs
from contextlib import suppress

import chardet

from native_host.errors import Fault, SidekeepError
from native_host.language import say

# Left to guess among every code page, the library misreads short Windows-1252 files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OFTEN_UNTRUE = ("ascii", "iso8859-1", "cp1252")


def decode(data: bytes, name: str, declared: str = "") -> str:
    """`declared` is the encoding that a page or a mail states. Editors leave the usual ones behind when they save."""
    with suppress(LookupError, ValueError):
        if declared and not (codec := codecs.lookup(declared).name).startswith("utf") and codec not in _OFTEN_UNTRUE:
            return data.decode(codec)
    refusal = SidekeepError(
        Fault.BAD_INPUT, say("{name} is not text. Save it as plain text (UTF-8) and try again.", name=name)
    )
    # It names no encoding for text full of control characters, such as a coloured log.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise refusal from error
    if "\0" in text:
        raise refusal
    return text


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
