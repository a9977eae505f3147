"""Dates of birth: a day, a month and a year after a cue. With a name, one identifies a person."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

BIRTH_WORDS = "date of birth|birth (date|day)|dob|bday|naissance|geburts(datum|tag)|nacimiento"
_DAY = r"[0-3]?\d(?:st|nd|rd|th|er|\.)?"
_MONTH = r"(?:jan|ene|fe[bv]|mar|a[pvb]r|ma[iy]|ju[nl]|jui|aug|aou|ago|sep|o[ck]t|nov|de[cz]|dic)[a-z]{0,7}\.?"
# An earlier year is history's, and no living person's.
_YEAR = r"(?:19[1-9]|20\d)\d"
_DATE = (
    rf"(?:{_YEAR}[./-]?[01]?\d[./-]?[0-3]?\d|[0-3]?\d[./ -] ?[0-3]?\d[./ -] ?(?:{_YEAR}|\d\d)"
    rf"|{_DAY}[ -]?(?:of |de )?{_MONTH},?[ -]?(?:del? )?(?:{_YEAR}|\d\d)|{_MONTH} {_DAY},? {_YEAR})"
)
BIRTH_DATE = re.compile(rf"{_DATE}(?:[t ]00:00\S*)?".encode())
_CUED = Pattern(
    rf"(\b|_)({BIRTH_WORDS.replace(' ', '[ _-]?')}|d\.o\.b|born|geboren|geb|nee? le|ne\(e\) le|nacid[oa]|naci)"
    r"""[\s:=.,"'*|>]{1,8}((is|was|on|the|est|le|ist|der|am|es|el) ){0,2}"""
    rf"{_DATE}(\b|t)"
)
_AT_THE_END = re.compile(rf"\b({_DATE})t?\Z".encode())


def find(view: Folded) -> Iterator[Span]:
    for start, end in _CUED.spans(view.lower):
        if date := _AT_THE_END.search(view.lower, start, end):
            yield view.span(*date.span(1), Kind.ID)
