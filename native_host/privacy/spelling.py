"""Tells when two spellings are one value."""

import html
import re
import unicodedata
from hashlib import blake2b
from urllib.parse import unquote

from native_host.detect.spans import Kind

NUMBERS = frozenset((Kind.PHONE, Kind.IBAN, Kind.CARD, Kind.ID, Kind.TAXID))
SEPARATORS = b" .-()/+\\"
_UNSEEN = re.compile(r"[\xad\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
# Revealing a name must not reveal a credential or an own term that is spelled like it.
_APART = {Kind.SECRET: "\0secret ", Kind.TERM: "\0term "}


def plain(value: str) -> str:
    """Without case, accents, escapes, invisible characters and odd spacing."""
    if "%" in value or "&" in value:
        value = html.unescape(unquote(value))
    if not value.isascii():
        value = _DASH.sub("-", _UNSEEN.sub("", unicodedata.normalize("NFKD", value))).replace("’", "'")
    return " ".join(value.casefold().split())


def identity(kind: Kind, value: str) -> str:
    """Equal for the spellings of one value. Only where separators merely group digits are they left out."""
    if kind in NUMBERS:
        return plain(value).encode().translate(None, SEPARATORS).decode()
    return _APART[kind] + plain(value) if kind in _APART else plain(value)


def handle_of(identity: str) -> str:
    """The same in every draft and host, so that a value can be picked before its conversation exists."""
    return blake2b(identity.encode(), digest_size=12).hexdigest()
