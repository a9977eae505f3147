"""Enters in a receipt what was hidden and what it cost."""

from collections.abc import Iterable

from native_host.privacy.gate import Gate
from native_host.privacy.showing import first_of, tally
from native_host.protocol.turns import Receipt
from native_host.providers.events import Usage
from native_host.providers.model import Model


def note_hidden(receipt: Receipt, gate: Gate) -> None:
    """Continuing an answer words nothing anew, and keeps what its receipt had."""
    if gate.hidden:
        receipt.hidden = [each.hidden() for each in first_of(gate.hidden.values())]
        receipt.hidden_counts = tally(gate.hidden.values())


def note_usage(receipt: Receipt, model: Model, usages: Iterable[Usage]) -> None:
    for usage in usages:
        cost = model.cost(usage)
        receipt.input_tokens = (receipt.input_tokens or 0) + usage.input_tokens
        receipt.output_tokens = (receipt.output_tokens or 0) + usage.output_tokens
        receipt.cost = None if cost is None else (receipt.cost or 0) + cost
