"""sidekeep scan: the passages of a text that read like instructions to an AI."""

import json
import re
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Iterator

import msgspec

from native_host.cli.reading import add_input, read_text, visible, write_text
from native_host.detect.flags import find_flags
from native_host.detect.spans import REASON_WORDS, Flag

_LONGEST_QUOTE = 100


def arguments(parser: ArgumentParser) -> None:
    add_input(parser)
    parser.add_argument("--json", action="store_true", help="print {flags}; offsets count input characters")
    parser.epilog = "Exit status: 0 when nothing is flagged, 1 when something is, 2 when the input cannot be read."


def _report(text: str, flags: list[Flag]) -> Iterator[str]:
    line_starts = [0, *(ending.end() for ending in re.finditer(r"\r\n?|\n", text))]
    for flag in flags:
        quote = visible(" ".join(text[flag.start : flag.end][: _LONGEST_QUOTE + 1].split()))
        quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}..."
        yield f'line {bisect_right(line_starts, flag.start)}: {REASON_WORDS[flag.reason]}: "{quote}"\n'


def run(args: Namespace) -> int:
    text = read_text(args.file)
    flags = find_flags(text)
    if args.json:
        write_text(json.dumps({"flags": msgspec.to_builtins(flags)}) + "\n")
    else:
        write_text("".join(_report(text, flags)) or "Nothing flagged.\n")
    return 1 if flags else 0
