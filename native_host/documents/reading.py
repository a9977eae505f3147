"""Reads a file in a child process, so that a hostile one can exhaust or crash only that."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

import msgspec

from native_host.documents.document import Document, Progress
from native_host.documents.readers.limits import MAX_FILE_MEGABYTES, MAX_SECONDS
from native_host.documents.readers.reports import Finished, Refused, Report, Step, receive
from native_host.errors import Fault, SidekeepError
from native_host.language import say, spoken

MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
# -P keeps the working folder, which may hold anybody's downloads, off the module path.
_CHILD = (sys.executable, "-P", "-m", "native_host.documents.readers.child")
# The rest of the environment may hold keys.
_INHERITED = ("PYTHON", "SYSTEMROOT", "HOME", "APPDATA", "USERPROFILE", "LD_LIBRARY_PATH", "DYLD_")
_CANCEL_CHECK_SECONDS = 0.25


def read(name: str, data: bytes, progress: Progress) -> Document:
    """Blocks until the file is read. The child ends as soon as `progress` raises."""
    if len(data) > MAX_FILE_BYTES:
        raise SidekeepError(
            Fault.TOO_LARGE,
            say("{name} is larger than {limit} MB. Split it and try again.", name=name, limit=MAX_FILE_MEGABYTES),
        )
    reports: SimpleQueue[Report | None] = SimpleQueue()
    with _start() as child:
        courier = Thread(target=_exchange, args=(child, name, data, reports), daemon=True)
        courier.start()
        try:
            return _outcome(name, reports, progress)
        finally:
            child.kill()
            courier.join()


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        _CHILD,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # A parser's warnings quote the file, and logs hold no content.
        stderr=subprocess.DEVNULL,
        env={key: value for key, value in os.environ.items() if key.startswith(_INHERITED)}
        | {"OPENBLAS_NUM_THREADS": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _exchange(child: subprocess.Popen[bytes], name: str, data: bytes, reports: SimpleQueue[Report | None]) -> None:
    assert child.stdin and child.stdout
    try:
        with suppress(OSError, msgspec.DecodeError):
            with child.stdin:
                child.stdin.write(msgspec.json.encode((name.encode(errors="replace").decode(), spoken())) + b"\n")
                child.stdin.write(data)
            while report := receive(child.stdout):
                reports.put(report)
    finally:
        reports.put(None)


def _outcome(name: str, reports: SimpleQueue[Report | None], progress: Progress) -> Document:
    deadline = time.monotonic() + MAX_SECONDS
    step = Step(say("Reading the file"), 0, 1)
    while time.monotonic() < deadline:
        progress(step.label, step.done, step.total)
        try:
            report = reports.get(timeout=_CANCEL_CHECK_SECONDS)
        except Empty:
            continue
        match report:
            case Step():
                step = report
            case Finished():
                return report.document
            case Refused():
                raise SidekeepError(report.kind, report.message)
            case None:
                raise SidekeepError(
                    Fault.BAD_INPUT,
                    say(
                        "{name} stopped its reader: it is damaged or needs too much memory. "
                        "Save a new copy, or split it.",
                        name=name,
                    ),
                )
    raise SidekeepError(
        Fault.TOO_LARGE,
        say("{name} took more than {limit} seconds to read. Split it and try again.", name=name, limit=MAX_SECONDS),
    )
