"""Where a calculation, `{{= [AMOUNT_1] + [AMOUNT_2] }}`, starts and ends in a model's text."""

import re

from native_host.privacy.markers import MARKER_SHAPE, marker_in

LONGEST = 4000
# Double braces inside are a mangled marker. An empty line ends the paragraph, and the calculation with it.
_BODY = rf"(?:[^{{}}\n]|\n(?!\n)|\{{\{{ ?\w{{1,24}} ?\}}\}}){{0,{LONGEST}}}+"
_CLOSED = re.compile(rf"\{{\{{({_BODY})\}} ?\}}")
_OPEN = re.compile(rf"\{{(?:\{{{_BODY}(?:\{{\{{?[\w ]{{0,26}}\}}?|\}} ?)?)?\Z")


def calculation_at(text: str, start: int, end: int) -> re.Match[str] | None:
    """The expression is the first group. Braces with nothing to compute, as in a template, are no calculation."""
    found = _CLOSED.match(text, start, end)
    if not found or MARKER_SHAPE.fullmatch(found[0]):
        return None
    markers = [marker_in(marker) for marker in MARKER_SHAPE.finditer(found[1])]
    if found[1].lstrip().startswith("="):
        return found if markers or re.search(r"\b\d", found[1]) else None
    return found if any(marker.startswith("[AMOUNT_") for marker in markers) else None


def without_open_calculation(text: str) -> str:
    """A stream, less the calculation that it may be in the middle of."""
    found = _OPEN.search(text, max(0, len(text) - LONGEST))
    return text[: found.start()] if found else text
