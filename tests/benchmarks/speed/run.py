"""Takes each feature through its interfaces, at two sizes."""

import sys
import time
import traceback
from collections import defaultdict

from tests.benchmarks.speed import agent, chat, files, history, recall, records, text, writing

FEATURES = {
    "start": history.Start,
    "history": history.Browse,
    "chat": chat.Page,
    "stream": chat.Stream,
    "web-search": chat.WebSearch,
    "redact": text.Redact,
    "scan": text.Scan,
    "pdf": files.Pdf,
    "csv": files.Csv,
    "memory": recall.Memory,
    "library-add": recall.LibraryAdd,
    "library-search": recall.LibrarySearch,
    "agent": agent.Step,
    "recipe": agent.Replay,
    "handover": writing.Handover,
    "write-assist": writing.Assist,
    "backup": records.Backup,
    "ledger": records.Spending,
}
INTERFACES = ("wire", "command", "sidebar", "peer")


def measure(name, interfaces, scale, folder, inputs, browser=None, peers=None):
    """The feature's rows, and what failed. A row has, for each interface, the milliseconds of each run at each size."""
    kind, began = FEATURES[name], time.monotonic()
    usual = max(round(kind.usual * scale), 2)
    times, failed = defaultdict(lambda: defaultdict(lambda: [[], []])), []
    for index, size in enumerate((usual, 10 * usual)):
        if browser:
            browser.reset()
        home = browser.home if browser else folder / f"{name}-{size}"
        with kind(size, home, inputs, browser, peers) as feature:
            feature.prepare()
            if browser:
                browser.start_hosts_with(feature.program)
            for interface in (each for each in interfaces if hasattr(feature, each)):
                try:
                    for label, samples in getattr(feature, interface)():
                        times[label][interface][index] = [round(1000 * each, 2) for each in samples]
                except Exception:
                    traceback.print_exc()
                    failed.append(f"{name}, {interface}, {size:,} {kind.unit}")
    print(f"{name}: {time.monotonic() - began:.0f} s", file=sys.stderr)
    rows = []
    for label, measured in times.items():
        # A target is for its own size.
        targets = {each: most for (of, each), most in kind.targets.items() if of == label and scale == 1}
        rows.append(
            {"feature": name, "what": label, "usual": usual, "unit": kind.unit, "ms": measured, "targets": targets}
        )
    return rows, failed
