"""The host's share of an agent's step on a page with 2,000 controls: python -m tests.benchmarks.agent

A step is the time from one reply of the model to its next request, less what the fake browser takes to answer. The
model is a cloud model and the site is private, so every result is flagged and redacted.
"""

import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

from native_host.harness.agent_model import AgentModel, use
from native_host.harness.browser import Element, FakeBrowser, Page
from native_host.harness.wire import Host
from tests.benchmarks.host import ordinary_page

SITE, CONTROLS, PAGES = "https://shop.example/", 2000, 12


def page(seed):
    rng, text = random.Random(seed), ordinary_page(60_000, seed)
    words = [word for word in text.split() if word.isalpha()]
    elements = [Element("textbox", "Note"), Element("button", "Show more")]
    for number in range(CONTROLS - len(elements)):
        role, name = rng.choice(["link", "link", "button", "checkbox"]), " ".join(rng.sample(words, 3))
        elements.append(Element(role, name, href=f"/{seed}/item/{number}?from=list" * (role == "link")))
    return Page(text, elements, f"Catalogue {seed}")


class TimedBrowser(FakeBrowser):
    spent = 0.0

    def _answer(self, method, params):
        began = time.perf_counter()
        answer = super()._answer(method, params)
        self.spent += time.perf_counter() - began
        return answer


def main():
    times = defaultdict(list)

    def script():
        yield use("read", what="controls")
        for number in range(PAGES):
            steps = {
                "open a page, with its outline": use("navigate", url=f"{SITE}{number}"),
                "fill, with the changes": use("fill", ref="e1", text=f"note {number}"),
                "click, with the changes": use("click", ref="e2"),
                "find": use("find", query="show more"),
                "read 60 kB of text": use("read"),
            }
            for name, step in steps.items():
                began, cpu = time.perf_counter() - browser.spent, sum(process.cpu_times()[:2])
                yield step
                times[name].append((time.perf_counter() - browser.spent - began, sum(process.cpu_times()[:2]) - cpu))

    with tempfile.TemporaryDirectory() as home, Host(Path(home)) as host, AgentModel(script) as model:
        model.connect(host.open_vault(), context=128_000)
        process = psutil.Process(host.process.pid)
        pages = {SITE: page(PAGES)} | {f"{SITE}{number}": page(number) for number in range(PAGES)}
        browser = TimedBrowser(host, pages, ["shop.example"])
        browser.approve = "task"
        ended = browser.run("Go through the catalogue", SITE, mode="allow")
    assert {step["status"] for step in ended["steps"]} == {"done"}
    for name, measured in times.items():
        wall, cpu = (statistics.median(each) * 1000 for each in zip(*measured, strict=True))
        print(f"{name:32} {wall:5.0f} ms, of which the host's CPU {cpu:4.0f} ms (medians of {PAGES})")


if __name__ == "__main__":
    main()
