"""A run as a Markdown table, and its place in the docs."""

import re
from pathlib import Path
from statistics import median_low

DOCS = Path(__file__).parents[3] / "docs"
TITLES = {"wire": "Wire", "command": "Command line", "sidebar": "Sidebar", "peer": "Peer"}
_PEERS = {"redact": "Presidio", "memory": "Chroma"}
_MARKED = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)


def medians(row, interface):
    """Of two runs the quicker counts, since the first may have loaded something."""
    return [median_low(runs) if runs else None for runs in row["ms"].get(interface, ())]


def _cell(row, interface):
    figures = ("failed" if ms is None else f"{ms:,.{1 if ms < 10 else 0}f}" for ms in medians(row, interface))
    text = " / ".join(figures)
    return f"{_PEERS[row['feature']]} {text}" if text and interface == "peer" else text


def _verdict(row):
    for interface, most in row["targets"].items():
        if (figures := medians(row, interface)) and figures[1] is not None:
            return f"{TITLES[interface]} {most:,}: {'met' if figures[1] <= most else '**missed**'}"
    return ""


def table(run):
    lines, last = [["Feature, usual size", "Milliseconds: usual / ten times", *TITLES.values(), "Target"]], None
    for row in run["rows"]:
        feature = f"`{row['feature']}`, {row['usual']:,} {row['unit']}" * (row["feature"] != last)
        lines.append([feature, row["what"], *(_cell(row, each) for each in TITLES), _verdict(row)])
        last = row["feature"]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    text = "".join(f"| {' | '.join(map(str.ljust, line, widths))} |\n" for line in lines)
    return f"{text}\n{run['machine']}. Seed {run['seed']}.\n"


def write_page(run):
    page = DOCS / "benchmarks.md"
    figures = re.sub(r"-{4,}", "---", re.sub(r" {2,}", " ", table(run)))
    page.write_text(_MARKED.sub(lambda _: f"\n{figures}\n", page.read_text(encoding="utf-8")), encoding="utf-8")
