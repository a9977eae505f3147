"""Exact arithmetic on numbers that know their currency."""

import operator
from dataclasses import dataclass, replace
from fractions import Fraction

from native_host.assistant.sums.money import Amount, Incalculable, Style, common_style, write_amount
from native_host.language import say

_MOST_BITS = 512
COMPARISONS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "!=": operator.ne,
}  # fmt: skip


@dataclass(frozen=True)
class Quantity:
    value: Fraction
    money: int = 0
    """The power of the currency: 1 for an amount, 0 for a plain number or a ratio of amounts."""
    like: Amount | None = None
    """Gives the currency and the way of writing."""
    percent: bool = False
    decimals: int | None = None
    """Set by rounding."""

    def __post_init__(self) -> None:
        if max(self.value.numerator.bit_length(), self.value.denominator.bit_length()) > _MOST_BITS:
            raise Incalculable(say("a number is too large"))

    def __str__(self) -> str:
        if self.money not in (0, 1) and self.like and self.like.currency:
            raise Incalculable(say("the result is neither an amount nor a number"))
        style = common_style([self.like] if self.like else [])
        if self.money != 1:
            sign = (" %" if style.point == "," else "%") * self.percent
            style = Style(after=sign, point=style.point, group=style.group if self.like else "")
        if self.decimals is not None:
            style = replace(style, decimals=max(0, self.decimals))
        elif not self.like and not self.percent:
            # Numbers that the model wrote out are no money, so a short exact result is not cut to cents.
            style = replace(style, decimals=next((n for n in range(7) if 10**n % self.value.denominator == 0), 0))
        return write_amount(self.value * (100 if self.percent else 1), style)


def shared(left: Quantity, right: Quantity) -> Amount | None:
    """What a result of the two is written like. Raises if they are in different currencies."""
    if not left.like or not right.like:
        return left.like or right.like
    currencies = {each.like.currency for each in (left, right) if each.like and each.money} - {""}
    if len(currencies) > 1:
        raise Incalculable(say("the currencies differ"))
    amounts = [each.like for each in (left, right) if each.like and each.money] or [left.like]
    if all(each.style == amounts[0].style for each in amounts):
        return amounts[0]
    return Amount(Fraction(), next(iter(currencies), ""), _merged(amounts))


def _merged(amounts: list[Amount]) -> Style:
    """Leaves open the marks that no amount has shown yet, for a later operand to settle."""
    style = common_style(amounts)
    point = style.point if any(each.style.point for each in amounts) else ""
    return replace(style, point=point, group=style.group if any(each.style.group for each in amounts) else "")


def calculate(left: Quantity, sign: str, right: Quantity) -> Quantity:
    like = shared(left, right)
    if sign == "*":
        as_percent = right.percent and right.value == 1 and not left.money
        return Quantity(left.value * right.value, left.money + right.money, like, as_percent)
    if sign == "/":
        if not right.value:
            raise Incalculable(say("division by zero"))
        return Quantity(left.value / right.value, left.money - right.money, like)
    # "A price + 19%" adds a share of the price and "1 + 19%" is a factor, but "80 + 19%" may be either.
    if right.percent and not left.percent and not left.like and left.value > 2:
        raise Incalculable(say("adding a percentage to a plain number can be read in two ways"))
    step = left.value * right.value if right.percent and left.money else right.value
    value = left.value + step if sign == "+" else left.value - step
    return Quantity(value, left.money or right.money, like, left.percent and right.percent)
