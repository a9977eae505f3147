"""Decodes the escapes of JSON, Python and YAML strings, as a model that reads them would, and maps offsets back."""

import re
from bisect import bisect_right

# Several backslashes are JSON inside JSON. YAML wraps a long string with one at each side of the line break.
_ESCAPE = re.compile(
    r"""\\\\{0,7}+(?:
        u(?P<high>[dD][89abAB][0-9a-fA-F]{2}) \\{1,8} u(?P<low>[dD][c-fC-F][0-9a-fA-F]{2})
      | (?P<point>u(?![dD][89a-fA-F])[0-9a-fA-F]{4} | x[0-9a-fA-F]{2} | U000[0-9a-fA-F]{5}(?<!U0000[dD]...))
      | (?P<letter>[nrt"'/])
      | \r?\n[ ]{1,40}\\?
    )""",
    re.VERBOSE,
)
_SPACES = {"n": "\n", "r": "\r", "t": "\t"}


def _meaning(escape: re.Match[str]) -> str:
    if letter := escape["letter"]:
        return _SPACES.get(letter, letter)
    if escape["point"]:
        return chr(int(escape["point"][1:], 16))
    return bytes.fromhex(escape["high"] + escape["low"]).decode("utf-16-be") if escape["high"] else ""


class Unescaped:
    def __init__(self, source: str) -> None:
        # Where each escape ends in the decoded text, and how much shorter that text is by then.
        self._ends, self._saved = [0], [0]
        self.text = _ESCAPE.sub(self._decode, source)

    def _decode(self, escape: re.Match[str]) -> str:
        meaning = _meaning(escape)
        self._saved.append(self._saved[-1] + len(escape[0]) - len(meaning))
        self._ends.append(escape.end() - self._saved[-1])
        return meaning

    def origin(self, offset: int) -> int:
        return offset + self._saved[bisect_right(self._ends, offset) - 1]
