"""Scores `redact` beside Presidio: python -m tests.benchmarks.redaction DATA --peer PYTHON

DATA holds gzipped JSON Lines of {text, spans: [{start, end, kind}]}. PYTHON has presidio-analyzer and en_core_web_lg.
"""

import argparse
import gzip
import json
import sysconfig
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from native_host.harness.wire import Host
from tests.benchmarks.speed.peers import peer

NAMES = {"person", "org", "company"}
PIECE = 3000


def unlabelled(paths):
    texts = (path.read_text(errors="replace")[: 20 * PIECE] for path in paths)
    return [{"text": text[at : at + PIECE]} for text in texts for at in range(0, len(text), PIECE)]


def sets(folder, logs):
    for path in sorted(folder.glob("*.jsonl.gz")):
        if not path.name.startswith("train"):
            with gzip.open(path, "rt", encoding="utf-8", newline="\n") as lines:
                yield path.name.removesuffix(".jsonl.gz"), [json.loads(line) for line in lines]
    yield "code", unlabelled(sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))[::8])
    if logs:
        yield "logs", unlabelled(logs)


def covered(spans, text):
    return {at for span in spans for at in range(span["start"], span["end"]) if text[at].isalnum()}


def score(engine, rows):
    """A value leaks unless all its letters and digits are hidden. Precision counts hidden letters and digits."""
    values, leaks, counts = Counter(), Counter(), Counter()
    for row in rows:
        text, labelled = row["text"], row.get("spans", [])
        spans = engine(text)["spans"]
        hidden, wanted = covered(spans, text), covered(labelled, text)
        by_shape = covered([span for span in spans if span["kind"] not in NAMES], text)
        for span in labelled:
            if span["kind"] != "other":
                values[span["kind"]] += 1
                leaks[span["kind"]] += not covered([span], text) <= hidden
        counts.update(all=sum(map(str.isalnum, text)), hidden=len(hidden), right=len(hidden & wanted))
        counts.update(by_shape=len(by_shape), by_shape_right=len(by_shape & wanted))
    if not values:
        return (
            f"hidden {share(counts['hidden'], counts['all'])}, names apart {share(counts['by_shape'], counts['all'])}"
        )
    line = f"leak {share(leaks.total(), values.total())}, precision {share(counts['right'], counts['hidden'])}"
    if others := set(values) - NAMES:
        line += f"; names apart {share(sum(leaks[kind] for kind in others), sum(values[kind] for kind in others))}"
        line += f", {share(counts['by_shape_right'], counts['by_shape'])}"
    return line + "; leaked " + ", ".join(f"{kind} {leaks[kind]}/{values[kind]}" for kind in sorted(values))


def share(part, whole):
    return f"{100 * part / max(whole, 1):.1f}%"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--peer", help="a Python that has Presidio")
    parser.add_argument("--logs", type=Path, nargs="*", help="log files to score as honest text")
    parser.add_argument("--only", default="", help="score the sets whose name holds this")
    options = parser.parse_args()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        host = stack.enter_context(Host(home))
        engines = {"Sidekeep": lambda text: host.call("redact", text=text)}
        if options.peer:
            engines["Presidio"] = stack.enter_context(peer(options.peer, "presidio"))
        for title, rows in sets(options.data, options.logs):
            for name, engine in engines.items() if options.only in title else ():
                print(f"{title:20} {name:9} {score(engine, rows)}", flush=True)


if __name__ == "__main__":
    main()
