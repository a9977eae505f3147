"""Bytes to text."""

import codecs
import locale
import os
import re
from contextlib import suppress

import chardet

from native_host.errors import Fault, SidekeepError
from native_host.language import say

_EVERYWHERE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1254")
# Each of these makes the library misread some Western files, even long ones: a table of figures with one "£" passes
# for Russian. So, as in a spreadsheet program, a code page counts only on a system set to a language that uses it.
_LANGUAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr", "cp1251": "be bg kk mk ru sr uk", "cp1253": "el", "cp1255": "he",
    "cp1256": "ar fa ur", "cp1257": "et lt lv", "cp874": "th", "cp932": "ja", "cp936": "zh", "cp949": "ko",
    "cp950": "zh",
}  # fmt: skip
LANGUAGE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_CTYPE", "LANG")
_OFTEN_UNTRUE = ("ascii", "iso8859-1", "cp1252")


def _expected() -> list[str]:
    """Windows names its code page, and other systems their languages."""
    spoken = {re.split("[_.@-]", each)[0] for name in LANGUAGE_VARIABLES for each in os.getenv(name, "").split(":")}
    own = (page for page, users in _LANGUAGES.items() if page == locale.getencoding() or spoken & set(users.split()))
    return [*_EVERYWHERE, *own]


def decode(data: bytes, name: str, declared: str = "") -> str:
    """`declared` is the encoding that a page or a mail states. Editors leave the usual ones behind when they save."""
    with suppress(LookupError, ValueError):
        if declared and not (codec := codecs.lookup(declared).name).startswith("utf") and codec not in _OFTEN_UNTRUE:
            return data.decode(codec)
    refusal = SidekeepError(
        Fault.BAD_INPUT, say("{name} is not text. Save it as plain text (UTF-8) and try again.", name=name)
    )
    # It names no encoding for text full of control characters, such as a coloured log.
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_expected())["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise refusal from error
    if "\0" in text:
        raise refusal
    return text


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
