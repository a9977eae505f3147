"""How often text files are misread, by encoding and length: python -m tests.benchmarks.code_pages

The texts are the translations that the system's programs ship, and generated Western tables with a few accents.
"""

import argparse
import gettext
import random
from collections import Counter
from contextlib import suppress
from pathlib import Path

from native_host.documents.text import decode
from native_host.errors import SidekeepError

GROUPS = {
    "Western": dict.fromkeys(("fr", "de", "es", "pt", "it", "nl", "sv", "da", "fi", "ca"), "cp1252"),
    "Central European": dict.fromkeys(("pl", "cs", "hu", "sk", "hr"), "cp1250"),
    "Turkish, Baltic": {"tr": "cp1254", "lt": "cp1257"},
    "Other alphabets": {"ru": "cp1251", "uk": "cp1251", "bg": "cp1251", "el": "cp1253", "he": "cp1255", "ar": "cp1256"},
    "East Asian": {"ja": "cp932", "zh_CN": "gbk", "zh_TW": "cp950", "ko": "cp949"},
    "UTF-8": dict.fromkeys(("fr", "pl", "ru", "ja"), "utf-8"),
    "UTF-16": {"fr": "utf-16", "ja": "utf-16", "de": "utf-16-le", "ru": "utf-16-le", "es": "utf-16-be"},
}
LENGTHS = {40: 30, 300: 15, 3000: 4}
"""Characters, and how many files of each language have that many."""
ODD_CELLS = (
    "José,Müller,Zoë,Françoise,Søren,Muñoz,Renée,Åsa,João,Björn,Noël,Weiß,Inês,Genève,Málaga,Zürich,São Paulo,Niccolò,"
    "Crème brûlée,café,naïve,£120,45 €,21 °C,O’Neil,“Top”,a – b,© Acme,½ day,5 µm,12 m²,§ 4,n° 7,Wait…,¿Qué?,Ærø,cœur"
)
PLAIN_CELLS = "Smith,Anna,London,paid,open,2024-03-01,120.50,Order 17,Peter Jones,Berlin,4411,invoice sent"


def sentences(folder, language, encoding):
    found = []
    for path in sorted(Path(folder, language, "LC_MESSAGES").glob("*.mo")):
        with path.open("rb") as file, suppress(UnicodeError, IndexError):
            found += gettext.GNUTranslations(file)._catalog.values()
    return [each for each in found if "%" not in each and each.encode(encoding, "replace").decode(encoding) == each]


def prose(rng, pool, length):
    text = ""
    while len(text) < length or text.isascii():
        text = ("" if len(text) >= length else text) + rng.choice(pool)[:length] + "\r\n"
    return text


def table(rng, length):
    cells = rng.choices(PLAIN_CELLS.split(","), k=length // 9)
    cells += rng.sample(ODD_CELLS.split(","), rng.randint(1, 3 + length // 300))
    rng.shuffle(cells)
    return "".join(cell + (";" if at % 4 < 3 else "\r\n") for at, cell in enumerate(cells))


def samples(folder):
    rng = random.Random(0)
    for length, count in LENGTHS.items():
        for _ in range(10 * count):
            yield "Western tables", length, table(rng, length), "cp1252"
    for group, languages in GROUPS.items():
        for language, encoding in languages.items():
            pool = sentences(folder, language, encoding)
            for length, count in LENGTHS.items():
                yield from ((group, length, prose(rng, pool, length), encoding) for _ in range(count))


def report(files):
    totals, wrong, refused = Counter(), Counter(), Counter()
    for group, length, text, encoding in files:
        totals[group, length] += 1
        try:
            wrong[group, length] += decode(text.encode(encoding), "file") != text
        except SidekeepError:
            refused[group, length] += 1
    print(f"{'Misread/refused':24}", *(f"{length:9}" for length in LENGTHS))
    for group in dict.fromkeys(group for group, _ in totals):
        cells = [(group, length) for length in LENGTHS]
        print(f"{group:24}", *(f"{wrong[at] / totals[at]:4.0%}/{refused[at] / totals[at]:4.0%}" for at in cells))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default="/usr/share/locale")
    report(samples(parser.parse_args().folder))
