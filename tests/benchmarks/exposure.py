"""Which exposure saved pages get from their signs, in a real browser.

    python -m tests.benchmarks.exposure PAGES.jsonl.gz

Each line of the file is {name, html}. The pages are served on loopback, and no other name resolves.
"""

import argparse
import gzip
import json
import tempfile
from collections import defaultdict
from pathlib import Path

import msgspec

from native_host.guards.exposure import Signs, decide_exposure
from tests.support.browsers.rig import FAMILIES, Browser

NO_REQUESTS = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'"}


def decided(browser, html):
    tab = browser.open_tab(browser.sites.serve(html, headers=NO_REQUESTS))
    page = browser.control.eval('(await import("/shared/pages.js")).capturePage(args[0])', tab.id)
    browser.close_tab(tab)
    return decide_exposure(page["url"], None, msgspec.convert(page["signs"], Signs), {})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", type=Path)
    parser.add_argument("--family", choices=FAMILIES, default=FAMILIES[0])
    arguments = parser.parse_args()
    names = defaultdict(list)
    with (
        gzip.open(arguments.pages, "rt", encoding="utf-8") as lines,
        tempfile.TemporaryDirectory() as folder,
        Browser(arguments.family, Path(folder)) as browser,
    ):
        browser.grant()
        for page in map(json.loads, lines):
            names[decided(browser, page["html"])].append(page["name"])
    for (exposure, why), pages in sorted(names.items()):
        print(f"{len(pages):3} {exposure}. {why} {', '.join(pages)}")


if __name__ == "__main__":
    main()
