"""The process that reads one file: a name, a language and the bytes come in, reports go out."""

import os
import sys
import time
from importlib import import_module
from typing import IO

import msgspec

from native_host.documents.document import Document, Progress
from native_host.documents.readers.confinement import confine
from native_host.documents.readers.formats import reader_for
from native_host.documents.readers.limits import MAX_MEMORY_MEGABYTES
from native_host.documents.readers.reports import Finished, Refused, Step, send
from native_host.documents.readers.source import Source
from native_host.errors import SidekeepError
from native_host.language import later, speak

_SECONDS_BETWEEN_STEPS = 0.1


def parse(source: Source) -> Document:
    if not source.data:
        raise source.refusal(later("{name} is empty. If it is still being downloaded or saved, wait and try again."))
    # A file pays for the import of its own parser only.
    reader = import_module(f"{__package__}.{reader_for(source.name, source.data)}")
    try:
        document: Document = reader.read(source)
    except SidekeepError:
        raise
    except MemoryError as error:
        raise source.too_large(
            later("{name} needs more than {limit} GB of memory to read. Split it and try again."),
            MAX_MEMORY_MEGABYTES // 1024,
        ) from error
    except Exception as error:
        # Parsers have no common exception, and their messages quote the file.
        raise source.damaged() from error
    source.check_length(len(document.text) + len(document.unseen))
    if not (document.image or document.text.strip() or document.unseen.strip()):
        raise source.refusal(later("{name} holds no text. If its words are in pictures, attach those as images."))
    return document


def _reporter(stream: IO[bytes]) -> Progress:
    due = 0.0

    def progress(label: str, done: int, total: int) -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _SECONDS_BETWEEN_STEPS
            send(stream, Step(label, done, total))

    return progress


def main() -> None:
    # Whatever a parser prints must not pass for a report.
    with os.fdopen(os.dup(1), "wb") as reports:
        os.dup2(2, 1)
        confine()
        name, language = msgspec.json.decode(sys.stdin.buffer.readline(), type=tuple[str, str])
        speak(language)
        try:
            send(reports, Finished(parse(Source(name, sys.stdin.buffer.read(), _reporter(reports)))))
        except SidekeepError as error:
            send(reports, Refused(error.kind, error.message))


if __name__ == "__main__":
    main()
