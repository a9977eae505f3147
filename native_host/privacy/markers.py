"""Typed, numbered markers, and putting their values back."""

import re

from msgspec import Struct

from native_host.detect.spans import Kind
from native_host.language import say

LITERAL = "TEXT"
"""The word of a marker that stands for text shaped like a marker, which makes that text inert."""
UNKNOWN = "⟨"
"""How a marker that stands for nothing begins, once it is shown, in any language."""

WORDS = "|".join(sorted([LITERAL, *(kind.name for kind in Kind)], key=len, reverse=True))
_NUMBER = r"\d{1,7}[b-z]?"
_SPELLINGS = "bcdefghijklmnopqrstuvwxyz"
# Models escape markers, change their case, and drop or swap their brackets.
MARKER_SHAPE = re.compile(
    rf"(?:\\\[(?=[\w \\-]{{1,32}}\\\])|\[|【|\{{\{{|⟦) ?({WORDS})(?:\\?[_-]| )?({_NUMBER}) ?(?:\\?\]|】|\}}\}}|⟧)"
    rf"|(?<![A-Za-z0-9])({WORDS})\\?_({_NUMBER})(?![A-Za-z0-9])",
    re.IGNORECASE | re.ASCII,
)
_LONGEST = 32
_UNFINISHED = re.compile(
    r"(?:(?:\\?\[|【|\{\{?|⟦)[\w \\-]{0,24}\}?|(?<![A-Za-z])[A-Za-z]+(?:\\?_\d*[A-Za-z]?|\\)?|\\)\Z", re.ASCII
)


def marker_in(found: re.Match[str]) -> str:
    """The exact spelling of the marker that a match of `MARKER_SHAPE` means."""
    return f"[{(found[1] or found[3]).upper()}_{(found[2] or found[4]).lower().lstrip('0')}]"


def unfinished(text: str) -> int:
    """How many characters at the end of a stream might be the start of a marker."""
    start = max(0, len(text) - _LONGEST)
    while found := _UNFINISHED.search(text, start):
        word = re.match("[A-Z]*", found[0].upper().lstrip("\\[【{⟦ "))
        if word and f"|{word[0]}" in f"|{WORDS}":
            return len(found[0])
        # Another may start inside it, as in `[see EMAIL_`.
        start = found.start() + 1
    return 0


class Markers(Struct):
    """One conversation's markers. A marker never changes its meaning."""

    values: dict[str, str] = {}
    """The value of each marker."""
    markers: dict[str, str] = {}
    """The marker of each value."""
    counts: dict[str, int] = {}
    taken: set[str] = set()
    """Markers that some text spelled by itself, such as a column called `email_1`. None is ever given out."""
    firsts: dict[str, str] = {}
    """The first marker of each identity. Its other spellings add a letter: [PERSON_1], [PERSON_1b]."""

    def copy(self) -> "Markers":
        return Markers(dict(self.values), dict(self.markers), dict(self.counts), set(self.taken), dict(self.firsts))

    def assign(self, word: str, value: str, identity: str = "") -> str:
        # A calculation names amounts by number alone.
        if value not in self.markers and word != "AMOUNT" and (first := self.firsts.get(identity)):
            spellings = (f"{first[:-1]}{letter}]" for letter in _SPELLINGS)
            if marker := next((each for each in spellings if each not in self.values and each not in self.taken), ""):
                self.values[marker], self.markers[value] = value, marker
        while value not in self.markers:
            count = self.counts[word] = self.counts.get(word, 0) + 1
            if (marker := f"[{word}_{count}]") not in self.taken:
                self.values[marker], self.markers[value] = value, marker
                if identity:
                    self.firsts[identity] = marker
        return self.markers[value]

    def make_inert(self, text: str) -> str:
        """Text that spells a marker in use goes as a marker of its own; any other that it spells is never given out."""

        def inert(found: re.Match[str]) -> str:
            if marker_in(found) in self.values:
                return self.assign(LITERAL, found[0])
            self.taken.add(marker_in(found))
            return found[0]

        return MARKER_SHAPE.sub(inert, text)

    def restore(self, text: str) -> str:
        """One pass, so that a restored value is never read as a marker."""
        if not self.values:
            return text
        return MARKER_SHAPE.sub(lambda found: self.values.get(marker_in(found), found[0]), text)

    def unknown_in(self, text: str) -> list[str]:
        """The markers in a model's text that stand for nothing."""
        return [marker_in(found) for found in MARKER_SHAPE.finditer(text) if self._is_unknown(found)]

    def doubtful_in(self, text: str) -> list[str]:
        """The same with no benefit of the doubt, for text that is about to be typed into a page."""
        return [
            marker
            for found in MARKER_SHAPE.finditer(text)
            if (marker := marker_in(found)) not in self.values and marker not in self.taken
            if found[1] or found[3].isupper() or found[3].upper() in self.counts
        ]

    def restore_to_show(self, text: str) -> str:
        """Like `restore`, and it says so where a marker stands for nothing."""

        def shown(found: re.Match[str]) -> str:
            if self._is_unknown(found):
                words = say("unknown {kind}", kind=(found[1] or found[3]).lower())
                return f"{UNKNOWN}{words}⟩"
            return self.values.get(marker_in(found), found[0])

        return MARKER_SHAPE.sub(shown, text) if self.values else text

    def _is_unknown(self, found: re.Match[str]) -> bool:
        """`id_2` in code and `[Person 2]` in a sketch are the model's own words, unless it was given their like."""
        marker, word = marker_in(found), found[1] or found[3]
        if marker in self.values or marker in self.taken:
            return False
        bracketed, given = bool(found[1]), word.upper() in self.counts
        return (bracketed and "_" in found[0] and (given or word.isupper())) or (given and word.isupper())


class Restorer:
    """Restores plain text that arrives in pieces, split anywhere."""

    def __init__(self, markers: Markers) -> None:
        self._markers = markers
        self._held = ""

    def feed(self, text: str) -> str:
        text = self._held + text
        cut = len(text) - unfinished(text)
        # Whether a bare marker starts here depends on the character before it, so a word is never split.
        while cut and len(text) - cut < 4 * _LONGEST and text[cut - 1].isalnum() and text[cut - 1].isascii():
            cut -= 1
        for found in MARKER_SHAPE.finditer(text):
            if found.start() < cut < found.end():
                cut = found.start()
        self._held = text[cut:]
        return self._markers.restore(text[:cut])

    def finish(self) -> str:
        text, self._held = self._held, ""
        return self._markers.restore(text)
