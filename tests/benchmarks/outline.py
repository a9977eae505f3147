"""What the content scripts cost on a page with 2,000 controls: `python -m tests.benchmarks.outline`.

Each figure is the best of 30 calls of extension/shared/hands.js, timed in the extension, messages included.
The first outline of a page, which also loads the scripts into it, is the best of 5 pages.
"""

import tempfile
from pathlib import Path

from tests.support.browsers.rig import FAMILIES, Browser
from tests.support.hands import Hands

ROW = """<tr><td>Item {0}<td><a href="/item/{0}">Details {0}</a><td><input aria-label="Amount {0}" value=1>
    <td><label><input type=checkbox> Keep {0}</label><td><button>Show {0}</button>"""
TIMING = """const {outline, describe, act} = await import("/shared/hands.js");
    const [tab, origins, best] = args;
    const timed = async (name, work) => {
        const began = performance.now();
        const result = await work();
        if (result.trouble) throw new Error(result.trouble.message);
        best[name] = Math.min(best[name] ?? Infinity, Math.round(performance.now() - began));
        return result;
    };
    const first = await timed("first outline", () => outline(tab, origins));
    const {ref} = first.outline[0].entries.find(({name}) => name === "Show 3");
    for (let round = 0; round < 6; round++) {
        await timed("outline", () => outline(tab, origins));
        const {ticket} = await timed("describe", () => describe(tab, ref));
        await timed("click", () => act(tab, {verb: "click", ticket, value: ""}));
    }
    return best;"""


def measure(browser):
    best = {}
    for _ in range(5):
        hands = Hands.on(browser, f"<table>{''.join(map(ROW.format, range(500)))}</table>")
        best = browser.control.run(TIMING, hands.tab.id, hands.origins, best)
    return best


if __name__ == "__main__":
    for family in FAMILIES:
        with tempfile.TemporaryDirectory() as folder, Browser(family, Path(folder)) as browser:
            print(family, measure(browser), "ms")
