"""Bytes to text."""

import codecs
import locale
import re
from contextlib import suppress

import chardet

from native_host.errors import Fault, SidekeepError
from native_host.language import say

# Each further code page makes the library misread some Western files: a table of figures with one "£" passes for
# Russian. So, as in a spreadsheet program, the system's own is the only other one.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1254")
_SYSTEMS = locale.getencoding()
_OFTEN_UNTRUE = ("ascii", "iso8859-1", "cp1252")
# What other alphabets look like as Windows-1252, and no Western text does: a row of differing accents and signs, or
# a sign inside a word.
_GARBLED = re.compile(r"(?:([^\0-\x7f\xa0])(?!\1)){6}|[a-z][³¹¾¿¼][a-z]")


def decode(data: bytes, name: str, declared: str = "") -> str:
    """`declared` is the encoding that a page or a mail states. Editors leave the usual ones behind when they save."""
    with suppress(LookupError, ValueError):
        if declared and not (codec := codecs.lookup(declared).name).startswith("utf") and codec not in _OFTEN_UNTRUE:
            return data.decode(codec)
    # It names no encoding for text full of control characters, such as a coloured log.
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=(*_ENCODINGS, _SYSTEMS))
    encoding = guess["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise _unreadable(name) from error
    if "\0" in text or (encoding in ("Windows-1252", "Windows-1254") and _GARBLED.search(text)):
        raise _unreadable(name)
    return text


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _unreadable(name: str) -> SidekeepError:
    return SidekeepError(
        Fault.BAD_INPUT,
        say("{name} is not text, or is in another language's old encoding. Save it as UTF-8 and try again.", name=name),
    )
