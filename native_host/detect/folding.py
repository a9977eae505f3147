"""A plain ASCII view of a text, so that a pattern is written once and matches however the value was typed.

Accents and invisible characters go; look-alike letters, full-width forms, odd spaces, dashes and quotes become their
plain twins; percent, backslash and HTML escapes are decoded. A European letter with no twin becomes `x`, and any
other character DEL. No character becomes more than one byte, which is what lets offsets map back.
"""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import unquote

import numpy as np
import re2
from numpy.typing import NDArray

from native_host.detect.spans import Kind, Span

Indices = NDArray[np.intp]

_UNKNOWN, _OTHER, _DROPPED = 0, 0x7F, 0xFF
_TWINS = {
    "a": "аαɑæᴀ", "b": "ʙь", "c": "сϲᴄ", "d": "ԁđðᴅ", "e": "еεᴇ", "f": "ꜰ", "g": "ɡɢ", "h": "һʜ", "i": "іιıɪ",
    "j": "јϳᴊ", "k": "кκᴋ", "l": "ӏłʟ", "m": "мᴍ", "n": "ηпոɴ", "o": "оοօøœᴏ", "p": "рρᴘ", "q": "ԛ", "r": "гʀ",
    "s": "ѕßꜱ", "t": "тτᴛ", "u": "υսᴜ", "v": "νѵᴠ", "w": "ԝωᴡ", "x": "хχ", "y": "уγʏ", "z": "ᴢ",
    "A": "АΑÆ", "B": "ВΒ", "C": "С", "E": "ЕΕ", "H": "НΗ", "I": "ІΙ", "J": "Ј", "K": "КΚ", "L": "Ł", "M": "МΜ",
    "N": "Ν", "O": "ОΟØŒ", "P": "РΡ", "S": "Ѕ", "T": "ТΤ", "X": "ХΧ", "Y": "УΥ", "Z": "Ζ",
    "'": "‘’‚ʼ′´", '"': "“”„«»", "-": "−", "*": "•●", ".": "·。", "\n": "\x85\u2028\u2029", " ": "\u2800",
}  # fmt: skip
_TWIN_OF = {odd: ord(plain) for plain, odds in _TWINS.items() for odd in odds}
_BY_CATEGORY = {"Zs": ord(" "), "Pd": ord("-"), "Sc": ord("$"), "Cf": _DROPPED, "Mn": _DROPPED, "Me": _DROPPED}
_FILLERS = "\u115f\u1160\u3164\uffa0"
_END_OF_EUROPEAN_LETTERS = 0x530

_OPTIONS = re2.Options()
_OPTIONS.encoding = re2.Options.Encoding.LATIN1
_OPTIONS.never_capture = True
_OPTIONS.max_mem = 32 << 20


class Pattern:
    """A linear-time search through a whole view. Python's `re` is for the few bytes around a hit."""

    def __init__(self, source: str, *, needs: tuple[bytes, ...] = (b"",)) -> None:
        """Every match holds one of `needs`: looking for a rare word is several times quicker than a search."""
        self._compiled = re2.compile(source.encode(), _OPTIONS)
        self._needs = needs

    def spans(self, data: bytes) -> Iterator[tuple[int, int]]:
        if not any(map(data.__contains__, self._needs)):
            return iter(())
        return (match.span() for match in self._compiled.finditer(data))

    def first(self, data: bytes, position: int) -> tuple[int, int] | None:
        match = self._compiled.search(data, position)
        return match.span() if match else None


_ESCAPE = re.compile(
    rb"%(?i:[0-7][0-9a-f]|[cd][0-9a-f]%[89ab][0-9a-f]|e[0-9a-f](?:%[89ab][0-9a-f]){2})"
    rb'|\\(?:[nrt"/\\]|u[0-9a-fA-F]{4})|&(?:#\d{1,6}|#x[0-9a-fA-F]{1,5}|nbsp|amp|quot|commat|shy);'
)
# The line to write on in a form, which would make one word of itself and the value.
_BLANK = re.compile(rb"(?<![\w-])_{3,}+|(?<!_)_{3,}+(?![\w-])")
# Filled in as characters are met: working out all of Unicode would take a second. Threads can only write equal values.
_FOLDS = np.zeros(0x110000, np.uint8)


def _fold_character(character: str) -> int:
    if character in _TWIN_OF:
        return _TWIN_OF[character]
    category = unicodedata.category(character)
    if character in _FILLERS or (category == "Cc" and not character.isspace()):
        return _DROPPED
    if character.isascii():
        return ord(character)
    if category in _BY_CATEGORY:
        return _BY_CATEGORY[category]
    if category == "Nd":
        return ord("0") + unicodedata.decimal(character)
    base = unicodedata.normalize("NFKD", character)[0]
    # A footnote mark or a trade mark sign is no part of the number or word before it.
    if category != "No" and character != "™" and (base.isascii() or base in _TWIN_OF):
        return _TWIN_OF.get(base, ord(base))
    if character.isalpha() and ord(character) < _END_OF_EUROPEAN_LETTERS:
        return ord("X" if character.isupper() else "x")
    return _OTHER


# Or a first text, however long, would be unknown from end to end.
_FOLDS[:128] = [_fold_character(chr(point)) for point in range(128)]


@lru_cache(maxsize=1024)
def _fold_escape(written: bytes) -> bytes:
    """Of the same length."""
    escape = written.decode()
    if escape[0] == "%":
        character = unquote(escape)
    elif escape[0] == "&":
        character = html.unescape(escape) or "\0"
    elif escape[1] == "u":
        character = chr(int(escape[2:], 16))
    else:
        character = {"n": "\n", "r": "\r", "t": "\t"}.get(escape[1], escape[1])
    return bytes([_fold_character(character[0])]).ljust(len(written), bytes([_DROPPED]))


def bounds_of(spans: Sequence[Span]) -> tuple[Indices, Indices]:
    return np.array([span.start for span in spans], np.intp), np.array([span.end for span in spans], np.intp)


class Gaps:
    """Maps offsets between a text and what is left of it once some characters are dropped."""

    def __init__(self, is_dropped: NDArray[np.bool_]) -> None:
        self._dropped = np.flatnonzero(is_dropped)
        self.before = self._dropped - np.arange(len(self._dropped))
        """For each dropped character, the new offset of the next one that was kept."""

    def origins(self, offsets: Indices) -> Indices:
        return offsets + self.before.searchsorted(offsets, "right")

    def places(self, origins: Indices) -> Indices:
        return origins - self._dropped.searchsorted(origins)


class Folded:
    """`source` as given, and its view in two spellings of equal length: `cased` and `lower`."""

    def __init__(self, source: str) -> None:
        points = np.frombuffer(source.encode("utf-32-le"), np.uint32)
        folded = _FOLDS[points]
        if not folded.all():
            for point in set(points[folded == _UNKNOWN].tolist()):
                _FOLDS[point] = _fold_character(chr(point))
            folded = _FOLDS[points]
        data = folded.tobytes()
        if b"%" in data or b"\\" in data or b"&" in data:
            data = _ESCAPE.sub(lambda escape: _fold_escape(escape[0]), data)
        self.gaps = Gaps(np.frombuffer(data, np.uint8) == _DROPPED)
        self._gaps = self.gaps.before.data
        self.source = source
        self.cased = data.replace(bytes([_DROPPED]), b"")
        if b"\n" not in self.cased:
            # Excel for Mac ends its lines so.
            self.cased = self.cased.replace(b"\r", b"\n")
        if b"___" in self.cased:
            self.cased = _BLANK.sub(lambda blank: b" " * len(blank[0]), self.cased)
        self.lower = self.cased.lower()

    def origin(self, offset: int) -> int:
        """The offset in the source. As an end, it takes in the accents and the rest of an escape just before it."""
        return offset + bisect_right(self._gaps, offset) if self._gaps else offset

    def places(self, starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
        """Where stretches of the source are in the view, less any that stops short of an accent or within an escape."""
        firsts, lasts = self.gaps.places(starts), self.gaps.places(ends)
        whole = self.gaps.origins(lasts) == ends
        return firsts[whole], lasts[whole]

    def span(self, start: int, end: int, kind: Kind) -> Span:
        return Span(self.origin(start), self.origin(end), kind) if self._gaps else Span(start, end, kind)

    def before(self, offset: int, cue: re.Pattern[bytes], reach: int = 60) -> bool:
        """Whether the cue is found just before the offset, where `\\Z` matches."""
        return cue.search(self.lower, max(0, offset - reach), offset) is not None

    def stands_alone(self, start: int, end: int) -> bool:
        """False for a piece of a word, an identifier or a longer number."""
        return not (_JOINED_AFTER.match(self.lower, end) or _JOINED_BEFORE.match(self.lower, start))


_JOINED_BEFORE = re.compile(rb"(?<=\w)|(?<=\d\.)|(?<=[0-9a-f]{4}-)")
_JOINED_AFTER = re.compile(rb"\w|\.\d|-[0-9a-f]{4}(?![g-z])")
