"""Numbers with no known cue, among values that were found: in a record about someone they are likely theirs too."""

import re
from collections.abc import Iterator
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from native_host.detect.folding import Folded, Indices, Pattern, bounds_of
from native_host.detect.recognisers.identifiers import OF_A_THING
from native_host.detect.recognisers.localities import start_of_address, town_after
from native_host.detect.spans import Kind, Span

_REACH = 300
# Every log and settings file has addresses and keys, and its numbers are no one's.
_NO_ONES = (Kind.IP, Kind.SECRET)
_NUMBER = Pattern(
    r"\b(\d{1,3}(,\d{3})+(\.\d\d)?|(\d{1,3}([.' ]\d{3})+|\d{1,5}),\d\d|\d{2,3}k"
    r"|([A-Z]{1,6}-?)?\d([0-9A-Z]|[ ./'-][A-Z]{0,3}\d){2,}(-[A-Z]{1,2})?)\b"
)
_SUM = re.compile(rb"(?![1-5]0\d )[1-9]\d{0,2}(?:(?:[,.']\d{3}){1,3}(?:[.,]\d\d)?|\d{0,4}[.,]\d\d| \d{3}(?:,\d\d)?|k)")
_POSTCODE = re.compile(rb"(?:[A-Z]{1,2}-)?\d{5}")
_DAY = rb"(?:\d\d?[./ -]\d\d?[./ -](?:19|20)\d\d|(?:19|20)\d\d([./ -]?)[01]?\d\1[0-3]?\d|\d\d?[./]\d\d?[./]\d\d)"
_HARMLESS = re.compile(
    _DAY
    + rb"(?:[T ,]\d.*|\d{4,6}Z?)?|(?:(?:19|20)\d\d[ ,/-]*)+\d{0,2}|97[89][\d -]{10,14}|1[5-9]\d{8}(?:\d{3})?(?:\.\d+)?"
    rb"|[1-5]0\d \d+|[1-9]\d{0,2}(?: ?000)+|\d+\.\d+|\d{1,3}(?:\.\d{1,4})+|(?:\d\d? )+\d\d?"
    rb"|\d\d?[/.-](?:19|20)\d\d|\d\d?[.h]\d\d-.*"
    rb"|(?:CVE|ISO|RFC|KB|INV|ORD|PO|SKU|RE|FA)[\d-].*|[0-9A-F]{32,}|[0-9A-F]{8}-[0-9A-F]{4}-.*"
)
_DAY_AND_MONTH = re.compile(rb"[0-3]?\d\.(?:0\d|1[0-2])\.")
_MEASURED = re.compile(
    rb"[:/_%(]\w|\.\w|-\w| ?(?:[%*=+]|(?:[kmg]i?b|[kmc]?[mgl]|[mn]?s|h|[ap]m|uhr|kwh|bytes|rows|items|units|users"
    rb"|people"
    rb"|hours|miles|points)\b)"
)
_IN_A_NAME = re.compile(
    rb"(?:\w[/._-]|\d:|(?<!\*)[*+] ?|[^\s]#|\b(?:v|at|um|am|le|size|length|count|time\w*|ts|id|pid)\W{1,3})\Z"
)
_OPENS_A_LINE = re.compile(rb"(?:[,\n]|  | [|*-] ) ?\Z")
_FEWEST_DIGITS = 6


def _judge(view: Folded, start: int, end: int) -> Span | None:
    written = view.cased[start:end]
    if _SUM.fullmatch(written):
        is_other = view.before(start, OF_A_THING, 12) or _DAY_AND_MONTH.match(view.lower, start)
        return None if is_other else view.span(start, end, Kind.AMOUNT)
    if _POSTCODE.fullmatch(written) and view.before(start, _OPENS_A_LINE, 4) and (last := town_after(view, end)):
        return view.span(start_of_address(view, start), last, Kind.ADDRESS)
    digits = len(written) - len(written.translate(None, b"0123456789"))
    if digits < _FEWEST_DIGITS or _HARMLESS.fullmatch(written) or view.before(start, OF_A_THING, 28):
        return None
    return view.span(start, end, Kind.ID)


def _meets(starts: Indices, ends: Indices, firsts: Indices, lasts: Indices) -> NDArray[np.bool_]:
    """For each stretch from a first to a last, whether it overlaps one from a start to an end."""
    return ends.searchsorted(firsts, "right") < starts.searchsorted(lasts)


def find(view: Folded, found: list[Span]) -> Iterator[Span]:
    """`found` is sorted and does not overlap."""
    personal = np.array([span.kind not in _NO_ONES for span in found], bool)
    if not personal.any():
        return
    numbers = np.fromiter(chain.from_iterable(_NUMBER.spans(view.cased)), np.intp).reshape(-1, 2).T
    (starts, ends), (firsts, lasts) = bounds_of(found), view.gaps.origins(numbers)
    is_near = _meets(starts[personal], ends[personal], firsts - _REACH, lasts + _REACH)
    for start, end in zip(*numbers[:, is_near & ~_meets(starts, ends, firsts, lasts)].tolist(), strict=True):
        span = _judge(view, start, end)
        if span and not (_MEASURED.match(view.lower, end) or view.before(start, _IN_A_NAME, 12)):
            yield span
