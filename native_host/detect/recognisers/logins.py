"""Passwords known by their place: in a connection string, or after a command's option."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers.passwords import PLACEHOLDER
from native_host.detect.spans import Kind, Span

_USER = Pattern(r"://[^\s/:]*:", needs=(b"@",))
# Up to the last @ before the path; or, if the password holds a slash, the first. A port is no password.
_PASSWORD = re.compile(r"""(?!\d{1,5}(?:[/?\s"',]|%2[Ff]))(?:[^\s/]{1,256}(?=@)|[^\s@]{1,256}?(?=@|%40))""")
_OPTION = Pattern(r""" (-u ?|--user[ =])["']?[^\s:]+:\S+| (-p|-a) ?\S+""")
_COMMANDS = (
    re.compile(rb"""\bcurl(?: [^\n]*?)? (?:-u ?|--user[ =])["']?[^\s:]+:([^\s"']+)["']?\Z"""),
    re.compile(rb"""\b(?:mysql\w*|mariadb)(?: [^\n]*?)? -p["']?([^\s"']+)["']?\Z"""),
    re.compile(rb"""\b(?:sshpass -p|docker login [^\n]*?-p|redis-cli [^\n]*?-a) ?["']?([^\s"']+)["']?\Z"""),
)
_LONGEST_COMMAND, _LONGEST_PASSWORD = 200, 256


def in_addresses(view: Folded) -> Iterator[Span]:
    for _, end in _USER.spans(view.lower):
        if view.lower.find(b"@", end, end + _LONGEST_PASSWORD + 1) < 0:
            continue
        # Read from the source, where an encoded slash or space does not end it.
        if password := _PASSWORD.match(view.source, view.origin(end)):
            yield Span(*password.span(), Kind.SECRET)


def _in_commands(view: Folded) -> Iterator[Span]:
    for _, end in _OPTION.spans(view.lower):
        for command in _COMMANDS:
            if found := command.search(view.lower, max(0, end - _LONGEST_COMMAND), end):
                yield view.span(*found.span(1), Kind.SECRET)


def find(view: Folded) -> Iterator[Span]:
    for span in (*in_addresses(view), *_in_commands(view)):
        if not PLACEHOLDER.fullmatch(view.source, span.start, span.end):
            yield span
