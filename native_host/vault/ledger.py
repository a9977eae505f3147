"""The ledger: one row for each outbound call, and never its content."""

from typing import Literal

from msgspec import Struct

Purpose = Literal[
    "chat", "agent", "rewrite", "recipe", "check", "title", "summary", "suggestion", "needs_web",
    "decision", "search", "fetch", "setup",
]  # fmt: skip
"""`setup` is a question about a server itself, such as which models it has."""


class LedgerRow(Struct):
    at: float
    """Seconds since 1970."""
    purpose: Purpose
    model: str
    """Or the search engine. Empty for a fetch, whose address is content."""
    input_tokens: int | None
    output_tokens: int | None
    cost: float | None
    """US dollars; null where the price is unknown."""
    seconds: float
    outcome: Literal["ok", "failed", "stopped"]
