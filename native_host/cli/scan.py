"""sidekeep scan: the passages of a text that read like instructions to an AI."""

import json
import re
from argparse import ArgumentParser, Namespace
from bisect import bisect_right
from collections.abc import Callable

import msgspec

from native_host.cli.reading import add_document, read_document, visible, write_text
from native_host.detect.flags import find_flags
from native_host.detect.spans import REASON_WORDS, Flag
from native_host.documents.document import Document
from native_host.guards.places import Places

_LONGEST_QUOTE = 100


def arguments(parser: ArgumentParser) -> None:
    add_document(parser)
    parser.add_argument("--json", action="store_true", help="print {flags}; offsets count characters as read")
    parser.epilog = "Exit status: 0 when nothing is flagged, 1 when something is, 2 when the input cannot be read."


def _placer(document: Document) -> Callable[[Flag], str]:
    places = Places(document.text, document.sections)
    line_starts = [0, *(ending.end() for ending in re.finditer(r"\r\n?|\n", document.text))]
    return lambda flag: visible(places.of(flag.start, flag.end)) or f"line {bisect_right(line_starts, flag.start)}"


def _line(place: str, text: str, flag: Flag) -> str:
    quote = visible(" ".join(text[flag.start : flag.end][: _LONGEST_QUOTE + 1].split()))
    quote = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}..."
    return f'{place}: {REASON_WORDS[flag.reason]}: "{quote}"\n'


def run(args: Namespace) -> int:
    document = read_document(args.file)
    place_of = _placer(document)
    found = [(place_of(flag), document.text, flag) for flag in find_flags(document.text)]
    found += [("hidden text", document.unseen, flag) for flag in find_flags(document.unseen)]
    if args.json:
        flags = [msgspec.to_builtins(flag) | {"place": place} for place, _, flag in found]
        write_text(json.dumps({"flags": flags}) + "\n")
    else:
        write_text("".join(_line(*each) for each in found) or "Nothing flagged.\n")
    return 1 if found else 0
