"""The fence around outside text."""

import secrets
from collections.abc import Sequence
from typing import Literal

from native_host.guards.provenance import Source


def new_nonce() -> str:
    return secrets.token_hex(16)


def fence(nonce: str, source: Source | Literal["summary"], body: str, remarks: Sequence[str] = ()) -> str:
    """`body` has been cleaned. The remarks are in our words: nothing that a page wrote stands on either line."""
    opening = " | ".join([f"begin-outside-text:{nonce}", f"source: {source}", *remarks])
    return f"⟦{opening}⟧\n{body}\n⟦end-outside-text:{nonce}⟧"
