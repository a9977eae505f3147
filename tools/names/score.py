"""Scores a network on names alone: `python -m tools.names.score DATA NETWORK SOURCE ...`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from native_host.detect.folding import Folded
from native_host.detect.names import finder, network
from tools.names.pools import rows

Row = dict[str, Any]
_LONG = 100_000


def _joined(documents: list[Row]) -> Iterator[Row]:
    text, spans = "", []
    for row in documents:
        spans += [span | {"start": span["start"] + len(text), "end": span["end"] + len(text)} for span in row["spans"]]
        text += row["text"] + "\n\n"
        if len(text) >= _LONG or row is documents[-1]:
            yield {"text": text, "spans": spans}
            text, spans = "", []


def _figures(documents: list[Row]) -> str:
    names = leaked = letters = hidden_letters = rightly = 0
    for row in documents:
        legible = {at for at, character in enumerate(row["text"]) if character.isalnum()}
        found = finder.find(Folded(row["text"]), "private")
        hidden = legible & {at for span in found for at in range(span.start, span.end)}
        labelled = [(span["kind"], legible & set(range(span["start"], span["end"]))) for span in row["spans"]]
        shown = [not span <= hidden for kind, span in labelled if kind in ("person", "org")]
        names, leaked = names + len(shown), leaked + sum(shown)
        letters, hidden_letters = letters + len(legible), hidden_letters + len(hidden)
        rightly += len(hidden & {at for _, span in labelled for at in span})
    leak, precision = leaked / max(names, 1), rightly / max(hidden_letters, 1)
    return f"leak {leak:6.1%}  precision {precision:6.1%}  hidden {hidden_letters / letters:6.2%}"


def main(data: Path, weights: Path, sources: list[str]) -> None:
    with patch.object(network, "shipped", return_value=network.Network(weights)):
        for source in sources:
            documents = rows(data / "redaction" / f"{source}.jsonl.gz")
            print(f"{source:20} {_figures(documents)}  | joined: {_figures(list(_joined(documents)))}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
