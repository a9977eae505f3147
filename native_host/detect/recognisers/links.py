"""The secret in an address that lets its holder in: a reset or invitation link, a signed download, a webhook."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_LINK = Pattern(r"""(https?://|www\.|\bhooks\.[a-z]+\.|\bdiscord(app)?\.com/)[^\s"'<>()\[\]]+""")
_OPENS_A_DOOR = re.compile(
    rb"(?<![a-z])(?:reset\w*|passwor[dt]\w*|verif\w+|tokens?|o?auth|log-?in"
    rb"|sign[-_]?(?:in|up)|invit\w+|magic|confirm\w*"
    rb"|(?:web)?hooks?|\w*webhook\w*|activat\w+|secrets?|recover\w*|unsubscribe|callback|reinitialis\w+|restablecer"
    rb"|zuruecksetzen|bestaetig\w+)(?![a-z])|[?&](?:x-amz-|x-goog-)?(?=signature=)|zoom\.us"
)
_PIECE = re.compile(rb"(?<=[/=#])[\w.~+:-]{9,}+(?:=++(?![\w]))?(?!=)")
_READABLE = re.compile(rb"(?:(?:[A-Za-z][a-z]*+(?:[A-Z][a-z]{2,}+)*+\d{0,3}+|[A-Z]++|v?\d{1,8}+)(?:[-_.+:~]++|\Z))++")
_OPEN_PARAMETER = re.compile(rb"(?:utm_\w+|client_id|redirect\w*|/commits?|/blob|/tree)[=/]\Z")


def find(view: Folded) -> Iterator[Span]:
    for start, end in _LINK.spans(view.lower):
        door = _OPENS_A_DOOR.search(view.lower, start, end)
        path = view.lower.find(b"/", start + len(b"https://"), end)
        if not door or path < 0:
            continue
        for piece in _PIECE.finditer(view.cased, max(path, door.end()), end):
            token = piece[0].rstrip(b".:")
            if not _READABLE.fullmatch(token) and not view.before(piece.start(), _OPEN_PARAMETER, 20):
                yield view.span(piece.start(), piece.start() + len(token), Kind.SECRET)
