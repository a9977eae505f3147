"""Times the host through its pipes: python -m tests.benchmarks.host"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host

COMMAND = [shutil.which("sidekeep-host", path=Path(sys.executable).parent)]
RUNS = 15


def ordinary_page(size, seed):
    """Python's own documentation, with an address and a phone number in every few kilobytes."""
    from pydoc_data.topics import topics

    rng = random.Random(seed)
    paragraphs = "\n\n".join(topics.values()).split("\n\n")
    pieces, length, start = [], 0, rng.randrange(len(paragraphs))
    while length < size:
        pieces.append(paragraphs[(start + len(pieces)) % len(paragraphs)])
        if rng.random() < 0.05:
            pieces.append(
                f"Write to desk{rng.randrange(999)}@example.org or call +44 20 7946 0{rng.randrange(100, 999)}."
            )
        length += len(pieces[-1]) + 2
    return "\n\n".join(pieces)[:size]


class TimedModel(ScriptedModel):
    def reply_to(self, request):
        self.received = time.perf_counter()
        return super().reply_to(request)


def report(name, samples, unit="ms"):
    print(f"{name:58} median {statistics.median(samples):7.1f} {unit}   worst {max(samples):7.1f} {unit}")


def starting(home):
    with Host(home, COMMAND) as host:
        host.open_vault()
    times, sizes = [], []
    for _ in range(RUNS):
        began = time.perf_counter()
        with Host(home, COMMAND) as host:
            host.call("hello")
            times.append((time.perf_counter() - began) * 1000)
            host.open_vault().call("settings.get")
            host.call("provider.list")
            host.call("conversation.list")
            sizes.append(psutil.Process(host.process.pid).memory_info().rss / 1e6)
    report("Process start to hello", times)
    report("Idle, with the vault open and the sidebar's first calls made", sizes, "MB")


def sending(home):
    with Host(home, COMMAND) as host, TimedModel("Noted.") as model:
        model.connect(host.open_vault(), context=1_000_000)
        host.call("memory.import", episodes=[{"text": f"My locker at the pool is number {n}."} for n in range(100)])
        for size in (10_000, 100_000, 1_000_000):
            times = []
            for run in range(RUNS + 1):
                page = {"kind": "page", "url": "https://docs.example/", "text": ordinary_page(size, run)}
                began = time.perf_counter()
                host.call("chat.send", space="chat", text="How are exceptions chained?", attachments=[page])
                times.append((model.received - began) * 1000)
            report(f"Send to the request's arrival, {size // 1000} KB page, warm", times[1:])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        starting(Path(folder, "starting"))
        sending(Path(folder, "sending"))
