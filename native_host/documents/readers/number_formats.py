"""A cell's number as its format shows it: 15% and not 0.15, 02134 and not 2134."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import ROUND_HALF_UP, Context, Decimal

_BUILT_IN = {1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"} | {
    number: "#,##0.00" if number in (7, 8, 39, 40, 43, 44) else "#,##0" for number in (*range(5, 9), *range(37, 45))
}
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(.)', re.DOTALL)
_CONDITION = re.compile(r"\[<=(\d+)\]")
_PLACES = ("0", "#", "?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)

Shown = Callable[[float], str]
Formats = dict[int, dict[int, Shown]]
"""By row and column."""


def styles_of(used: Iterable[int], codes: Mapping[int, str]) -> dict[int, Shown]:
    """Those of a workbook's styles that change how a number shows, given the id of each one's format."""
    shown = (formatter(codes.get(id) or _BUILT_IN.get(id, "")) for id in used)
    return {index: show for index, show in enumerate(shown) if show is not general}


def general(number: float) -> str:
    """Spreadsheets show 15 digits, but a whole number may be a card's or an account's, and stays whole."""
    return str(int(number)) if abs(number) < 1e19 and number == int(number) else f"{number:.15g}"


def formatter(code: str) -> Shown:
    """Dates, fractions and exponents are left to `general`."""
    first, second, *_ = *code.split(";"), ""
    show = _section(first)
    if show and (limit := _CONDITION.search(first)) and (above := _section(second)):
        return lambda number: show(number) if number <= int(limit[1]) else above(number)
    if not show or re.search(r"\[[<>=]", code):
        return general
    # A minus sign says what brackets or a colour would.
    return lambda number: f"-{show(-number)}" if number < 0 else show(number)


def _section(code: str) -> Shown | None:
    tokens = [(each[4] or "", each[1] or each[2] or each[3] or each[4] or "") for each in _TOKEN.finditer(code)]
    marks = "".join(mark for mark, _ in tokens)
    places = [index for index, (mark, _) in enumerate(tokens) if mark in (*_PLACES, ".")]
    if not re.search("[0#]", marks) or re.search(r"(?i)[dmyhse/@]", marks):
        return None
    middle = tokens[places[0] : places[-1] + 1]
    before = "".join(text for _, text in tokens[: places[0]])
    after = "".join(text for mark, text in tokens[places[-1] + 1 :] if mark != ",")
    if any(mark not in (*_PLACES, ".", ",") for mark, _ in middle):
        return lambda number: f"{before}{_laid_out(number, middle)}{after}".strip()
    whole, _, fraction = "".join(mark for mark, _ in middle).partition(".")
    thousands = re.search(r"[0#?](,*)[^0#?]*\Z", marks)
    shift = 2 * marks.count("%") - 3 * len(thousands[1] if thousands else "")
    step, optional = Decimal(1).scaleb(-len(fraction)), len(fraction) - len(fraction.rstrip("#?"))
    shape = f"0{whole.count('0') + len(fraction) + bool(fraction) or 1}{',' if ',' in whole else ''}f"

    def show(number: float) -> str:
        digits = format(_ROUNDING.quantize(Decimal(general(number)).scaleb(shift), step), shape)
        if optional:
            digits = (digits[:-optional] + digits[-optional:].rstrip("0")).removesuffix(".")
        return f"{before}{digits}{after}".strip()

    return show


def _laid_out(number: float, tokens: list[tuple[str, str]]) -> str:
    """Digits fill a pattern such as 000-00-0000 from the right."""
    if number != int(number):
        return general(number)
    digits, pieces = list(str(int(number))), []
    for mark, text in reversed(tokens):
        pieces.append(text if mark not in _PLACES else digits.pop() if digits else "0" * (mark == "0"))
    return "".join(digits + pieces[::-1])
