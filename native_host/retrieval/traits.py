"""What a text is like, whatever its subject: whether it tells or asks, of whom, and of when."""

import re
from enum import IntEnum

from native_host.retrieval.keywords import terms


class Trait(IntEnum):
    """Bits, as they are stored."""

    PRESENT = 1
    PERSONAL = 2
    TIMED = 4
    HOLDS_QUESTION = 8
    ENDS_IN_QUESTION = 16
    PINNED = 32
    SUPERSEDED = 64
    NOTE = 128


_PERSONAL = re.compile(r"\b(?:i|my|me|we|our|je|j|mon|ma|mes|nous|ich|mein\w{0,2}|wir|yo|mis?|soy|tengo|estoy)\b")
_TIMED = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|last|next|recently|weekend|weeks?|months?|years?|(?:19|20)\d\d"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|june|july|august|september|october"
    r"|november|december|hier|demain|aujourd|semaine|mois|année|gestern|heute|morgen|woche|monat|jahr"
    r"|ayer|hoy|mañana|semana|año)\b"
)
_ASKS_WHEN = re.compile(
    r"\W*(?:when|how long|(?:what|which) (?:year|month|date|day)|quand|wann|cuándo)\b", re.IGNORECASE
)
_SPEAKER = re.compile(r"(\w[\w .]{0,24}): ")


def traits_of(text: str) -> int:
    folded = text.casefold()
    return (
        Trait.PERSONAL * bool(_PERSONAL.search(folded))
        | Trait.TIMED * bool(_TIMED.search(folded))
        | Trait.HOLDS_QUESTION * ("?" in text)
        | Trait.ENDS_IN_QUESTION * text.rstrip().endswith("?")
    )


def asks_when(query: str) -> bool:
    return bool(_ASKS_WHEN.match(query))


def speaker_of(text: str) -> str | None:
    """The name that leads a line of a chat log, as a term."""
    label = _SPEAKER.match(text)
    return next(iter(terms(label[1])), None) if label else None
