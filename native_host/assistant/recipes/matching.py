"""Knows an element again by its cues. It would rather find nothing than the wrong thing."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from native_host.guards.actions import TEXT_ROLES
from native_host.protocol.methods.browser import OutlineEntry
from native_host.protocol.recipes import Cue, RecipeStep

_BOXES = ("checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio")
_ROLES = {"fill": (*TEXT_ROLES, "spinbutton", "slider"), "select": ("combobox", "listbox"), "check": _BOXES}
_FIELDS = (*_ROLES["fill"], *_ROLES["select"], *_BOXES)
_KIN = (("button", "link", "menuitem", "tab"), _ROLES["fill"], _BOXES)
"""A redesign turns one of a kind into another."""

# The vowel signs of Indic scripts and Thai are no letters to `\w`.
_WORD = re.compile(r"(?<!\w)[-+−<>$€£] ?\d\w*|[\w\u0900-\u0eff]+(?:[+#]+(?!\w))?")
_NUMBER = re.compile(r"\d+")
_REPEATED = re.compile(r"\b([a-z]{4,}) (?:or )?\1\b")
_POSITIONAL = re.compile(r":(?:nth|first|last)-")
_FILLER = re.compile(
    r"\b(?:please|your|my|our|the|an?(?= \w)|this|here|now|required|optional|what is|what s"
    r"|(?:enter|choose|select|pick|type in|go to|i)(?= \w))\b"
)
_SAME_THING = {
    "email": r"e ?mail(?: address)?",
    "phone": r"(?:tele)?phone(?: number| no)?|tel",
    "firstname": r"(?:first|given) ?name|forename",
    "lastname": r"(?:last|family) ?name|surname",
    "name": r"full name",
    "username": r"user name",
    "postcode": r"(?:post(?:al)?|zip) ?code|zip",
    "city": r"town or city|city or town|town city|city town|town",
    "street": r"street address",
    "company": r"(?:company|organi[sz]ation)(?: name)?",
    "birthday": r"date of birth|birth ?date",
    "quantity": r"qty",
    "number": r"(?<=\w )(?:no|nr)$",
    "next": r"^(?:next|continue|proceed)(?: step| page)?$",
    "back": r"^(?:go back|previous)(?: step| page)?$",
    "signin": r"(?:sign|log) ?in",
    "cart": r"basket",
    "accept": r"agree(?: to| with)?",
}
_SYNONYM = re.compile("|".join(rf"\b(?P<{word}>{ways})\b" for word, ways in _SAME_THING.items()))
_HEADING_FILLER = frozenset({"detail", "information", "info", "addres", "section"})
_ORNAMENTS = {
    "box": re.compile(r"^(?:add|include|yes|want) "),
    "field": re.compile(r" or \w+$"),
    "button": re.compile(r"^(?:show|view|see|more) | more$"),
}
_ONWARD_TO = re.compile(r"(?:next|continue|proceed) to ")
_QUALIFIERS = frozenset({
    "not", "no", "non", "never", "don", "without", "all", "other", "second", "new", "old", "confirm", "repeat", "again",
    "billing", "shipping", "delivery", "company", "work", "home", "from", "to", "min", "max", "start", "end",
})  # fmt: skip
"""One of these more or less makes it another field."""
_OPPOSITES = tuple(
    (re.compile(one), re.compile(other))
    for one, other in (
        (r"\+", r"−|^- | -$"), ("[↑▲⬆]", "[↓▼⬇]"), ("[<‹«←◀]", "[>›»→▶]"), (r"(?i)\b(?:your|my)\b", r"(?i)\bour\b"),
    )
)  # fmt: skip
"""What comparing by words leaves out, and yet tells two controls apart."""


class Likeness(IntEnum):
    NONE = 0
    RELATED = 1
    REWORDED = 2
    SAME = 3


@dataclass(frozen=True)
class _Known:
    """An element's cues, in lower-case words."""

    role: str
    names: frozenset[str]
    hints: frozenset[str]
    question: str
    selector: str
    written: str
    """Its name as the page wrote it."""

    @classmethod
    def by(cls, cues: Sequence[Cue]) -> "_Known":
        def said(*ways: str) -> frozenset[str]:
            return frozenset(words for cue in cues if cue.by in ways and (words := plain(cue.text)))

        hints, question = said("placeholder"), min(said("question"), default="")
        role = next((cue.role for cue in cues if cue.role), "")
        selector = next((cue.text for cue in cues if cue.by == "selector"), "")
        written = next((cue.text for cue in cues if cue.by in ("role", "label")), "")
        return cls(role, said("role", "label") or hints, hints, question, selector, written)

    def is_opposite_of(self, other: "_Known") -> bool:
        for pair in _OPPOSITES:
            ours, theirs = ({side for side in pair if side.search(each.written)} for each in (self, other))
            if ours and theirs and ours != theirs:
                return True
        return False

    def is_anchored_like(self, other: "_Known") -> bool:
        """A place among siblings says nothing once the order has changed."""
        return bool(self.selector) and self.selector == other.selector and not _POSITIONAL.search(self.selector)


@dataclass(frozen=True)
class Match:
    entry: OutlineEntry
    is_sure: bool
    """False if the page may yet show a better one."""


def candidates(step: RecipeStep, entries: Iterable[OutlineEntry]) -> list[OutlineEntry]:
    """The controls that can take this step."""
    role = _Known.by(step.cues).role
    roles = _ROLES.get(step.do) or next((kin for kin in _KIN if role in kin), (role,))
    return [each for each in entries if each.ref and (each.role in roles or roles == ("",))]


def takes(verb: str, entry: OutlineEntry) -> bool:
    """Whether a control is of the kind that this verb is for. Any control takes a click."""
    return entry.role in _ROLES.get(verb, (entry.role,))


def match(step: RecipeStep, entries: Iterable[OutlineEntry]) -> Match | None:
    """The name decides. The question, the role and the selector then choose among namesakes, in this order."""
    wanted = _Known.by(step.cues)
    known = [
        (entry, _Known.by(entry.cues or [Cue("role", entry.name, entry.role)])) for entry in candidates(step, entries)
    ]
    if step.do == "click" and not (wanted.role or wanted.names):
        # Its name held a value and was not kept. Any control without a name under the same heading would fit.
        known = [(entry, each) for entry, each in known if wanted.is_anchored_like(each)]
    # Nothing outranks the same name, and weighing the wording of every other control takes long.
    rated = _rated(wanted, [pair for pair in known if wanted.names & pair[1].names]) or _rated(wanted, known)
    best = max((likeness for likeness, _, _ in rated), default=Likeness.NONE)
    left = [(entry, each) for likeness, entry, each in rated if likeness == best]
    tests: tuple[Callable[[_Known], bool], ...] = (
        lambda each: bool(wanted.question) and each.question == wanted.question,
        lambda each: each.role == wanted.role,
        lambda each: bool(each.hints & wanted.hints),
    )
    for test in tests:
        left = [pair for pair in left if test(pair[1])] or left
    # Among rows, a numbered id is a position.
    if len({each.question for _, each in left}) == 1 or not _NUMBER.search(wanted.selector):
        left = [pair for pair in left if wanted.is_anchored_like(pair[1])] or left
    if len(left) != 1:
        return None
    [(entry, found)] = left
    if wanted.question and not found.question:
        # It cannot be told from namesakes. Nor from the last row of a list, which no longer looks like a row.
        has_namesakes = sum(bool(_likeness(wanted, each)) for _, each in known) > 1
        if has_namesakes or not _stands_alone(wanted, found):
            return None
    return Match(entry, best is Likeness.SAME and (found.role, found.question) == (wanted.role, wanted.question))


def plain(text: str) -> str:
    """Lower-case words of any script, without accents or punctuation. A name of signs alone stays as it is."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f").casefold()
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", bare)) or bare.split())


def _rated(wanted: _Known, known: list[tuple[OutlineEntry, _Known]]) -> list[tuple[Likeness, OutlineEntry, _Known]]:
    """Those that may be the wanted control."""
    asked_alike = ((entry, each) for entry, each in known if not _asks_otherwise(wanted, each))
    return [(likeness, entry, each) for entry, each in asked_alike if (likeness := _likeness(wanted, each))]


def _stands_alone(wanted: _Known, found: _Known) -> bool:
    """Whether it is the same control under any question: a field for text, a form's way on, or one with its own id."""
    has_own_id = wanted.is_anchored_like(found) and not _NUMBER.search(wanted.selector)
    return has_own_id or found.role in _ROLES["fill"] or any(_gist(name) == ("next",) for name in wanted.names)


def _gist(words: str, singular: bool = True) -> tuple[str, ...]:
    """Its order counts: "from savings to cheque" is not "from cheque to savings"."""
    core = " ".join(_FILLER.sub("", words).split()) or words
    core = _SYNONYM.sub(lambda found: found.lastgroup or "", core)
    return tuple(
        word.removesuffix("s") if singular and len(word) > 3 else word for word in _REPEATED.sub(r"\1", core).split()
    )


def _adorns(long: str, short: str, role: str) -> bool:
    ornaments = _ORNAMENTS["box" if role in _BOXES else "field" if role in _FIELDS else "button"]
    return ornaments.sub("", " ".join(_gist(long, role in _FIELDS))) == " ".join(_gist(short, role in _FIELDS))


def _extends(one: str, other: str) -> bool:
    """Whether one wording is the other with a few more words, none of which tells two fields apart."""
    short, long = sorted((set(_gist(one)), set(_gist(other))), key=len)
    more = long - short
    is_telling = bool(more & _QUALIFIERS) or any(char.isdigit() for word in more for char in word)
    return bool(short) and short < long and len(more) <= len(short) + 1 and not is_telling


def _leads_on(one: str, other: str) -> bool:
    return any(_gist(bare) == ("next",) and _ONWARD_TO.match(full) for bare, full in ((one, other), (other, one)))


def _likeness(wanted: _Known, found: _Known) -> Likeness:
    if wanted.is_opposite_of(found):
        return Likeness.NONE
    if not wanted.names and not found.names:
        if wanted.question and wanted.question == found.question:
            return Likeness.SAME
        return Likeness.RELATED if wanted.is_anchored_like(found) else Likeness.NONE
    if not (wanted.names or wanted.role) and wanted.is_anchored_like(found):
        return Likeness.RELATED
    if wanted.names & found.names:
        return Likeness.SAME
    # The text beside a field without a name serves as its label.
    ours, theirs = (each.names or {each.question} - {""} for each in (wanted, found))
    pairs = [(one, other) for one in ours for other in theirs]
    is_field = found.role in _FIELDS
    if not is_field and not (wanted.names and found.names):
        return Likeness.NONE
    # "Archive messages" does more than "Archive message".
    if any(_gist(one, is_field) == _gist(other, is_field) for one, other in pairs):
        return Likeness.REWORDED
    # Two fields with different labels often share a placeholder, so it counts only where it is the name.
    if wanted.names & found.hints or wanted.hints & found.names or any(_leads_on(*pair) for pair in pairs):
        return Likeness.RELATED
    if any(_adorns(one, other, found.role) or _adorns(other, one, found.role) for one, other in pairs):
        return Likeness.RELATED
    is_backed = wanted.is_anchored_like(found) or bool(wanted.hints & found.hints)
    return Likeness.RELATED if is_field and is_backed and any(_extends(*pair) for pair in pairs) else Likeness.NONE


def _asks_otherwise(wanted: _Known, found: _Known) -> bool:
    """The "Yes" of another question, or the "Remove" of another row."""
    if not (wanted.question and found.question):
        return False
    # The question of a field without a name is its label.
    if bool(wanted.names) != bool(found.names):
        return False
    # Cells that become inline elements lose the spaces between them.
    is_respaced = wanted.question.replace(" ", "") == found.question.replace(" ", "")
    is_respaced &= _NUMBER.findall(wanted.question) == _NUMBER.findall(found.question)
    return not is_respaced and _topic(wanted.question) != _topic(found.question)


def _topic(question: str) -> tuple[str, ...]:
    return tuple(word for word in _gist(question) if word not in _HEADING_FILLER) or _gist(question)
