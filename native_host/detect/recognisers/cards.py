"""Payment card numbers, by issuer and Luhn or by a cue, and the security codes that go with them."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers.identifiers import ANSWER
from native_host.detect.spans import Kind, Span

_GAP = r"[\s.>-]{1,4}"
_RUN = Pattern(rf"\d(({_GAP})?\d){{11}}(({_GAP})?\d)*")
_PRINTED = re.compile(
    rf"(?<!\d)(?:\d{{12,19}}|\d{{4}}{_GAP}\d{{6}}{_GAP}\d{{4,5}}"
    rf"|\d{{4}}(?:{_GAP}\d{{4}}){{2}}{_GAP}\d{{1,4}})(?!\d)".encode()
)
_FIFTH_GROUP = re.compile(rb"[ -]\d{3}(?!\d)")
_ISSUED = re.compile(
    rb"4\d{12}(?:\d{3}){0,2}|(?:5[0-8]|2[2-7])\d{14}|3[47]\d{13}|3[0689]\d{12}|(?:35|6\d)\d{14,17}|(?:2131|1800)\d{11}"
    rb"|(?:50[1-3]|6304|676[1-3]|6759)\d{8,9}"
)
_YEARS = re.compile(rb"(?:(?:19|20)\d\d)+")
_CUE = re.compile(
    rb"(?:cards?(?![a-z])|card_?n|karte|\b(?:cc|ccn|cb|pan|visa|amex|maestro|diners|jcb|cartes?|tarjetas?)(?![a-z]))"
    rb"(?:\D{0,45}|%b)\Z" % ANSWER.encode()
)
_OTHER_NUMBER = re.compile(rb"\b(?:isbn|ean|gtin|imei|tracking|timestamp)\b\D{0,12}\Z")
_SECURITY_CODE = Pattern(
    r"""\b((card_?)?cv[vc]2?|security code|cryptogramme( visuel)?|(karten)?pruf(nummer|ziffer)|codigo de seguridad)"""
    r"""( is| est| ist| es)?[ :="']+\d{3,4}\b"""
)
# As a spreadsheet prints a card that it took for a quantity.
_AS_A_QUANTITY = Pattern(r"\b(\d([,. ]\d{3}){5}|\d\.\d{14,15}e\+1[45]|\d{15,16}\.0+)\b")
_QUANTITY_END = re.compile(rb"e\+\d+$|(?<=\d{15})\.0+$")
_DOUBLED = bytes.maketrans(b"0123456789", b"0246813579")
_NOT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))


def _is_issued(written: bytes) -> bool:
    digits = written.translate(None, _NOT_DIGITS)
    if not _ISSUED.fullmatch(digits):
        return False
    return (sum(digits[::-2] + digits[-2::-2].translate(_DOUBLED)) - ord("0") * len(digits)) % 10 == 0


def _cards_among(view: Folded, start: int, end: int) -> Iterator[Span]:
    """A run of digits may hold a card beside its expiry date, a row number or more cards."""
    while card := _PRINTED.search(view.lower, start, end):
        start, stop = card.span()
        fifth = _FIFTH_GROUP.match(view.lower, stop, end)
        if fifth and _is_issued(card[0] + fifth[0]):
            stop = fifth.end()
        is_card = _is_issued(view.lower[start:stop]) or view.before(start, _CUE, 90)
        if is_card and view.stands_alone(start, stop) and not view.before(start, _OTHER_NUMBER):
            yield view.span(start, stop, Kind.CARD)
            start = stop
        else:
            start += 1


def find(view: Folded) -> Iterator[Span]:
    for start, end in _RUN.spans(view.lower):
        written = view.lower[start:end]
        digits = written.translate(None, _NOT_DIGITS)
        if _YEARS.fullmatch(digits):
            continue
        cards = list(_cards_among(view, start, end))
        yield from cards
        oddly_grouped = len(digits) in range(13, 20) and b"." not in written and not _PRINTED.fullmatch(written)
        if oddly_grouped and view.stands_alone(start, end):
            cued = view.before(start, _CUE) and (_is_issued(digits) or (not cards and len(digits) >= 15))
            if cued or (len(digits) == 16 and _is_issued(digits) and len(written.split()) in (2, 3, 4, 5, 8)):
                yield view.span(start, end, Kind.CARD)
    for start, end in _AS_A_QUANTITY.spans(view.lower):
        if _is_issued(_QUANTITY_END.sub(b"", view.lower[start:end])):
            yield view.span(start, end, Kind.CARD)
    for _, end in _SECURITY_CODE.spans(view.lower):
        yield view.span(end - (4 if view.lower[end - 4 : end].isdigit() else 3), end, Kind.SECRET)
