"""Values in the names of files, where an underscore stands for a space and the ending is no part of the last word."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_PART = r"""[^\s/\\,;:=|"<>]"""
# Not source code, whose names are made of identifiers.
_ENDING = (
    r"pdf|docx?|xls[xbm]?|pptx?|od[tsp]|rtf|[ct]sv|txt|md|log|html?|xml|json|eml|msg|ics|vcf|zip|pcap(ng)?"
    r"|png|jpe?g|gif|webp|avif|heic|tiff?|bmp"
)
_NAME = Pattern(rf"{_PART}*[_@]{_PART}*( {_PART}+){{0,4}}\.({_ENDING})\b")
_APART = ".\n\n"


def find(text: str, view: Folded, find_in: Callable[[Folded], Sequence[Span]]) -> Iterator[Span]:
    """Reads the names again as words: each once, and all in one text, since a listing may hold thousands."""
    starts: dict[str, list[int]] = {}
    for start, end in _NAME.spans(view.lower):
        name = view.span(start, end, Kind.TERM)
        words = text[name.start : name.end].rpartition(".")[0].replace("_", " ")
        starts.setdefault(words, []).append(name.start)
    if not (names := list(starts)):
        return
    offsets = [0, *accumulate(len(words) + len(_APART) for words in names)]
    for span in find_in(Folded(_APART.join(names))):
        index = bisect_right(offsets, span.start) - 1
        words, at = names[index], offsets[index]
        if (first := span.start - at) < (last := min(span.end - at, len(words))):
            yield from (Span(start + first, start + last, span.kind) for start in starts[words])
