"""Limits on what cloud models may spend. All hosts on one vault share them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.core import RequestId


class BudgetLimit(Params):
    period: Literal["run", "day", "month"]
    """A run is one answer, or one task of the agent."""
    unit: Literal["dollars", "tokens"]
    amount: Annotated[float, Meta(gt=0)]


class BudgetSet(Params):
    limits: Annotated[list[BudgetLimit], Meta(max_length=6)]


class BudgetUse(Struct):
    limit: BudgetLimit
    used: float


class Budgets(Struct):
    limits: list[BudgetUse]
    offer: bool
    """There is a paid key, and the user has neither set budgets nor declined them."""


class BudgetNews(Struct):
    request: RequestId
    words: str


class BudgetAnswer(Params):
    choice: Literal["go_on", "cancel"]
    """`go_on` holds for this run."""


METHODS = [
    Method("budget.get", Empty, Budgets, "The limits, and how much of each is used."),
    Method("budget.set", BudgetSet, Budgets, "Replaces the limits. An empty list declines the offer."),
    Method("budget.warn", BudgetNews, None, "A limit is 80% used.", from_host=True),
    Method("budget.ask", BudgetNews, BudgetAnswer, "A limit is reached. No reply is `cancel`.", from_host=True),
]
