"""IBANs: by checksum, by their country's length in the printed form, or by a cue."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_COUNTRIES_BY_LENGTH = {
    15: "no", 16: "be", 18: "dk fi fk fo gl nl sd", 19: "mk si", 20: "at ba ee kz lt lu mn xk", 21: "ch hr li lv",
    22: "bg bh cr de gb ge ie me rs va", 23: "ae gi il iq om so tl", 24: "ad cz es md pk ro sa se sk tn vg",
    25: "ly pt st", 26: "is tr", 27: "bi dj fr gr it mc mr sm", 28: "al az by cy do gt hn hu lb ma ni pl sv",
    29: "br eg ps qa ua", 30: "jo kw mu ye", 31: "mt sc", 32: "lc", 33: "ru",
}  # fmt: skip
_LENGTHS = {code.encode(): length for length, codes in _COUNTRIES_BY_LENGTH.items() for code in codes.split()}
_SHORTEST, _LONGEST = 15, 34

_GAP = r"[\s.>-]{0,6}"
_HEAD = Pattern(rf"(\b|iban)[a-z][a-z][ -]?\d ?\d{_GAP}([a-z]{{4}}{_GAP}([a-z]{{4}}{_GAP})?|[a-z]{_GAP})?\d")
_GROUP = re.compile(rf"{_GAP}([a-z0-9]{{1,{_LONGEST}}})(?![a-z0-9])".encode())
_PRINTED = re.compile(rb"[A-Z]{2}\d\d(?:[A-Z0-9]+|(?:[\s-]+[A-Z0-9]{4})+(?:[\s-]+[A-Z0-9]{1,3})?)")
# With a bank's four letters, the form is enough whatever the country and the length.
_UNBROKEN = re.compile(rb"[A-Z]{2}\d\d[A-Z]{4}\d{10,26}\b")
_CUE = re.compile(rb"iban|\b(?:account|acct|rib|compte|virement|cuenta|transfer|wire)|konto|bank|uberweis")
_NAMED = re.compile(rb"iban\W*(?:\w+\W+){0,2}\Z")


def _checks_out(iban: bytes) -> bool:
    return int("".join(str(int(character, 36)) for character in (iban[4:] + iban[:4]).decode())) % 97 == 1


def _end(view: Folded, start: int) -> int | None:
    length = _LENGTHS.get(view.lower[start : start + 2])
    if unbroken := _UNBROKEN.match(view.cased, start):
        return unbroken.end()
    if length is None and not view.before(start, _CUE):
        return None
    iban, end, cued_end = b"", start, None
    while (group := _GROUP.match(view.lower, end)) and len(iban := iban + group[1]) <= _LONGEST:
        end = group.end()
        if len(iban) == length and _checks_out(iban):
            return end
        if len(iban) == length and _PRINTED.fullmatch(view.cased, start, end):
            return end
        if len(iban) >= _SHORTEST:
            if group[1].isalpha():
                break
            cued_end = end
    # "Compte de 2019 2020 2021 2022" has a cue and a country, so lower case needs the word itself or no gap.
    written_as_one = view.cased[start : start + 2].isupper() or view.lower[start : start + 4].isalnum()
    return cued_end if cued_end and view.before(start, _CUE if written_as_one else _NAMED) else None


def find(view: Folded) -> Iterator[Span]:
    for start, _ in _HEAD.spans(view.lower):
        if view.lower.startswith(b"iban", start):
            start += len(b"iban")
        if end := _end(view, start):
            yield view.span(start, end, Kind.IBAN)
