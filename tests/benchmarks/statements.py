"""Precision and recall of what memory keeps. Run it as `python -m tests.benchmarks.statements`."""

from tests.support.statements import score

if __name__ == "__main__":
    for half in ("development", "held_out"):
        result = score(half)
        counts = f"{len(result.found)} kept, {len(result.missed)} missed, {len(result.wrong)} wrongly kept"
        print(f"{half}: {counts} of {result.messages}; precision {result.precision:.0%}, recall {result.recall:.0%}")
