"""The parts of a long text that bear on a question."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from native_host.errors import SidekeepError
from native_host.retrieval import model_files
from native_host.retrieval.embedder import Embedder, Floats, load_embedder
from native_host.retrieval.hybrid import DenseIndex, relevance_floor
from native_host.retrieval.keywords import KeywordIndex, terms
from native_host.retrieval.paraphrases import nearest_sentences
from native_host.retrieval.recent import vectors_of


class Passage(NamedTuple):
    start: int
    end: int
    score: float


_LONGEST = 560
_GOOD_KEYWORDS = 0.6
"""From this score on, the question is in the page's own words and a search for paraphrases is not worth its time."""
_SOME_KEYWORDS = 0.15
_CANDIDATES = 16
_CANDIDATES_FOR_PARAPHRASE = 160
_SHORTLIST = 20
_SKETCH_WORDS = 24
_SAMPLED = 400

_VISIBLE = re.compile(r"\S")
_SENTENCE = re.compile(r"^[^\n#|].{40,}?(?:[.!?](?:\s|$)|[。！？])", re.MULTILINE)
_BREAKS = [
    re.compile(pattern, re.DOTALL)
    for pattern in (r".*?[.!?。！？][\"”»')\]]?[ \r]{0,2}\n", r".*\n", r".*(?:[.!?]\s|[。！？])", r".*\s")
]
"""Where to cut, best first: the first end of a paragraph, then the last end of a line, a sentence or a word."""

_GENERAL_WORDS = """
summarise summarize summary sum up tl dr tldr overview gist recap outline explain describe translate review tell give
write make list main key important most point idea takeaway topic brief briefly short quick simple simply plain term
bullet sentence paragraph word few one two three five ten page article text document post site tab content say here all
whole attached file pdf thanks english french german spanish
résume résumer résumez résumé synthèse explique expliquer expliquez traduis fais faire donne parle agit principaux
principales clés idées essentiel texte contenu bref brièvement quelques phrases mots peux pouvez plaît français
liste joint fichier termes
fasse fass fassen zusammen zusammenfassen zusammenfassung überblick erkläre erklär übersetze gib worum geht die seite
artikel inhalt kurz kurze wichtigsten punkte kernaussagen drei sätzen kannst können steht hier deutsch
resumir resumen resúmeme explica explícame traduce haz hazme dame trata va dice página artículo texto contenido puntos
clave breve brevemente tres frases favor puedes son español
"""
_FRAMING = frozenset(
    terms("page article say tell mention according dit parle selon seite artikel steht sagt página dice")
)
"""Words that put a question to a page and say nothing of its subject."""
_GENERAL = frozenset(terms(_GENERAL_WORDS)) | _FRAMING


def rank_passages(text: str, query: str, limit: int) -> list[Passage]:
    """The passages that best answer the query, best first; none if nothing bears on it."""
    passages = list(split(text, _LONGEST))
    if not passages or limit < 1 or not query.strip():
        return []
    keywords = _keyword_scores(text, passages, query)
    ranked = _by_meaning(text, passages, query, keywords, limit) or _by_keywords(keywords, _SOME_KEYWORDS)
    return [passages[position]._replace(score=score) for position, score in ranked[:limit]]


def fit(text: str, query: str, budget_chars: int, *, found_by_query: bool = False) -> list[Passage]:
    """At most this many characters in page order: the opening, what bears on the query, and an even sample of the rest.

    Passages that follow one another are joined. A text that a search engine found for the query is likely to use its
    words, so it is searched by meaning only if it hardly does, and never sentence by sentence.
    """
    if len(text) <= budget_chars:
        return [Passage(0, len(text), 0)] if text else []
    if budget_chars < 1:
        return []
    # A small budget gets small passages, so that the opening leaves room for the answer.
    passages = list(split(text, min(_LONGEST, budget_chars, max(100, budget_chars // 4))))
    if not passages:
        return []
    scores: dict[int, float] = {}
    if not is_general(query):
        keywords = _keyword_scores(text, passages, query)
        if keywords.max() < (_SOME_KEYWORDS if found_by_query else _GOOD_KEYWORDS):
            found = _by_meaning(text, passages, query, keywords, _CANDIDATES)
            sentences = [] if found_by_query else _by_sentences(text, passages, query)
            # Taken in turns, since the two kinds of score measure different things.
            for position, score in filter(None, chain(*zip_longest(sentences, found))):
                scores[position] = max(score, scores.get(position, score))
        for position, score in _by_keywords(keywords, 0):
            scores.setdefault(position, score)
    ranked = list(scores)
    context = [near for best in ranked[:3] for near in (best + 1, best - 1) if 0 <= near < len(passages)]
    wanted = chain([0], ranked[:3], context, ranked[3:], _spread(len(passages)))
    return _fill(passages, wanted, scores, budget_chars)


def main_passages(text: str, limit: int) -> list[Passage]:
    """In page order: the first passage of prose, and those whose words the others share most."""
    passages = list(split(text, _LONGEST))
    prose = [each for each in passages if _SENTENCE.search(text, each.start, each.end)] or passages
    sample = prose[:: len(prose) // _SAMPLED + 1]
    worded = {frozenset(terms(text[each.start : each.end])): each for each in reversed(sample)}
    holders = Counter(chain.from_iterable(worded))
    typical = sorted(worded, key=lambda words: -sum(math.log(holders[word]) for word in words) / (len(words) + 10))
    return sorted(list(dict.fromkeys([*sample[:1], *(worded[words] for words in typical)]))[:limit])


def best_match(text: str, query: str) -> Passage:
    """The passage that shares most words with the query, or else the first."""
    passages = list(split(text, _LONGEST)) or [Passage(0, 0, 0)]
    return passages[int(_keyword_scores(text, passages, query).argmax())]


def is_general(query: str) -> bool:
    """Whether a request is about the text as a whole, such as "Summarise this page"."""
    return all(term in _GENERAL or (term.isdigit() and len(term) < 4) for term in terms(query))


def split(text: str, longest: int) -> Iterator[Passage]:
    end = 0
    while visible := _VISIBLE.search(text, end):
        start = visible.start()
        end = min(start + longest, len(text))
        for pattern in _BREAKS if end < len(text) else _BREAKS[:1]:
            if cut := pattern.match(text, start + longest // 8, end):
                end = cut.end()
                break
        yield Passage(start, start + len(text[start:end].rstrip()), 0)


def _keyword_scores(text: str, passages: list[Passage], query: str) -> Floats:
    wanted = [term for term in terms(query) if term not in _FRAMING]
    index = KeywordIndex(only=set(wanted))
    index.add(text[start:end] for start, end, _ in passages)
    return index.scores(wanted)


def _by_keywords(keywords: Floats, above: float) -> list[tuple[int, float]]:
    order = np.argsort(-keywords, kind="stable")
    return [(int(position), float(keywords[position])) for position in order[keywords[order] > above]]


def _embedder() -> Embedder | None:
    """A page never waits for a download."""
    try:
        return load_embedder() if model_files.is_fetched() else None
    except SidekeepError:
        return None


def _by_sentences(text: str, passages: list[Passage], query: str) -> list[tuple[int, float]]:
    """For prose with more passages than `_by_meaning` looks at. Tables and logs are asked about in their own words."""
    is_prose = text.count(". ") + text.count(".\n") >= len(passages)
    if len(passages) <= _CANDIDATES_FOR_PARAPHRASE or not is_prose or (embedder := _embedder()) is None:
        return []
    starts = [each.start for each in passages]
    return [
        (position, 1 + cosine)
        for start, end, cosine in nearest_sentences(text, query, embedder, _CANDIDATES)
        for position in range(bisect_right(starts, start) - 1, bisect_right(starts, end - 1))
    ]


def _by_meaning(
    text: str, passages: list[Passage], query: str, keywords: Floats, limit: int
) -> list[tuple[int, float]]:
    """Embeds the best passages by keywords, then those nearest the top.

    Of many candidates, only the sketches are embedded, and then the passages whose sketches match best.
    """
    if (embedder := _embedder()) is None:
        return []
    count = _CANDIDATES if keywords.max() >= _GOOD_KEYWORDS else _CANDIDATES_FOR_PARAPHRASE
    candidates = np.argsort(-keywords, kind="stable")[: max(count, limit)]
    texts = {int(at): text[passages[at].start : passages[at].end] for at in candidates}
    wanted = embedder.query(query)

    def best(positions: list[int], wordings: list[str], most: int, floor: float) -> list[tuple[int, float]]:
        match = DenseIndex(vectors_of(wordings, embedder)).match(wanted, keywords[positions])
        return [(positions[at], score) for at, score in match.best(most, floor)]

    shortlist, room = list(texts), max(_SHORTLIST, limit)
    if len(shortlist) > room:
        shortlist = [at for at, _ in best(shortlist, _sketches(list(texts.values())), room, -1)]
    return best(shortlist, [texts[at] for at in shortlist], limit, relevance_floor(query))


def _sketches(texts: list[str]) -> list[str]:
    """Each text's rarest words, in their order. They keep its subject, at a fifth of the time to embed."""
    worded = [[word for word in dict.fromkeys(re.findall(r"\w+", text.casefold())) if terms(word)] for text in texts]
    holders = Counter(chain.from_iterable(worded))
    rarest = [set(sorted(words, key=holders.__getitem__)[:_SKETCH_WORDS]) for words in worded]
    return [" ".join(word for word in words if word in kept) for words, kept in zip(worded, rarest, strict=True)]


def _spread(count: int) -> Iterator[int]:
    """Every position, last first, in an order of which each beginning covers the range evenly."""
    yield count - 1
    yield from np.argsort(np.arange(count) * 0.6180339887498949 % 1, kind="stable").tolist()


def _fill(passages: list[Passage], wanted: Iterator[int], scores: dict[int, float], budget: int) -> list[Passage]:
    chosen: set[int] = set()
    for position in wanted:
        start, end, _ = passages[position]
        # Joining neighbours takes in the white space between them.
        cost = (passages[position + 1].start if position + 1 in chosen else end) - (
            passages[position - 1].end if position - 1 in chosen else start
        )
        if position not in chosen and cost <= budget:
            chosen.add(position)
            budget -= cost
    joined: list[Passage] = []
    for position in sorted(chosen):
        passage = passages[position]._replace(score=scores.get(position, 0))
        if position - 1 in chosen:
            before = joined.pop()
            passage = Passage(before.start, passage.end, max(before.score, passage.score))
        joined.append(passage)
    return joined
