"""Finds addresses in text, and decides which may be links: only those that the user typed or that were read."""

import re
from collections.abc import Container, Iterator

from native_host.guards.addresses import Address, parse_address

LONGEST_ADDRESS = 8000

_ENDS = r"""\s<>"`|“”«»。，、；：！？（）「」【】—"""
_TAIL = rf"(?:[^{_ENDS}()\[\]]++|\([^{_ENDS}()]*+\)|\[(?!\d++\](?!=))[^{_ENDS}\[\]]*+\])*"
_COMMON_ENDINGS = "com|org|net|edu|gov|example"
_ENDINGS = rf"{_COMMON_ENDINGS}|info|biz|app|dev|xyz|top|site|online|shop|link|cloud|test|(?![jtc]s|py|md|rb)[a-z]{{2}}"
_LABEL = r"(?:[\w-]++\.)"
# A name without a scheme counts when it has room for data: a path, a query or a subdomain.
# `Amazon.com`, `Node.js/Deno` and `setup.py` are prose.
_SCHEMELESS = (
    rf"{_LABEL}+(?:(?:{_ENDINGS})(?=(?::\d+)?/\w)|[a-z]++(?=/?\?\w))"
    rf"|{_LABEL}{{2,}}(?:{_COMMON_ENDINGS})(?![\w@-]|\.\w)"
)
_ADDRESS = re.compile(
    rf"(?:(?<![a-z0-9])(?:[a-z0-9]++://|(?:mailto|xmpp):(?=\S)|www\.(?=\S))|://|(?<!/)//(?={_LABEL}\w)"
    rf"|(?<![\w@./-])(?:{_SCHEMELESS}))(?P<tail>{_TAIL})",
    re.IGNORECASE,
)
# Most words cannot hold an address, and this skips them faster than the full pattern does.
_LIKELY_WORD = re.compile(r"(?<!\S)[^\s.:]*+[.:]\S++")
_SENTENCE_MARKS = ".,;:!?'’*_~…"
_SCHEME = re.compile(r"(?:([a-z0-9+-]*):(?=//)|(mailto|xmpp):)?/*", re.IGNORECASE)
_HOST_WITHIN = re.compile(r"(?:^|//|www\.)[^/?#]*", re.IGNORECASE)
_SCHEME_COLON = re.compile(r":(?=//)|(?<=mailto):|(?<=xmpp):|(?<=script):|(?<=^data):|(?<=^file):", re.IGNORECASE)
_EMAIL = re.compile(r"[\w.+-]+@[\w.-]+")


def find_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of all that a reader or another program could take for an address. E-mail addresses are not."""
    for word in _LIKELY_WORD.finditer(text):
        for match in _ADDRESS.finditer(text, *word.span()):
            yield match.start(), match.start("tail") + len(match["tail"].rstrip(_SENTENCE_MARKS))


def addresses_in(text: str) -> set[str]:
    """The web addresses in a text, normalised as `live_address` looks them up."""
    written = set()
    for start, end in find_addresses(text):
        written.add(text[start:end])
        # Inside brackets, a last dot or underscore may well be part of the address.
        if text[end + 1 : end + 2] in (")", ">") and text[end] in _SENTENCE_MARKS:
            written.add(text[start : end + 1])
    return {address.href for spelling in written if (address := next(_readings(spelling), None))}


def live_address(written: str, allowed: Container[str]) -> Address | None:
    """Where a link may lead. Never ask about one that gained a restored value, which the verdict would betray."""
    return next((address for address in _readings(written) if address.href in allowed), None)


def break_up(written: str) -> str:
    """The address in a form that can be read, but that no program turns into a link."""
    prefix = _SCHEME.match(written)
    assert prefix
    scheme, rest = (prefix[1] or "").lower(), written[prefix.end() :]
    if not scheme and _EMAIL.fullmatch(rest):
        return rest
    # Without its scheme, `chrome://settings` would be a mere word.
    keeps_scheme = not rest or (scheme not in ("", "http", "https") and "." not in rest.partition("/")[0])
    broken = _HOST_WITHIN.sub(lambda host: host[0].replace("[.]", ".").replace(".", "[.]"), rest)
    return _SCHEME_COLON.sub("[:]", prefix[0] + broken if keeps_scheme else broken)


def _readings(written: str) -> Iterator[Address]:
    if len(written) > LONGEST_ADDRESS:
        return
    has_scheme = re.match(r"[a-z0-9+-]*:(?!\d)", written, re.IGNORECASE)
    for url in [written] if has_scheme else [f"https://{written}", f"http://{written}"]:
        address = parse_address(url)
        if address and address.is_web:
            yield address
