"""Fuzzes each target in a process of its own, and fails if one found something."""

import argparse
import multiprocessing
import os
import shutil
import sys
import tempfile
from pathlib import Path

from tests.fuzz import catalog

_CACHE = Path(__file__).parents[2] / ".cache" / "fuzz"


def _fuzz(name, folder, seconds, scratch):
    # It ends without tidying up.
    tempfile.tempdir = scratch
    with (folder / "log").open("w") as log:
        os.dup2(log.fileno(), sys.stderr.fileno())
    from tests.fuzz.campaign import Campaign

    Campaign(name, folder, seconds).run()


def _passes(name, folder, seconds):
    shutil.rmtree(folder / "found", ignore_errors=True)
    (folder / "found").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        process = multiprocessing.get_context("fork").Process(target=_fuzz, args=(name, folder, seconds, scratch))
        process.start()
        process.join()
    if process.exitcode:
        print((folder / "log").read_text(errors="replace")[-3000:], flush=True)
    found = sorted((folder / "found").iterdir())
    for path in found:
        print(f"  {path}\n    {path.read_bytes()[:400].decode(errors='backslashreplace')!r}", flush=True)
    return not found and not process.exitcode


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="target", help=f"{', '.join(catalog.NAMES)}; all by default")
    parser.add_argument("--seconds", type=float, default=120, help="of processor time for each target")
    parser.add_argument("--folder", type=Path, default=_CACHE, help="keeps each target's corpus and what it found")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(catalog.NAMES):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    passed = [_passes(name, options.folder / name, options.seconds) for name in options.targets or catalog.NAMES]
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
