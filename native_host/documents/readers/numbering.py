"""The numbers of Word's lists and headings, which the file does not store: "clause 4.2" has to be counted."""

import re

from native_host.documents.readers.parts import Element, attribute, child, setting

_NUMERALS = "m cm d cd c xc l xl x ix v iv i"
_ROMAN = tuple(zip((1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1), _NUMERALS.split(), strict=True))
_LARGEST_IN_LETTERS = 3999


class Numbering:
    def __init__(self, definitions: Element) -> None:
        self._lists = {attribute(each, "numId"): each for each in definitions.iterchildren("{*}num")}
        self._levels = {
            (attribute(scheme, "abstractNumId"), int(attribute(level, "ilvl") or 0)): level
            for scheme in definitions.iterchildren("{*}abstractNum")
            for level in scheme.iterchildren("{*}lvl")
        }
        self._counts: dict[str | None, dict[int, int]] = {}

    def next_label(self, list_id: str, depth: int) -> str:
        scheme = setting(self._lists.get(list_id), "abstractNumId")
        if (level := self._levels.get((scheme, depth))) is None:
            return ""
        if setting(level, "numFmt") == "bullet":
            return "- "
        counts = {above: count for above, count in self._counts.get(scheme, {}).items() if above <= depth}
        counts[depth] = counts[depth] + 1 if depth in counts else int(setting(level, "start") or 1)
        for override in self._lists[list_id].findall("{*}lvlOverride"):
            if attribute(override, "ilvl") == str(depth) and child(override, "startOverride") is not None:
                counts[depth] = int(setting(override, "startOverride") or 1)
                self._lists[list_id].remove(override)
        self._counts[scheme] = counts

        def number(place: re.Match[str]) -> str:
            its_level = self._levels.get((scheme, its_depth := int(place[1]) - 1))
            count = counts.setdefault(its_depth, int(setting(its_level, "start") or 1))
            return _written(count, setting(its_level, "numFmt") or "" if child(level, "isLgl") is None else "")

        label = re.sub(r"%(\d)", number, setting(level, "lvlText") or "")
        return label and f"{label} "


def _written(count: int, style: str) -> str:
    if not (style.endswith(("Letter", "Roman")) and 0 < count <= _LARGEST_IN_LETTERS):
        return f"{count:02}" if style == "decimalZero" else str(count)
    letters = ""
    if style.endswith("Letter"):
        letters = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    else:
        for worth, numeral in _ROMAN:
            times, count = divmod(count, worth)
            letters += numeral * times
    return letters.upper() if style.startswith("upper") else letters
