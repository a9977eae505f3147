"""Streets with no word for a street and no cue, known by their number and by the town or postcode after it."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from native_host.detect.folding import Folded, Pattern
from native_host.detect.names.lexicon import Trait, traits_of
from native_host.detect.names.tokens import Tokens
from native_host.detect.recognisers.localities import BRITISH, COUNTRIES, STATES
from native_host.detect.recognisers.streets import HOUSE, NO_STREET_NAME, PARTICLE

_WORD = r"[A-Z][A-Za-z]+(?:-[A-Za-z]+){0,3}"
_CODE = r"(?:\d{5}|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3}|\d{4} ?[A-Za-z]{2}|\d{4})"
_GAP = r"(?:, ?|,? ?\r?\n| in | )"
_NUMBERED = Pattern(
    rf"[A-Za-z] {HOUSE}((, |,? ?\r?\n| in )[A-Z][A-Za-z]|{_GAP}{_CODE} [A-Za-z]{{3}}|, \d{{5}}\b)"
    rf"|\b\d{{1,4}}[A-Za-z]? ({_WORD} ){{0,2}}{_WORD}((, |,?\r?\n)[A-Z][A-Za-z]|,? {BRITISH})"
)
_OPENING = (
    r"(?:Am|Im|Zu[mr]|Beim|(?:An|Auf|In|Bei|Unter|Vor|Hinter|Zu) de[mnr]|(?:Aan|Op|Achter) (?:de|het)"
    r"|(?:Alt|Neu|Gros?s|Klein|Hoh|Ober|Unter|Lang|Breit|Schon)e[rs]?|Oude|Nieuwe|Grote|Korte|Stora|Lilla|Na|Pod)"
)
_NAME = rf"(?:{_WORD} {PARTICLE}?){{0,2}}{_WORD}"
_TOWN = rf"(?!(?:{COUNTRIES})\b)({_NAME}|[a-z]{{3,}})\b"
_TELLING_CODE = re.compile(rb"\d+[ -]\d+")
_SCORE = re.compile(rb" \d\d?\b|['(:]")
_YEAR = re.compile(rb"\b(?:1[6-9]|20)\d\d\b")
_LETTERS = re.compile(rb"[A-Za-z]+")
_BEHIND, _AHEAD = 60, 160
# Text that repeats itself is judged once.
_REMEMBERED = 8
# Levels of the lexicon's traits.
_PLAINLY, _RARE = 10, 7


class _Forms:
    def __init__(self) -> None:
        self.opened_name = re.compile(rf"\b{_OPENING} ({_NAME})\Z".encode())
        self.name = re.compile(rf"(?<![\w./-])({_NAME}|[a-z]{{5,}})\Z".encode())
        self.number = re.compile(rf" {HOUSE}\b".encode())
        self.number_first = re.compile(rf"(?<![\w.,:/$-])\d{{1,4}}[A-Za-z]? ({_NAME})(?<!\b[A-Z]{{2}})\b".encode())
        self.no_name = re.compile(NO_STREET_NAME.encode())
        self.last_line = re.compile(
            rf"{_GAP}(?:({BRITISH})\b|(?:({_CODE}) )?{_TOWN}(?(2)(?: \d\d?(?=[,.\r\n]|\Z))?)(, (?:{STATES})\b)?"
            rf"|(?<=, )(\d{{5}})(?=[.\r\n]|\Z)(?!\.\d))".encode()
        )


# Compiled when first needed: it takes longer than reading a page.
_forms = cache(_Forms)


class _Candidate(NamedTuple):
    start: int
    end: int
    name: bytes
    """Its last long word, which must be a rare one. Empty if the rest shows that it is a street."""
    town: bytes
    """It must be a known place. Empty if a postcode shows that it is one."""


def _street(data: bytes, start: int) -> tuple[re.Match[bytes], int] | None:
    """Its name, and its end. `start` is its first digit, or the last letter before its number."""
    forms = _forms()
    if street := forms.number_first.match(data, start):
        return street, street.end()
    if number := forms.number.match(data, start + 1):
        for form in (forms.opened_name, forms.name):
            if street := form.search(data, max(0, start - 50), start + 1):
                return street, number.end()
    return None


def _candidate(data: bytes, start: int) -> _Candidate | None:
    forms = _forms()
    if not (found := _street(data, start)) or not (last := forms.last_line.match(data, found[1])):
        return None
    street, written = found[0], data[found[0].start() : found[1]]
    british, code, town, state, lone_code = last.groups(b"")
    if forms.no_name.search(written) or _YEAR.search(written) or _YEAR.fullmatch(code):
        return None
    if street.re is forms.number_first and (lone_code or last[0].startswith(b" in ")):
        return None
    is_small = street[1].islower() or town.islower()
    if town and not code and (is_small or _SCORE.match(data, last.end())):
        return None
    is_a_last_line = british or lone_code or (not is_small and _TELLING_CODE.fullmatch(code))
    is_a_street = british or state or street.re is forms.opened_name or (code and not (is_small or is_a_last_line))
    name = b"" if is_a_street else max(reversed(_LETTERS.findall(street[1])), key=lambda word: len(word) > 3)
    return _Candidate(street.start(), last.end(), name, b"" if is_a_last_line else town)


def _rare_words_and_places(words: list[bytes]) -> tuple[set[bytes], set[bytes]]:
    traits = traits_of(Tokens(b" ".join(words)).keys).T
    is_a_brand = traits[[Trait.EN_PRODUCT, Trait.EN_COMPANY, Trait.DE_COMPANY]].max(axis=0) >= _PLAINLY
    is_rare = (traits[: Trait.ELSEWHERE].max(axis=0) <= _RARE) & ~is_a_brand
    is_a_place = traits[[Trait.EN_PLACE, Trait.DE_PLACE]].max(axis=0) >= _PLAINLY
    return {words[at] for at in np.flatnonzero(is_rare)}, {words[at] for at in np.flatnonzero(is_a_place)}


def find(view: Folded, taken: bytearray) -> Iterator[tuple[int, int]]:
    """`taken` marks what is known to be an address already."""
    candidates, judge = [], lru_cache(_REMEMBERED)(_candidate)
    for start, end in _NUMBERED.spans(view.cased):
        at = max(0, start - _BEHIND)
        if not (taken[start] and taken[end - 1]) and (each := judge(view.cased[at : start + _AHEAD], start - at)):
            candidates.append((at, each))
    words = {word for _, each in candidates for word in (each.name, *_LETTERS.findall(each.town)) if word}
    rare, places = _rare_words_and_places(list(words)) if words else (set(), set())
    for at, (start, end, name, town) in candidates:
        if (not name or name in rare) and (not town or not places.isdisjoint(_LETTERS.findall(town))):
            yield at + start, at + end
