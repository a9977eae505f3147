"""The values that a conversation knows, which of them are one, and which the user leaves readable."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property

from native_host.detect.names.mentions import parts_of
from native_host.detect.spans import Kind, Span
from native_host.detect.values import find_values
from native_host.guards.provenance import Exposure
from native_host.privacy.choices import PrivacyChoices
from native_host.privacy.markers import Markers
from native_host.privacy.mentions import Mentions, Searched
from native_host.privacy.spelling import handle_of, identity, plain

NAMES = frozenset((Kind.PERSON, Kind.COMPANY))
_MAY_BE_WORDS = NAMES | {Kind.IP}
UNCONDITIONAL = frozenset((Kind.SECRET, Kind.TERM))
"""Hidden whatever the never-hide terms say, and inside a revealed value too."""


@dataclass(frozen=True)
class Rules:
    """The user's choices, ready to apply."""

    choices: PrivacyChoices
    find: Callable[[str, Exposure], Sequence[Span]] = find_values

    @cached_property
    def terms(self) -> Mentions:
        return Mentions(dict.fromkeys(self.choices.hide, Kind.TERM))

    @cached_property
    def never_hidden(self) -> frozenset[str]:
        """Identities. A term has no kind, so it is read both as words and as a number."""
        return frozenset(identity(kind, term) for term in self.choices.never_hide for kind in (Kind.PERSON, Kind.ID))


class Known:
    def __init__(self, rules: Rules, revealed: Set[str] = frozenset(), published: str = "") -> None:
        """`published` is what the model has already read of public pages."""
        self.rules = rules
        self.kinds: dict[str, Kind] = {}
        self.shown: dict[str, tuple[Kind, str]] = {}
        """The revealed values that were met, by handle."""
        self._revealed = revealed
        self._published = published
        self._owners: dict[str, str] = {}
        self._plain_names: dict[str, str] = {}
        self._parts: dict[str, Kind] = {}
        self._ordinary: set[str] = set()

    @property
    def leaves_some(self) -> bool:
        return bool(self._revealed or self.rules.never_hidden)

    def learn(self, values: Mapping[str, Kind]) -> None:
        for value, kind in values.items():
            if value not in self.kinds:
                self.kinds[value] = kind
                if kind in NAMES or (kind in _MAY_BE_WORDS and value.isalpha()):
                    self._learn_parts(value, kind)
            elif kind is Kind.SECRET or (value in self._ordinary and kind not in _MAY_BE_WORDS):
                self.kinds[value] = kind
                self._ordinary.discard(value)

    def sought(self) -> dict[str, Kind]:
        """What gives itself away without a cue."""
        sought = self._parts | self.kinds
        for value in self._ordinary:
            if value in self._parts:
                sought[value] = self._parts[value]
            else:
                del sought[value]
        return sought

    def mentions(self) -> Mentions:
        return Mentions(self.sought())

    def unmarked(self, markers: Markers) -> dict[str, Kind]:
        """What a later turn must know and the markers do not say: values without one, and which are credentials."""
        given = markers.markers
        return {
            value: kind
            for value, kind in self.kinds.items()
            if value not in given or (kind is Kind.SECRET and not given[value].startswith(f"[{kind.name}_"))
        }

    def identity(self, kind: Kind, value: str) -> str:
        """A surname alone counts as the person, unless two people share it."""
        if kind not in NAMES:
            return identity(kind, value)
        own = self._plain_names.get(value) or plain(value)
        return self._owners.get(own, own)

    def is_readable(self, kind: Kind, value: str) -> bool:
        for each in dict.fromkeys((self.identity(kind, value), identity(kind, value))):
            if each in self.rules.never_hidden:
                return True
            if self._revealed and (handle := handle_of(each)) in self._revealed:
                self.shown.setdefault(handle, (kind, value))
                return True
        return False

    def without_published(self, text: str, spans: Sequence[Span]) -> Sequence[Span]:
        """A question about an article must name people as the model read them there."""
        kinds = (Kind.PERSON, Kind.COMPANY, Kind.AMOUNT)
        values = {text[span.start : span.end]: span.kind for span in spans if span.kind in kinds}
        if not values or not self._published:
            return spans
        read = {
            identity(span.kind, self._published[span.start : span.end])
            for span in Mentions(values).find(self._published_view)
        }
        return [
            span
            for span in spans
            if span.kind not in kinds or identity(span.kind, text[span.start : span.end]) not in read
        ]

    @cached_property
    def _published_view(self) -> Searched:
        return Searched(self._published)

    def _learn_parts(self, name: str, kind: Kind) -> None:
        if name.isalpha():
            # A name of one word, such as Brown, is sought only if it would tell as part of a longer one.
            if name.isascii() and not parts_of(f"{name} X", Kind.PERSON):
                self._ordinary.add(name)
            return
        whole = self._plain_names[name] = plain(name)
        for part in parts_of(name, kind):
            self._parts[part] = kind
            own = part.lower() if part.isascii() and part.isalpha() else plain(part)
            if own != whole and self._owners.setdefault(own, whole) != whole:
                self._owners[own] = own
