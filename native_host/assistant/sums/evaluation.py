"""The value of a parsed expression."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import reduce

from native_host.assistant.sums.money import Amount, Incalculable, rounded
from native_host.assistant.sums.quantities import COMPARISONS, Quantity, calculate, shared
from native_host.assistant.sums.syntax import NO_RANGE, UNREADABLE, Term
from native_host.language import say

Value = Quantity | str | bool
Entry = tuple[str, Quantity]
"""An argument with its label, which may be empty."""

_OF_ONE_NUMBER = ("abs", "number", "percent", "round")
_MOST_DECIMALS = 12
_SYNONYMS = {
    "avg": "average", "mean": "average", "total": "sum", "sort_desc": "sortdesc", "sort_asc": "sort",
    "sortasc": "sort", "sorted": "sort", "percentage": "percent",
}  # fmt: skip


class Evaluation:
    """`amount` reads a marker or a written amount, and `restore` puts the values back in a text."""

    def __init__(self, amount: Callable[[str], Amount], restore: Callable[[str], str]) -> None:
        self._amount = amount
        self._restore = restore

    def text(self, term: Term) -> str:
        value = self._value(term)
        return ("✓" if value else "✗") if isinstance(value, bool) else str(value)

    def _value(self, term: Term) -> Value:
        match term:
            case Term("text", text) | Term("marker", text) if term.kind == "text" or not text.startswith("[AMOUNT_"):
                return self._restore(text)
            case Term("chain", _, (first, *rest)):
                return self._chain(first, rest)
            case Term("call", "if", (condition, then, otherwise)):
                return self._value(then if self._truth(condition) else otherwise)
            case Term("call", name, (Term("chain", _, (Term("marker"), Term("sign", "-"), Term("marker"))),)) if (
                name not in _OF_ONE_NUMBER
            ):
                # Nobody sums one difference: the dash means "to".
                raise Incalculable(say(NO_RANGE))
            case Term("call", name, arguments):
                return self._call(_SYNONYMS.get(name, name), list(self._entries(arguments)))
            case Term("minus" | "percent" as kind, _, (operand,)):
                number = self._number(operand)
                return replace(number, value=-number.value) if kind == "minus" else _percent(number.value / 100, number)
        return self._number(term)

    def _number(self, term: Term) -> Quantity:
        if term.kind == "number" and term.text.replace(".", "").isdigit():
            return Quantity(Fraction(term.text))
        if term.kind in ("marker", "number"):
            amount = self._amount(term.text)
            return Quantity(amount.value, 1, amount)
        if term.kind == "label" or not isinstance(value := self._value(term), Quantity):
            raise Incalculable(say(UNREADABLE))
        return value

    def _truth(self, term: Term) -> bool:
        if not isinstance(value := self._value(term), bool):
            raise Incalculable(say(UNREADABLE))
        return value

    def _chain(self, first: Term, rest: list[Term]) -> Value:
        signs, terms = [sign.text for sign in rest[::2]], [first, *rest[1::2]]
        if signs[0] in ("and", "or"):
            return (all if signs[0] == "and" else any)(map(self._truth, terms))
        numbers = [self._number(term) for term in terms]
        if signs[0] in COMPARISONS:
            _alike(numbers)
            return all(COMPARISONS[sign](numbers[at].value, numbers[at + 1].value) for at, sign in enumerate(signs))
        result = numbers[0]
        for sign, number in zip(signs, numbers[1:], strict=True):
            result = calculate(result, sign, number)
        return result

    def _entries(self, arguments: tuple[Term, ...]) -> Iterator[Entry]:
        for argument in arguments:
            match argument:
                case Term("label", _, (Term("marker", start), _)) if start.startswith("[AMOUNT_"):
                    # A spreadsheet's way to write a range.
                    raise Incalculable(say(NO_RANGE))
                case Term("label", _, (label, number)):
                    yield label.text if label.kind == "number" else self.text(label), self._number(number)
                case _:
                    yield "", self._number(argument)

    def _call(self, name: str, entries: list[Entry]) -> Value:
        numbers = [number for _, number in entries]
        match name, numbers:
            case "sum", _:
                return _total(numbers)
            case "average", _:
                return calculate(_total(numbers), "/", Quantity(Fraction(len(numbers))))
            case "count", _:
                return Quantity(Fraction(len(numbers)))
            case "min" | "max" | "sort" | "sortdesc", _:
                return _ranked(name, entries)
            case "abs", [number]:
                return replace(number, value=abs(number.value))
            case "number", [number]:
                return replace(number, money=0)
            case "percent", [number] if not number.money:
                return _percent(number.value, number)
            case "percent", [part, whole]:
                return _percent(calculate(part, "/", whole).value, part)
            case "round", [number]:
                return _round(number, 0)
            case "round", [number, Quantity(places)] if places.denominator == 1 and abs(places) <= _MOST_DECIMALS:
                return _round(number, int(places))
        raise Incalculable(say(UNREADABLE))


def _percent(value: Fraction, source: Quantity) -> Quantity:
    return Quantity(value, 0, source.like, percent=True)


def _round(number: Quantity, decimals: int) -> Quantity:
    return replace(number, value=rounded(number.value, decimals + 2 * number.percent), decimals=decimals)


def _total(numbers: list[Quantity]) -> Quantity:
    return reduce(lambda total, number: calculate(total, "+", number), numbers)


def _alike(numbers: list[Quantity]) -> Quantity:
    """Raises unless the numbers can be compared; gives the unit that they share."""
    return reduce(lambda left, right: Quantity(left.value, left.money or right.money, shared(left, right)), numbers)


def _ranked(name: str, entries: list[Entry]) -> Value:
    unit = _alike([number for _, number in entries])
    entries = [
        (label, replace(number, money=unit.money, like=number.like or unit.like))
        for label, number in sorted(entries, key=lambda entry: entry[1].value, reverse=name in ("max", "sortdesc"))
    ]
    if name in ("min", "max"):
        entries = [entry for entry in entries if entry[1].value == entries[0][1].value]
        if not any(label for label, _ in entries):
            return entries[0][1]
    # A comma between amounts could be taken for part of one.
    return "; ".join(f"{label} ({number})" if label else str(number) for label, number in entries)
