"""Times each feature through the wire, the command line and the real sidebar. docs/benchmarks.md has the method."""

import argparse
import json
import os
import platform
import random
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from tests.benchmarks.speed import chart, report
from tests.benchmarks.speed.inputs import Inputs
from tests.benchmarks.speed.run import FEATURES, INTERFACES, measure
from tests.support.browsers.rig import FAMILIES, Browser
from tests.support.desktop import unlocked_desktop

KEYRING = {"PYTHON_KEYRING_BACKEND": "keyring.backends.SecretService.Keyring"}


def options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=FEATURES, default=list(FEATURES), metavar="NAME", help=", ".join(FEATURES))
    add("--through", nargs="+", choices=INTERFACES, default=INTERFACES, help="only these interfaces")
    add("--browser", choices=FAMILIES, default="chromium")
    add("--presidio", metavar="PYTHON", help="a Python that has Presidio")
    add("--chroma", metavar="PYTHON", help="a Python that has Chroma")
    add("--scale", type=float, default=1, help="multiplies every size")
    add("--seed", type=int, default=random.randrange(10**6), help="(default: a new one)")
    add("--json", type=Path, default=Path(".cache/benchmarks.json"), help="(default: %(default)s)")
    add("--write-docs", action="store_true", help="put the table and the chart in docs/")
    return parser.parse_args()


@contextmanager
def scratch_keyring():
    """A keyring of the run's own, for this process and its children. The user's is never reached."""
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("PYTHON_KEYRING_BACKEND", "")
        with contextmanager(unlocked_desktop)(None, environment) as desktop:
            for name, value in {**KEYRING, "DBUS_SESSION_BUS_ADDRESS": desktop["DBUS_SESSION_BUS_ADDRESS"]}.items():
                environment.setenv(name, value)
            yield


def machine(browser):
    named = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    processor = named[0].partition(": ")[2] if named else platform.machine()
    return f"{len(os.sched_getaffinity(0))} cores of {processor}, Python {platform.python_version()}, {browser.title()}"


def main():
    given = options()
    print(f"Seed {given.seed}", file=sys.stderr)
    run = {"seed": given.seed, "machine": machine(given.browser), "rows": [], "failed": []}
    given.json.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(scratch_keyring())
        browser = (
            stack.enter_context(Browser(given.browser, folder, env=KEYRING)) if "sidebar" in given.through else None
        )
        peers = {"presidio": given.presidio, "chroma": given.chroma}
        for name in given.only:
            inputs = Inputs(f"{given.seed} {name}")
            rows, failed = measure(name, given.through, given.scale, folder, inputs, browser, peers)
            run["rows"] += rows
            run["failed"] += failed
            given.json.write_text(json.dumps(run))
    print(report.table(run))
    if run["failed"]:
        sys.exit(f"Failed: {'; '.join(run['failed'])}")
    chart.draw(run, given.json.with_suffix(".svg"))
    if given.write_docs:
        report.write_page(run)
        chart.draw(run, report.DOCS / "images" / "benchmarks.svg")


main()
