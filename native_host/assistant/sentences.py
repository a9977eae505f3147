"""Widens flags to the sentences that hold them, which is what a person can judge and find again."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from native_host.detect.spans import Flag, Reason
from native_host.guards.cleaning import HIDDEN_CHARACTERS

LISTED = 20
_REACH = 300
"""How far a sentence is followed on either side of a flag."""
_LONGEST = 3 * _REACH
_BREAK = re.compile(
    r"""(?<=[.!?…])(?<!\b\w\.)(?<!\b(?:Mr|Ms|Dr|Sr|St|vs)\.)(?<!\b(?:Mrs|Mme|Sra|bzw)\.)["'”’»)]*+(?P<space>\s++)"""
    # A single line break before a small letter only wraps the line.
    r"|(?<=[。！？])(?P<none>)|(?P<line>\n\s*\n\s*+|\n[ \t]*+(?![a-zß-ÿ]))"
    r"""|(?P<json>(?:\\n)++|"\s?:\s?"|"(?=\s?[}\]]|,\s*"[\w-]+":))"""
)


class Sentence(NamedTuple):
    """It holds no text, so it may be kept."""

    start: int
    end: int
    reasons: tuple[Reason, ...]
    cut_before: bool
    cut_after: bool
    more: int = 0
    """On the last one, how many flagged passages are not listed."""

    def quote(self, text: str) -> str:
        words = HIDDEN_CHARACTERS.sub(_spelt_out, text[self.start : self.end]).split()
        return "…" * self.cut_before + " ".join(words) + "…" * self.cut_after


def sentences_of(text: str, flags: Iterable[Flag]) -> list[Sentence]:
    """The first ones, each with all its reasons, then any with a new reason. Flags come in the order of the text."""
    found: list[Sentence] = []
    given: set[Reason] = set()
    unlisted: list[Flag] = []
    for flag in flags:
        last = found[-1] if found else None
        if last and flag.start < last.end:
            wider = last if flag.end <= last.end else _around(text, flag, last.start)
            reasons = tuple(dict.fromkeys((*last.reasons, flag.reason)))
            found[-1] = last._replace(end=max(last.end, wider.end), reasons=reasons, cut_after=wider.cut_after)
        elif len(found) < LISTED or flag.reason not in given:
            found.append(_around(text, flag))
            while unlisted and unlisted[-1].start >= found[-1].start:
                unlisted.pop()
        elif not unlisted or flag.start >= unlisted[-1].end:
            unlisted.append(flag)
        given.add(flag.reason)
    return [*found[:-1], found[-1]._replace(more=len(unlisted))] if found else []


def _around(text: str, flag: Flag, start: int | None = None) -> Sentence:
    cut_before = False
    if start is None:
        start = max(0, flag.start - _REACH)
        before = [found.end() for found in _BREAK.finditer(text, start, flag.start + 1) if found.end() <= flag.start]
        start, cut_before = (before[-1], False) if before else (start, start > 0)
    limit = min(len(text), flag.end + _REACH, start + _LONGEST)
    last_word = flag.start + len(text[flag.start : min(flag.end, limit)].rstrip())
    after = _BREAK.search(text, last_word, limit)
    end = after.start(after.lastgroup or 0) if after else limit
    return Sentence(start, end, (flag.reason,), cut_before, not after and limit < len(text))


def _spelt_out(run: re.Match[str]) -> str:
    """Tag characters mirror ASCII, so the user can be shown what was hidden from them."""
    if not run["hidden"]:
        return run[0]
    return "".join(chr(ord(each) - 0xE0000) for each in run[0] if 0xE0020 <= ord(each) < 0xE007F)
