"""Takes what was entered out of the other parts of a recipe: pages repeat it in names, and forms in addresses."""

import re
from collections.abc import Iterable, Sequence
from urllib.parse import parse_qsl, unquote, unquote_plus, urlsplit

from native_host.assistant.recipes.matching import plain
from native_host.detect.spans import Kind
from native_host.detect.values import find_values
from native_host.guards.addresses import without_query
from native_host.guards.fields import sensitive_kind
from native_host.protocol.recipes import Cue

_ROUTE = re.compile(r"#!?/[\w/-]*(?=$|\?)")
_WORD = re.compile(r"[^\W_]+")
_SECRET_KINDS = (Kind.SECRET, Kind.CARD, Kind.IBAN, Kind.ID, Kind.TAXID)
_SECRET_KEYS = re.compile(r"token|session|secret|signature|^(?:code|sid|sig|key|auth|jwt|state|ticket)$", re.IGNORECASE)


def holds_secret(text: str) -> bool:
    return any(span.kind in _SECRET_KINDS for span in find_values(text, "private"))


def masked(url: str) -> str:
    """Without query and fragment, but with a fragment's route, which is the path of a single-page site."""
    route = _ROUTE.match(url, max(url.find("#"), 0))
    return without_query(url) + (route[0] if route else "")


class Entered:
    def __init__(self, values: Iterable[str], wary: bool = False) -> None:
        """A draft cannot spare each cue that has a "2" in it. A replay has its cues already, so it can be `wary`."""
        self._shortest, self._shortest_inside_a_word = (1, 3) if wary else (3, 8)
        self._values: set[str] = set()
        for value in values:
            self.add(value)

    def add(self, value: str) -> None:
        if words := _words(value):
            self._values.add(words)

    def is_in(self, text: str) -> bool:
        words = _words(text)
        spaced, joined = f" {words} ", words.replace(" ", "")
        return any(
            value.replace(" ", "") in joined if len(value) >= self._shortest_inside_a_word else f" {value} " in spaced
            for value in self._values
            if len(value) >= self._shortest
        )

    def cues(self, cues: Sequence[Cue]) -> list[Cue]:
        return [cue for cue in cues if not self.is_in(unquote(cue.text)) and not holds_secret(cue.text)]

    def address(self, url: str, keep_query: bool) -> str:
        """Empty if even its path holds something that was entered."""
        bare = masked(url)
        path = "/".join(bare.split("/")[3:])
        if not bare or self.is_in(unquote(path)) or holds_secret(path):
            return ""
        parts = urlsplit(url)
        rest = "&".join(filter(None, (parts.query, parts.fragment.replace("?", "&"))))
        is_private = self.is_in(unquote_plus(rest)) or holds_secret(unquote_plus(rest))
        for key, value in parse_qsl(rest):
            is_private |= _words(value) in self._values or bool(_SECRET_KEYS.search(key) or sensitive_kind("", "", key))
        if is_private or not keep_query:
            return bare
        return without_query(url) + f"?{parts.query}" * bool(parts.query) + f"#{parts.fragment}" * bool(parts.fragment)


def _words(text: str) -> str:
    return " ".join(_WORD.findall(plain(text)))
