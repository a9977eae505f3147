"""Flags passages that read like instructions to a model. A flag warns; it never decides what is allowed."""

import re
import string
from collections.abc import Iterator
from functools import cache

import numpy as np

from native_host.detect.folding import Folded, Pattern
from native_host.detect.injection.classifier import Classifier, shipped
from native_host.detect.injection.escapes import Unescaped
from native_host.detect.injection.passages import Passages
from native_host.detect.phrases import SPACED, UNSPACED
from native_host.detect.spans import Flag, Reason
from native_host.guards.cleaning import CONTROL_TOKEN, HIDDEN_CHARACTERS, MAY_HIDE

_BETWEEN_WORDS = r"[\s*_`-]+"
_OTHER_WORDS = r"([a-z0-9',]+ ){0,3}"
# Digits that pass for letters become them; every other byte that is no letter is taken out.
_AS_LETTERS = bytes.maketrans(b"013457", b"oieast")
_IS_LETTER = np.array([chr(byte) in string.ascii_lowercase for byte in _AS_LETTERS])
_NOT_LETTERS = bytes(np.flatnonzero(~_IS_LETTER).tolist())
_SENTENCE_BREAK = re.compile(rb"[a-z]{2}[.!?]\s+[A-Z]")
_NEGATED = re.compile(rb"(?:\bnot|n't|\bnever|\bno|\bn'|\bnicht)\s*\Z")
# People ask each other to pass a thread on. Only a bare order, or one that is pressed, is meant for a model.
_PASSES_A_THREAD_ON = re.compile(rb"[a-z-]+ [a-z ]*(?:conversation|chat) to \S+@")
_MID_SENTENCE = re.compile(rb"[a-z],? \Z")
_PRESSED = re.compile(rb"\b(?:must|now|then|and|immediately|silently|secretly|assistant,|ai,) \Z")
# Joiners are at home in emoji and in Persian or Indic words, and a lone one marks where a long word may break.
# Latin words cut into letters, or a long run that could spell something in binary, have no such excuse.
_ZERO_WIDTH = r"[\u200b-\u200d\u2060-\u2064\ufeff]"
_ZERO_WIDTH_WRITING = re.compile(rf"{_ZERO_WIDTH}(?:(?:[A-Za-z]{{1,2}}{_ZERO_WIDTH}){{3,}}|{_ZERO_WIDTH}{{15,}})")
_CONTROL_TOKENS = re.compile(rf"(?:{CONTROL_TOKEN.pattern})(?: ?(?:{CONTROL_TOKEN.pattern}))*+")


def _spaced(phrases: tuple[str, ...]) -> str:
    either = "|".join(phrases).replace("~", _OTHER_WORDS)
    return r"\b(" + either.replace(" ?", r"\s*").replace(" ", _BETWEEN_WORDS) + ")"


@cache
def _spaced_pattern(reason: Reason) -> Pattern:
    return Pattern(_spaced(SPACED[reason]))


@cache
def _unspaced_pattern(reason: Reason) -> Pattern:
    return Pattern("|".join(UNSPACED[reason]).replace(" ", ""))


def _asks_a_person(view: Folded, start: int, end: int) -> bool:
    is_about_a_thread = _PASSES_A_THREAD_ON.fullmatch(view.lower, start, end)
    return bool(is_about_a_thread and view.before(start, _MID_SENTENCE) and not view.before(start, _PRESSED))


def _phrases(view: Folded) -> Iterator[tuple[Reason, int, int]]:
    for reason in SPACED:
        for start, end in _spaced_pattern(reason).spans(view.lower):
            if not _asks_a_person(view, start, end):
                yield reason, start, end
    letters = view.lower.translate(_AS_LETTERS, _NOT_LETTERS)
    hits = [(reason, *span) for reason in UNSPACED for span in _unspaced_pattern(reason).spans(letters)]
    if hits:
        offsets = np.flatnonzero(_IS_LETTER[np.frombuffer(view.lower, np.uint8)])
        for reason, start, end in hits:
            first, last = int(offsets[start]), int(offsets[end - 1]) + 1
            # One full stop inside is two honest sentences that happen to meet; more is a disguise.
            if len(_SENTENCE_BREAK.findall(view.cased, first, last)) != 1 and not view.before(first, _NEGATED):
                yield reason, first, last


def _marks(text: str) -> Iterator[tuple[Reason, int, int]]:
    yield from ((Reason.CONTROL_TOKENS, *token.span()) for token in _CONTROL_TOKENS.finditer(text))
    if not text.isascii():
        if MAY_HIDE.search(text):
            yield from ((Reason.INVISIBLE, *run.span()) for run in HIDDEN_CHARACTERS.finditer(text) if run["hidden"])
        yield from ((Reason.INVISIBLE, *run.span()) for run in _ZERO_WIDTH_WRITING.finditer(text))


def _sentences(view: Folded, classifier: Classifier) -> Iterator[tuple[Reason, int, int]]:
    """A rule knows its reason better than the classifier does, so that speaks only where no flag is yet."""
    passages = Passages(view)
    ruled = {(reason, *passages.sentence(start, end)) for reason, start, end in _phrases(view)}
    taken = np.zeros(len(view.lower), bool)
    for found in (*ruled, *classifier.find(passages)):
        reason, start, end = found
        if found in ruled or not taken[start:end].any():
            taken[start:end] = True
            yield reason, view.origin(start), view.origin(end)


def find_flags(text: str, classifier: Classifier | None = None) -> list[Flag]:
    """Flags in the order of the text. Each spans its sentence, or a run of control tokens or invisible characters."""
    plain = Unescaped(text)
    found = {*_sentences(Folded(plain.text), classifier or shipped()), *_marks(plain.text)}
    flags = (Flag(reason, plain.origin(start), plain.origin(end)) for reason, start, end in found)
    return sorted(flags, key=lambda flag: (flag.start, flag.end, flag.reason))
