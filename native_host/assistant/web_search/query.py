"""What a search engine may be asked: words that the user typed, less what is private.

No model words a query, and no outside text enters one, so nothing that was read on one site can travel to another.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from native_host.assistant.conversation import Conversation
from native_host.assistant.fitting import Request
from native_host.assistant.web_search.need import is_follow_up, subject_kinds, without_order
from native_host.detect.spans import Kind, Span
from native_host.guards.addresses import parse_address
from native_host.guards.provenance import Exposure
from native_host.privacy.known import NAMES, Known, Rules
from native_host.privacy.markers import MARKER_SHAPE
from native_host.privacy.mentions import Searched
from native_host.privacy.passages import Passage, dialogue_of, passages_of
from native_host.privacy.redaction import marked
from native_host.privacy.spelling import handle_of
from native_host.privacy.studies import locate_in

# Brave takes 50 words and 400 characters.
_MOST_WORDS, _LONGEST = 40, 380
_ADDRESS = re.compile(r"\b[a-z]{2,10}://\S*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")
# SearXNG reads a word that begins so as an order: another engine, a language, a time limit.
_ENGINE_SYNTAX = re.compile(r"(?<!\S)[!:<]+")
# Where spans overlap they are one, so a name can have taken in an address or a number.
_MORE_THAN_A_NAME = re.compile(r"@|\d(?:[ .-]?\d){5}")


class Query(NamedTuple):
    text: str
    """Empty if nothing is left to ask."""
    dropped: list[Kind]
    """The kind of each value that was left out."""
    on_request: list[Kind]
    """Those of them that an order to search would have let through."""


def typed_words(request: Request) -> str:
    return _without(request.text, _borrowed_in(request))


def query_for(earlier: Conversation, request: Request, rules: Rules) -> Query:
    """What the user revealed to a model is dropped too: the engine is somebody else."""
    exposure: Exposure = "private" if request.borrowed else "typed"
    message = Passage(request.text, exposure, "your message", True, request.borrowed)
    # With a local model nothing has a marker yet, so the whole conversation is read for its values.
    sources = (*earlier.sources, *(taken.outside for taken in request.material))
    read = [each for source in sources for each in passages_of(source, rules.choices.exposure_on)]
    said = [dialogue_of(exchange, local=False)[0] for exchange in earlier.exchanges]
    before = _typed(" ".join(earlier.turns[-1].receipt.searched) if earlier.turns else "")
    known = Known(rules)
    known.learn(marked(earlier.secrecy.markers) | earlier.secrecy.unsent)
    found, known = locate_in(list(dict.fromkeys([*read, *said, before, message])), known, frozenset())

    typed, searched = _subjects(found, [message], known), _subjects(found, [before], known)
    if typed or searched:
        for handle in _subjects(found, [*read, *(each for each in (*said, message) if each.borrowed)], known):
            typed.pop(handle, None)
            searched.pop(handle, None)
    meant = subject_kinds(typed_words(request))
    # The engine has had the last query already.
    free = {*searched, *(handle for handle, kind in typed.items() if kind in meant)}
    lenient = Known(rules, free)
    lenient.learn(known.kinds)

    def hidden_in(passage: Passage) -> list[Span]:
        return locate_in([passage], lenient, free)[0][passage]

    borrowed, spans = _borrowed_in(request), hidden_in(message)
    dropped = [each.kind for each in spans if not any(start <= each.start < end for start, end in borrowed)]
    text = _tidied(_without(request.text, [*borrowed, *_gaps(request.text, spans)]))
    if is_follow_up(text) and before.text:
        text = _shortened(f"{before.text} {text}".split()[-_MOST_WORDS:])
    # Closing a gap can make a value, and an earlier query may hold one that has been hidden since.
    while spans := hidden_in(_typed(text)):
        dropped += [each.kind for each in spans]
        text = _shortened(_without(text, [(each.start, each.end) for each in spans]).split())
    on_request = [kind for handle, kind in typed.items() if handle not in free]
    return Query(text if any(each.isalnum() for each in text) else "", dropped, on_request)


def _typed(text: str) -> Passage:
    return Passage(text, "typed", "", True)


def _subjects(found: Mapping[Passage, list[Span]], passages: Sequence[Passage], known: Known) -> dict[str, Kind]:
    """The names and amounts in these passages, by handle. No other kind of value is ever searched for."""
    values = {
        (span.kind, each.text[span.start : span.end])
        for each in passages
        for span in found[each]
        if span.kind in NAMES or span.kind is Kind.AMOUNT
    }
    return {
        handle_of(known.identity(kind, value)): kind
        for kind, value in values
        if kind is Kind.AMOUNT or not (_MORE_THAN_A_NAME.search(value) or any(known.rules.terms.find(Searched(value))))
    }


def _borrowed_in(request: Request) -> list[tuple[int, int]]:
    """The whole message, if a piece was edited and cannot be told apart."""
    if not all(piece in request.text for piece in request.borrowed):
        return [(0, len(request.text))]
    return [found.span() for piece in request.borrowed for found in re.finditer(re.escape(piece), request.text)]


def _gaps(text: str, spans: Sequence[Span]) -> Iterator[tuple[int, int]]:
    """A gap in an address runs to its end, or what follows would pass for a word."""
    addresses = [found.span() for found in _ADDRESS.finditer(text)]
    for span in spans:
        end = addresses[at - 1][1] if (at := bisect_left(addresses, (span.end,))) else 0
        yield span.start, max(span.end, end)


def _without(text: str, ranges: Iterable[tuple[int, int]]) -> str:
    kept, at = [], 0
    for start, end in sorted(ranges):
        kept.append(text[at:start])
        at = max(at, end)
    return " ".join([*kept, text[at:]])


def _tidied(text: str) -> str:
    text = _ADDRESS.sub(_site_alone, MARKER_SHAPE.sub(" ", text))
    if len(text.split()) > _MOST_WORDS:
        text = " ".join(each for each in _SENTENCE_END.split(text) if each.endswith("?")) or text
    return _shortened(_ENGINE_SYNTAX.sub("", without_order(" ".join(text.split()))).split())


def _site_alone(found: re.Match[str]) -> str:
    """The rest of an address may be all that guards a shared document."""
    address = parse_address(found[0])
    return address.host if address and address.is_web and not address.is_private else " "


def _shortened(words: list[str]) -> str:
    text = " ".join(words[:_MOST_WORDS])
    return text if len(text) <= _LONGEST else text[: _LONGEST + 1].rpartition(" ")[0] or text[:_LONGEST]
