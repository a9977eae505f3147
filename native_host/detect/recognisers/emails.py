"""E-mail addresses, also when wrapped, spaced out or written with `[at]` and `dot`."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers import logins
from native_host.detect.spans import Kind, Span

_WRAP = r" ?\r?\n[ >]*"
_NAME = r"\w[\w+-]*"
_LOCAL = rf"{_NAME}([.']+[\w+-]+)*"
_LABEL = rf"[a-z0-9]+((-+|-{_WRAP})[a-z0-9]+)*"
_DOMAIN = rf"({_LABEL}\.)+(xn--[a-z0-9]+|[a-z][a-z]+)"
_COMMON_END = r"(com|org|net|edu|gov|io|eu|fr|de|es|ch|uk|ca|mx|info)\b"
_AT = r" ?[\[({<] ?(at|@|arroba|arobase) ?[\])}>] ?"
_DOT = r"( ?[\[({<] ?(dot|\.|point|punkt|punto) ?[\])}>] ?| (dot|point|punkt|punto) )"
_SPELT_LOCAL = rf"{_NAME}((\.|{_DOT}){_NAME})*"
_ADDRESS = Pattern(
    rf"{_LOCAL}(@|@{_WRAP}){_DOMAIN}"
    # "Follow us @shop.example" is a handle, so a gap before the sign needs a gap after it or a dotted name.
    rf"|({_LOCAL} ?@ |{_NAME}(\.{_NAME})+( |{_WRAP})@)({_LABEL}\.)+{_COMMON_END}"
    rf"|{_LOCAL}@{_LABEL}(\.{_WRAP}|{_WRAP}\.?| ?\. | \.)({_LABEL}\.)*{_COMMON_END}"
    rf"|{_SPELT_LOCAL}{_AT}({_LABEL}(\.|{_DOT}))+[a-z][a-z]+"
    rf"|{_SPELT_LOCAL}(@| (at|arroba|arobase) )({_LABEL}{_DOT})+{_COMMON_END}"
)
_NOT_AN_ADDRESS = re.compile(rb"^git@|\.(?:png|jpe?g|gif|svg|webp|avif|css|js|json|service)$")


def find(view: Folded) -> Iterator[Span]:
    # In scheme://user:password@host, what stands around the sign is no address.
    signs = {password.end for password in logins.in_addresses(view)}
    for start, end in _ADDRESS.spans(view.lower):
        address = view.lower[start:end]
        if not _NOT_AN_ADDRESS.search(address) and view.origin(start + address.find(b"@")) not in signs:
            yield view.span(start, end, Kind.EMAIL)
