"""Bytes to text."""

import codecs
import re
from contextlib import suppress

import chardet

from native_host.errors import Fault, SidekeepError

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "koi8-r"),
    *("cp932", "euc-jp", "iso2022-jp", "gb18030", "big5", "cp949"),
)
# One accent or sign fits many code pages about equally well, and Thai best of all. Windows-1252 is far the commonest.
_HEAD_START: dict[str | None, float] = {"Windows-1252": 0.01, "CP874": -0.02}
# The library judges a code page by the start of what it is given, and plain ASCII lines say nothing.
_PLAIN_LINES = re.compile(rb"(?:[\t\r -~]*+\n(?!\0))*+")
_OFTEN_UNTRUE = ("ascii", "iso8859-1", "cp1252")


def decode(data: bytes, name: str, declared: str = "") -> str:
    """`declared` is the encoding that a page or a mail states. Editors leave the usual ones behind when they save."""
    with suppress(LookupError, ValueError):
        if declared and not (codec := codecs.lookup(declared).name).startswith("utf") and codec not in _OFTEN_UNTRUE:
            return data.decode(codec)
    refusal = SidekeepError(Fault.BAD_INPUT, f"{name} is not text. Save it as plain text (UTF-8) and try again.")
    rest = _PLAIN_LINES.sub(b"", data, count=1)
    guesses = chardet.detect_all(rest, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    best = max(guesses, key=lambda guess: guess["confidence"] + _HEAD_START.get(guess["encoding"], 0))
    try:
        # It names no encoding for text full of control characters, such as a coloured log.
        text = data.decode(best["encoding"] or "utf-8")
    except UnicodeDecodeError as error:
        raise refusal from error
    if "\0" in text:
        raise refusal
    return text


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
