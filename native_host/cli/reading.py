"""What `redact` and `scan` share: a file or standard input to read, and output that is safe to show."""

import re
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path

from native_host.documents.text import decode
from native_host.errors import Fault, SidekeepError

MAX_MEGABYTES = 32
_MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
_DRIVES_A_TERMINAL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def add_input(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", help=f"a text file of at most {MAX_MEGABYTES} MB (default: standard input)"
    )


def visible(text: str) -> str:
    """Control and invisible characters spelt out as escapes."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def read_text(file: str) -> str:
    name = "Standard input" if file == "-" else visible(file)
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            data = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SidekeepError(Fault.BAD_INPUT, f"Cannot read {name}: {error.strerror}. Check the path.") from error
    if len(data) > _MAX_BYTES:
        raise SidekeepError(Fault.TOO_LARGE, f"{name} is larger than {MAX_MEGABYTES} MB. Split it and try again.")
    return decode(data, name)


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
