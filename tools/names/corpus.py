"""The training documents: labelled text, copies of it with other names, text labelled by a teacher, and templates."""

import json
import re
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from tools.names.pools import Pools, rows
from tools.names.writing import Writer, as_row, labelled

Row = dict[str, Any]
# How many copies of each source are made.
_COPIES = {
    "english-ewt": 5, "benign-prose": 3, "english-sec": 2, "english-wnut": 2, "train-wnut": 1, "train-btc": 1,
    "german-pud": 8, "benign-german": 6, "structured-kiji": 2, "structured-presidio": 3, "benign-docs": 2,
}  # fmt: skip
_WRITTEN = {"en": 27_000, "de": 15_000, "fr": 4_000, "es": 4_000, "code": 4_500}
_LABELS = {
    "person": "person",
    "org": "org",
    "address": "unsure",
    "email": "unsure",
    "unsure": "unsure",
    "place": "place",
    "other": "place",
}
_GENERIC = {"Regierung", "Die Regierung", "Polizei", "Staat", "Parlament", "Armee", "Verkehrspolizei"}
_UNSURE_LABELS = {"product", "creative-work", "group", "USERNAME"}
_SPACED = re.compile(
    r" (?=[,.!?:;)])|(?<=[(#@$]) | (?=['’] ?(?:s|t|m|re|ve|ll|d)\b)|(?<= ['’]) (?=(?:s|t|m|re|ve|ll|d)\b)"
)
_MARKS = re.compile(r"([,.!?:;()'’\"/-])")
_HANDLE = re.compile(r"[@#] ?\w+|https?:\S+")
_CREDIT = re.compile(r"[Aa]uthor|Copyright|\(c\)|\bby [A-Z]|thanks|@\w+\.|[A-Z][a-z]+ [A-Z][a-z]+")


def _marked(row: Row, writer: Writer, swap: bool, social: bool = False) -> str:
    text, pieces, done = re.sub("[\x01-\x05]", " ", row["text"]), [], 0
    handles = [{"start": m.start(), "end": m.end(), "kind": "unsure"} for m in _HANDLE.finditer(text)] if social else []
    for span in sorted(handles + row["spans"], key=lambda span: span["start"]):
        kind = "unsure" if span.get("label") in _UNSURE_LABELS else _LABELS.get(span["kind"])
        if kind and span["start"] >= done and span.get("label") != "ROLE":
            name = text[span["start"] : span["end"]]
            # One source calls "Regierung" and "Polizei" organisations; to a reader they give nothing away.
            if kind == "org" and name in _GENERIC:
                kind = "unsure"
            if swap and kind in ("person", "org"):
                name = writer.name(
                    "CBO"[len(name) % 3] if kind == "org" else "P" if " " in name else "GF"[len(name) % 2]
                )
            else:
                name = labelled(kind, name)
            pieces += [text[done : span["start"]], name]
            done = span["end"]
    return "".join(pieces) + text[done:]


def _nameless(data: Path, pools: Pools, chance: Random) -> Iterator[str]:
    """Manuals, recipes and source code. The few names in them are mostly brands, which are marked unsure."""
    brands = re.compile(rf"\b(?:{'|'.join(map(re.escape, pools['written_brands']))})\b")
    texts = []
    for source, count in (("tldr", 300), ("docs_ai_dev", 300), ("recipes", 200)):
        honest = [row["text"][:900] for row in rows(data / "flags" / f"{source}.jsonl.gz") if not row["label"]]
        texts += chance.sample(honest, min(count, len(honest)))
    for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py")):
        lines = [line for line in path.read_text(encoding="utf-8").splitlines()[40:] if not _CREDIT.search(line)]
        texts += ["\n".join(lines[at : at + 30]) for at in range(0, min(len(lines), 900), 300)]
    return (brands.sub(lambda found: labelled("unsure", found[0]), text) for text in texts)


def _documents(data: Path, work: Path, left_out: set[str], chance: Random) -> Iterator[str]:
    pools = json.loads((work / "pools.json").read_bytes())
    writer = Writer(pools, chance)
    for source in sorted(_COPIES.keys() - left_out):
        writer.language = "de" if "german" in source else "en"
        for row in rows(data / "redaction" / f"{source}.jsonl.gz"):
            for copy in range(_COPIES[source]):
                marked = _marked(row, writer, swap=copy % 2 == 1, social=source.startswith("train"))
                yield _SPACED.sub("", marked) if chance.random() < 0.6 else marked
    writer.language = "en"
    for line in (work / "taught.jsonl").read_text().splitlines():
        yield _marked(json.loads(line), writer, swap=False)
    yield from _nameless(data, pools, chance)
    for kind, count in _WRITTEN.items():
        for _ in range(count):
            marked, luck = writer.document(kind), chance.random()
            if luck < 0.08:
                marked = marked.lower() if luck < 0.06 else marked.upper()
            yield _MARKS.sub(r" \1 ", marked) if luck > 0.96 else marked


def documents(data: Path, work: Path, left_out: set[str]) -> list[Row]:
    chance = Random(0)
    found = [as_row(marked) for marked in _documents(data, work, left_out, chance)]
    chance.shuffle(found)
    return found
