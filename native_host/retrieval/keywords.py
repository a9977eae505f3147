"""Stemmed keywords, scored by BM25."""

import math
import re
import threading
import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Container, Iterable

import numpy as np
import Stemmer

from native_host.retrieval.embedder import Floats

_ENGLISH = """
a about am an and any are as at be been but by can could d did do does for from had has have he her him his how i if in
into is it its ll m me my of on or our please re s she should so some t than that the their them then there these they
this those to us ve was we were what when where which who whom why will with would you your
"""
# French, German and Spanish, less the words that mean something in English ("war", "son", "car", "die").
_OTHERS = """
au aux avec c ce ces cet cette dans de des du elle en est et il ils j je l la le les ma mes moi mon n ne nous ou par pas
pour pourquoi qu quand que quel quelle quelles quels qui quoi sa se ses sont suis sur te tu un une vous
auf aus bei bitte das dass dem den der diese diesem diesen dieser dieses ein eine einem einen einer er es fur habe ich
im ist mein meine meinem meinen meiner mich mir mit nicht oder sich sie sind und von wann warum welche welcher welches
wer wie wir wo zu zum zur
al como con cual cuales cuando del donde el esta este esto las lo los mi mis para por quien su sus una y yo
"""
_ENGLISH_STOP_WORDS, _OTHER_STOP_WORDS = frozenset(_ENGLISH.split()), frozenset(_OTHERS.split())
_STOP_WORDS = _ENGLISH_STOP_WORDS | _OTHER_STOP_WORDS
_ACCENTS = re.compile("[\u0300-\u036f]+")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_PAIR = re.compile(f"(?=([{_UNSPACED}]{{2}}))")
_WORD = re.compile(f"[^\\W_{_UNSPACED}]+")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75

_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, without case or accents. Scripts without spaces give pairs."""
    pairs: list[str] = []
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
        pairs = _UNSPACED_PAIR.findall(text)
    words = [word for word in _WORD.findall(text.casefold()) if word not in _STOP_WORDS]
    with _stemming:
        return [*_stemmer.stemWords(words), *pairs]


def looks_english(text: str) -> bool:
    words = re.findall(r"\w+", text.casefold())
    foreign = sum(word in _OTHER_STOP_WORDS or not word.isascii() for word in words)
    return foreign <= sum(word in _ENGLISH_STOP_WORDS for word in words)


class KeywordIndex:
    """Texts are known by the order in which they were added."""

    def __init__(self, only: Container[str] | None = None) -> None:
        """`only` names the terms worth keeping, for an index that will serve one query."""
        self._only = only
        self._postings: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        self._lengths = array("I")

    def add(self, texts: Iterable[str]) -> None:
        for position, text in enumerate(texts, len(self._lengths)):
            found = terms(text)
            self._lengths.append(len(found))
            kept = found if self._only is None else [term for term in found if term in self._only]
            for term, count in Counter(kept).items():
                self._postings[term].extend((position, count))

    def scores(self, wanted: Iterable[str]) -> Floats:
        """BM25 over the wanted terms' total IDF: about 1 for a text that holds them all, however many they are."""
        lengths = np.array(self._lengths, np.float32)
        scores = np.zeros(len(lengths), np.float32)
        if not lengths.any():
            return scores
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / lengths.mean())
        total = 0.0
        for term in dict.fromkeys(wanted):
            positions, counts = np.array(self._postings.get(term, ()), np.int64).reshape(-1, 2).T
            # A word found nowhere weighs as much as the rarest, or it would drown the rest in a small collection.
            holders = max(1, len(positions))
            rarity = math.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
            scores[positions] += rarity * counts * (_SATURATION + 1) / (counts + damping[positions])
            total += rarity
        return scores / (total or 1)
