"""What `redact` and `scan` share: a file or standard input to read, and output that is safe to show."""

import re
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path

from native_host.documents.document import Document
from native_host.documents.readers.formats import reader_by_signature, reader_for
from native_host.documents.readers.limits import MAX_FILE_MEGABYTES
from native_host.documents.readers.source import Source
from native_host.documents.reading import read
from native_host.documents.text import decode
from native_host.errors import Fault, SidekeepError

MAX_MEGABYTES = 32
_DRIVES_A_TERMINAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def add_input(parser: ArgumentParser, what: str = f"a text file of at most {MAX_MEGABYTES} MB") -> None:
    parser.add_argument("file", nargs="?", default="-", help=f"{what} (default: standard input)")


def add_document(parser: ArgumentParser) -> None:
    add_input(parser, f"text, CSV, PDF, docx, xlsx, HTML, .eml or a packet capture, up to {MAX_FILE_MEGABYTES} MB")


def visible(text: str) -> str:
    """Control and invisible characters spelt out as escapes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def read_text(file: str) -> str:
    name, data = _load(file, MAX_MEGABYTES)
    return decode(data, name)


def read_document(file: str) -> Document:
    """Text and CSV stay exactly as they are, so that a redacted copy can take the original's place."""
    name, data = _load(file, MAX_FILE_MEGABYTES)
    if not reader_by_signature(data) and (file == "-" or reader_for(name, data) in ("plain", "table")):
        text = decode(data, name)
        Source(name, data, _quietly).check_length(len(text))
        return Document("text", text)
    document = read(name, data, _quietly)
    if document.format == "image":
        raise SidekeepError(Fault.BAD_INPUT, f"{name} is a picture, not text. Run text recognition (OCR) on it first.")
    for note in document.notes:
        print(note, file=sys.stderr)
    return document


def _quietly(label: str, done: int, total: int) -> None:
    """A command shows no progress."""


def _load(file: str, megabytes: int) -> tuple[str, bytes]:
    name, most = "Standard input" if file == "-" else visible(file), megabytes * 1024 * 1024
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(most + 1)
    except OSError as error:
        raise SidekeepError(Fault.BAD_INPUT, f"Cannot read {name}: {error.strerror}. Check the path.") from error
    if len(data) > most:
        raise SidekeepError(Fault.TOO_LARGE, f"{name} is larger than {megabytes} MB. Split it and try again.")
    return name, data


def write_text(text: str) -> None:
    """A file or a pipe gets the text exactly, as UTF-8; a terminal gets no control character."""
    if sys.stdout.isatty():
        text = _DRIVES_A_TERMINAL.sub(lambda control: visible(control[0]), text)
    try:
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:
            output.write(text.encode())
    except BrokenPipeError:
        pass  # The reader, such as head, has all that it wants.
    except OSError as error:
        raise SidekeepError(Fault.STORAGE_FAILED, f"Cannot write the output: {error.strerror}.") from error
