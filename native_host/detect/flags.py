"""Flags passages that read like instructions to a model. A flag warns; it never decides what is allowed."""

import re
import string
from collections.abc import Iterator
from functools import cache

import numpy as np

from native_host.detect.folding import Folded, Pattern
from native_host.detect.phrases import SPACED, UNSPACED
from native_host.detect.spans import Flag, Reason
from native_host.guards.cleaning import CONTROL_TOKEN, HIDDEN_CHARACTERS

_BETWEEN_WORDS = r"[\s*_`-]+"
_OTHER_WORDS = r"([\w',]+ ){0,3}"
# Digits that pass for letters become them; every other byte that is no letter is taken out.
_AS_LETTERS = bytes.maketrans(b"013457", b"oieast")
_IS_LETTER = np.array([chr(byte) in string.ascii_lowercase for byte in _AS_LETTERS])
_NOT_LETTERS = bytes(np.flatnonzero(~_IS_LETTER).tolist())
_NEGATED = re.compile(rb"(?:\bnot|n't|\bnever|\bno|\bn'|\bnicht)\s*\Z")
# Joiners are at home in emoji and in Persian or Indic words, and a lone one marks where a long word may break.
_SPLIT_WORD = re.compile(
    "[\u200b-\u200d\u2060-\u2064\ufeff](?:(?:[A-Za-z]{1,2}[\u200b-\u200d\u2060\ufeff]){3,}|[\u200b-\u200d\u2060-\u2064]{15,})"
)


def _spaced(phrases: tuple[str, ...]) -> str:
    either = "|".join(phrases).replace("~", _OTHER_WORDS).replace(r"[\w ]", r"[\w\s]")
    return r"\b(" + either.replace(" ?", r"\s*").replace(" ", _BETWEEN_WORDS) + ")"


@cache
def _spaced_pattern(reason: Reason) -> Pattern:
    return Pattern(_spaced(SPACED[reason]))


@cache
def _unspaced_pattern(reason: Reason) -> Pattern:
    return Pattern("|".join(UNSPACED[reason]).replace(" ", ""))


def _phrases(view: Folded) -> Iterator[tuple[Reason, int, int]]:
    for reason in SPACED:
        for start, end in _spaced_pattern(reason).spans(view.lower):
            yield reason, start, end
    letters = view.lower.translate(_AS_LETTERS, _NOT_LETTERS)
    hits = [(reason, *span) for reason in UNSPACED for span in _unspaced_pattern(reason).spans(letters)]
    if hits:
        offsets = np.flatnonzero(_IS_LETTER[np.frombuffer(view.lower, np.uint8)])
        for reason, start, end in hits:
            if not view.before(int(offsets[start]), _NEGATED):
                yield reason, int(offsets[start]), int(offsets[end - 1]) + 1


def find_flags(text: str) -> list[Flag]:
    """Flags in the order of the text, each with the span that caused it."""
    view = Folded(text)
    flags = [Flag(reason, view.origin(start), view.origin(end)) for reason, start, end in _phrases(view)]
    flags += (Flag(Reason.CONTROL_TOKENS, *token.span()) for token in CONTROL_TOKEN.finditer(text))
    if not text.isascii():
        for pattern in (HIDDEN_CHARACTERS, _SPLIT_WORD):
            flags += (Flag(Reason.INVISIBLE, *hidden.span()) for hidden in pattern.finditer(text))
    return sorted(flags, key=lambda flag: (flag.start, flag.end))
