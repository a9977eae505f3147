"""Finds the sentence of a long document that says in other words what a question asks.

Embedding every sentence would take many seconds, but a document has far fewer different words than it has words.
So words are embedded first, and then only the sentences whose words come nearest to those of the question.
"""

import re
from collections import Counter
from itertools import chain

import numpy as np

from native_host.retrieval.embedder import Embedder
from native_host.retrieval.hybrid import relevance_floor
from native_host.retrieval.keywords import terms
from native_host.retrieval.recent import vectors_of

_SENTENCE = re.compile(r"\S.{0,400}?(?:[.!?](?=\s)|[。！？]|(?=\n\n)|\Z)|\S.{0,400}", re.DOTALL)
_WORD = re.compile(r"\b[^\W\d_]{3,24}\b")
_MOST_WORDS = 10_000
_MOST_ASKED = 16
_SHORTLIST = 160
_UNRELATED = 0.35
"""The cosine that two words reach without having anything in common."""


def nearest_sentences(text: str, query: str, embedder: Embedder, limit: int) -> list[tuple[int, int, float]]:
    """The start, end and cosine of each sentence that bears on the query, best first."""
    spans = {found[0]: found.span() for found in _SENTENCE.finditer(text)}
    sentences = list(spans)
    worded = [set(_WORD.findall(sentence.casefold())) for sentence in sentences]
    holders = Counter(chain.from_iterable(worded))
    # Whatever is not a plain word in lower case somewhere is likely a name, which has no paraphrase.
    plain = set(_WORD.findall(text))
    words = sorted(filter(terms, holders), key=lambda word: (word not in plain, -holders[word], word))[:_MOST_WORDS]
    asked = list(filter(terms, dict.fromkeys(_WORD.findall(query.casefold()))))[:_MOST_ASKED]
    if not words or not asked:
        return []
    known, wanted = (np.stack([each[0] for each in vectors_of(some, embedder)]) for some in (words, asked))
    rarity = np.log1p(len(sentences) / np.array([holders[word] for word in words]))
    worth = np.maximum(known @ wanted.T - _UNRELATED, 0) * rarity[:, None]
    rows = {word: row for row, word in enumerate(words)}
    held = ([rows[word] for word in each if word in rows] for each in worded)
    scores = np.array([worth[each].max(axis=0, initial=0).sum() for each in held])
    shortlist = [sentences[at] for at in np.argsort(-scores, kind="stable")[:_SHORTLIST]]
    question = embedder.query(query)
    cosines = [float((each @ question).max()) for each in vectors_of(shortlist, embedder)]
    ranked = sorted(zip(cosines, shortlist, strict=True), reverse=True)[:limit]
    return [(*spans[sentence], cosine) for cosine, sentence in ranked if cosine >= relevance_floor(query)]
