"""Addresses in Cyrillic, Chinese, Japanese and Korean, by the words that their parts end or begin with."""

import re
from collections.abc import Iterator

from native_host.detect.scripts.letters import HAN, HANGUL, KATAKANA
from native_host.detect.spans import Kind, Span

_HOUSE = r"(?:(?:д|дом|буд)\.? ?)?\d{1,4}\w?\b(?:/\d{1,3})?(?:,? (?:кв|корп|стр|оф|ап)\.? ?\d{1,4}){0,3}"
_CYRILLIC = re.compile(
    rf"(?:ул\.|вул\.|пер\.|бул\.|просп\.|пр-т|улица|вулиця|проспект)(?: ?(?:[\w.-]{{1,24}},? ){{1,3}}?|(, )){_HOUSE}"
)
_NAME_BEFORE = re.compile(r"[А-ЯІЄ][\w-]{2,24} \Z")
_JAPANESE = rf"[{HAN}{KATAKANA}の]"
# What follows the name of a street or a block, and what must stand before it.
_NUMBERS = {
    re.compile(number): re.compile(before + r"\Z")
    for number, before in {
        r"[路街道巷弄段](?:\d{1,4}[巷弄])*\d{1,5}[号號](?!线|線)"
        r"(?:[院之]?[\dA-Z]{1,5}(?:号楼|[栋幢座楼樓室层]|单元))*": (
            rf"(?:[{HAN}]{{2}}省)?(?:[{HAN}]{{2}}市)?(?:[{HAN}]{{2,3}}?[区區县縣镇])?[{HAN}]{{2,5}}"
        ),
        r"\d{1,4}(?:丁目|番地|[-−－]\d{1,4})(?:[-−－]?\d{1,4}(?:番地?|号)?){0,3}": (
            rf"(?:〒?\d{{3}}-\d{{4}}\s?)?[{HAN}]{{1,12}}[市区町村]{_JAPANESE}{{1,10}}"
        ),
        r"[로길] ?\d{1,4}(?:번?길 ?\d{1,4})?(?:-\d{1,3})?(?:,? \d{1,4}[동호층])*": (
            rf"(?:[{HANGUL}]{{1,7}}[시도군구읍면] ){{0,2}}[{HANGUL}]{{1,7}}[시군구읍면] [{HANGUL}\d]{{2,10}}"
        ),
    }.items()
}


def find(text: str) -> Iterator[Span]:
    for street in _CYRILLIC.finditer(text):
        start, end = street.span()
        if not street[1]:
            yield Span(start, end, Kind.ADDRESS)
        elif name := _NAME_BEFORE.search(text, max(0, start - 26), start):
            yield Span(name.start(), end, Kind.ADDRESS)
    for numbers, before in _NUMBERS.items():
        done = 0
        for number in numbers.finditer(text):
            if name := before.search(text, max(done, number.start() - 40), number.start()):
                yield Span(name.start(), number.end(), Kind.ADDRESS)
            done = number.end()
