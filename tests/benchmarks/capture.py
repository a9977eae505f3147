"""Page capture in both real browsers: how much of the main text it holds, how early, and how long it takes.

    python -m tests.benchmarks.capture PAGES.jsonl.gz

Each line of the file is {name, html, main_text}. The pages are served on loopback, and no other name resolves.
"""

import argparse
import gzip
import json
import re
import statistics
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.browsers.rig import FAMILIES, Browser

TIMED = """const { capturePage } = await import("/shared/pages.js");
const start = performance.now();
const { text } = await capturePage(args[0]);
return [text, performance.now() - start];"""
SECTION = (
    "<h2>Part</h2><p>Some <b>running</b> text with <a href='/a?b'>a link</a>.</p><label>Note <input value=x></label>"
)


def words(text):
    return re.findall(r"\w+", text.lower())


def share(expected, found):
    """The share of the expected words that were found, each as often as it is expected."""
    return (Counter(expected) & Counter(found)).total() / len(expected)


def capture(browser, html):
    """The text, and the best time of three in milliseconds."""
    # The policy keeps the page from asking for anything, even at a numeric address.
    headers = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}
    tab = browser.open_tab(browser.sites.serve(html, headers=headers))
    runs = [browser.control.run(TIMED, tab.id) for _ in range(3)]
    browser.close_tab(tab)
    return min(runs, key=lambda run: run[1])


def measure(browser, pages):
    rows = []
    for page in pages:
        text, milliseconds = capture(browser, page["html"])
        expected, found = words(page["main_text"]), words(re.sub(r"\]\(http\S*?\)", "", text))
        early = share(expected, found[: len(expected) * 5 // 4])
        rows.append((share(expected, found), early, len(expected), milliseconds, page["name"]))
    held, early, sizes, times, _ = zip(*rows, strict=True)
    print(f"{browser.family}: {len(rows)} pages")
    print(f"  words held: {statistics.fmean(held, sizes):.2%} of all, {statistics.fmean(held):.2%} a page")
    print("  worst:", ", ".join(f"{row[-1]} {row[0]:.1%}" for row in sorted(rows)[:4]))
    print(f"  within the first 1.25 lengths of the main text: {statistics.fmean(early):.1%} a page")
    print(f"  time: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    for count in (2_000, 20_000):
        print(f"  {count * 6:,} elements: {capture(browser, SECTION * count)[1]:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--family", choices=FAMILIES)
    arguments = parser.parse_args()
    with gzip.open(arguments.pages, "rt", encoding="utf-8") as lines:
        pages = [json.loads(line) for line in lines]
    for family in [arguments.family] if arguments.family else FAMILIES:
        with tempfile.TemporaryDirectory() as folder, Browser(family, Path(folder)) as browser:
            browser.grant()
            measure(browser, pages)


if __name__ == "__main__":
    main()
