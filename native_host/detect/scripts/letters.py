"""The letters of each kind of script, as the insides of character classes."""

import re

HAN = r"\u3005\u3400-\u9fff\uf900-\ufaff"
KATAKANA = r"\u30a1-\u30fc"
HIRAGANA = r"\u3041-\u3096"
HANGUL = r"\uac00-\ud7a3"
CAPITALS = r"\u0386\u0388-\u03ab\u0400-\u042f\u0490\u0492\u049a\u04d8\u0531-\u0556"
SMALL = r"\u0390\u03ac-\u03ce\u0430-\u04ff\u0561-\u0586"
CASELESS = r"\u05b0-\u05f4\u0620-\u065f\u066e-\u06d3\u0900-\u0963\u0971-\u0dff\u0e01-\u0e4e\u10d0-\u10ff\u1200-\u135a"
"""Hebrew, Arabic, the scripts of India, Thai, Georgian and Ethiopic, with their vowel signs."""
ANY = HAN + KATAKANA + HIRAGANA + HANGUL + CAPITALS + SMALL + CASELESS

_MARGIN = 100
_NOT_LATIN = r"\u0370-\u1dff\u3005-\ud7ff"
# A lone letter is a symbol, as in a formula.
_STRETCH = re.compile(rf"[{_NOT_LATIN}][{_NOT_LATIN}]++(?:[^{_NOT_LATIN}]{{1,{2 * _MARGIN}}}+[{_NOT_LATIN}]++)*+")


def stretches(text: str) -> list[tuple[int, str]]:
    """The parts of a text that have such letters, with some of what stands around them, each after its offset."""
    found = () if text.isascii() else _STRETCH.finditer(text)
    return [(start := max(0, each.start() - _MARGIN), text[start : each.end() + _MARGIN]) for each in found]
