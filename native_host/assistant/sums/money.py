"""Reads an amount as people write it in English, French, German and Spanish, and writes a result the same way."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from native_host.language import say, spoken


class Incalculable(Exception):
    """The short reason that is shown beside the expression."""


@dataclass(frozen=True)
class Style:
    before: str = ""
    after: str = ""
    point: str = ""
    """The decimal mark; empty when the amount does not tell."""
    group: str = ""
    decimals: int = 0
    scale: int = 1
    scaled_after: str = ""
    """What follows the number, with the word for its scale."""


@dataclass(frozen=True)
class Amount:
    value: Fraction
    currency: str
    style: Style


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in table.items() for word in words.split(",")}


_CURRENCIES = _by_word({
    "USD": "$,us$,dollar,dollars,dolar,dolares,usdollar,usdollars,bucks", "EUR": "€,euro,euros",
    "GBP": "£,pound,pounds,poundsterling,poundssterling,livressterling,librasesterlinas,quid",
    "CHF": "fr,sfr,franc,francs,francsuisses,francssuisses,franken,schweizerfranken",
    "CAD": "c$,ca$,canadiandollar,canadiandollars", "AUD": "a$,au$,australiandollar,australiandollars",
    "NZD": "nz$", "HKD": "hk$", "MXN": "mx$", "BRL": "r$", "SGD": "s$", "JPY": "¥,yen", "CNY": "rmb,yuan",
    "INR": "₹,rs,rupees", "KRW": "₩", "PLN": "zl,zł", "kr": "kr", "pesos": "pesos",
})  # fmt: skip
_POWERS = _by_word({
    "3": "k,thousand,tausend,tsd,mille,mil", "5": "lakh,lakhs", "7": "crore,crores",
    "6": "m,mm,mn,mio,million,millions,millionen,millon,millones",
    "9": "b,bn,md,mds,mrd,billion,billions,milliard,milliards,milliarde,milliarden,mil millones",
    "12": "trillion,trillions,billionen",
})  # fmt: skip
_SCALE = re.compile(
    rf" ?(?:({'|'.join(sorted(_POWERS, key=len, reverse=True)).replace('llon', 'll[oó]n')})\b\.?(?: de\b| d['’])?"
    r"|[tk](?=eur\b|€))",
    re.IGNORECASE,
)
_PARTS = re.compile(r"(\D{0,12}?)([.,]?\d(?:[\d.,'’ ]{0,40}\d)?)([.,][-–—]{1,2})?(\D{0,40})")
_SIGN_AS_POINT = re.compile(r"(\d)€(\d\d)$")
_SIGNS = re.compile(r"[-−–+()]")
_NUMBER = re.compile(r"([1-9]\d{0,2}(?:(?:,\d\d)+(?=,))?([.,'’ ])\d{3}(?:\2\d{3})*|\d*)(?:(?!\2)([.,])(\d+))?")
_EITHER = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_OTHER = {".": ",", ",": "."}
_WITHOUT_CENTS = {"JPY", "KRW", "CLP"}
_POINT_CURRENCIES = {"USD", "GBP", "INR", "CNY", "AUD", "NZD", "HKD", "SGD", "MXN", "CAD", "JPY"}
_COMMA_CURRENCIES = {"EUR", "BRL", "ARS", "DKK", "SEK", "NOK", "PLN", "CZK", "HUF", "kr"}

Points = Callable[[str], set[str]]
"""The decimal marks that the other amounts in a currency use."""


def read_amount(text: str, points: Points) -> Amount:
    plain = " ".join(
        "".join(each for each in unicodedata.normalize("NFKC", text) if unicodedata.category(each) != "Cf").split()
    )
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), plain)
    if not (parts := _PARTS.fullmatch(_SIGN_AS_POINT.sub(r"\1,\2 €", plain))):
        raise Incalculable(say("{text} is not an amount", text=text))
    before, number, dash, after = parts.groups("")
    if number[0] == "." and before[-1:].isalpha():
        before, number = before + ".", number[1:]
    negative = bool(re.search("[-−–]", before) or re.search("[-−–][) ]*$", after) or ("(" in before and ")" in after))
    before, after = _SIGNS.sub("", before).lstrip(), after.rstrip("-−–) ")
    if after.startswith(".") or (before.endswith(".") and not before[-2:-1].isalpha()):
        # It would stand beside a result's digits as a decimal point.
        raise Incalculable(say("{text} is not an amount", text=text))
    style, word = Style(before, after), ""
    if scaled := _SCALE.match(after):
        word, rest = _unaccented(scaled[1] or "k"), after[scaled.end() :].strip()
        style = Style(before, rest and f" {rest}", scale=10 ** int(_POWERS[word]), scaled_after=after)
    currency = _currency(text, style)
    either = None if dash else _EITHER.fullmatch(number)
    if either and _settle(text, either[1], currency, style, points(currency)) == either[1]:
        whole, group, point, fraction = number[:-4], "", either[1], number[-3:]
    elif digits := _NUMBER.fullmatch(number):
        whole, group, mark, fraction = digits.groups("")
        point = mark or _OTHER.get(group, dash[:1])
    else:
        raise Incalculable(say("{text} is not an amount", text=text))
    # A billion is a thousand times more in French and German, and "$2 mil" is a million in English.
    if (word.startswith("billion") and word != "billionen" and point == ",") or (word == "mil" and before):
        raise Incalculable(say("{text} can be read in two ways", text=text))
    value = Fraction(int(re.sub(r"\D", "", whole) + fraction), 10 ** len(fraction)) * style.scale
    style = replace(style, point=point, group=group, decimals=0 if word else len(fraction))
    return Amount(-value if negative else value, currency, style)


def _unaccented(text: str) -> str:
    """A pattern that ignores case takes the two Turkish letters for an i."""
    return text.translate(str.maketrans("İıÓó", "iioo")).lower()


def _currency(text: str, style: Style) -> str:
    """Of a sign and a code, as in `$5 CAD`, the code counts."""
    currency = ""
    for written in filter(None, (style.before.strip(), style.after.strip())):
        word = re.sub(r"^de |^d['’]|[ .-]", "", _unaccented(written))
        is_code = len(word) == 3 and word.isalpha() and word.isascii() and word not in _POWERS
        is_sign = len(word) == 1 and unicodedata.category(word) == "Sc"
        if word not in _CURRENCIES and not is_code and not is_sign:
            raise Incalculable(say("{text} is not an amount", text=text))
        currency = _CURRENCIES.get(word, word.upper())
    return currency


def _usual_point(currency: str, style: Style) -> str:
    if currency in _COMMA_CURRENCIES:
        return "." if style.before == "€" else ","
    return "." if currency in _POINT_CURRENCIES and style.after.strip() != "$" else ""


def _settle(text: str, mark: str, currency: str, style: Style, seen: set[str]) -> str:
    """The decimal mark of a number such as 1.234. Three decimals are rare in money, so they need evidence."""
    usual = _usual_point(currency, style)
    if seen == {_OTHER[mark]} or (currency in _WITHOUT_CENTS and style.scale == 1):
        return _OTHER[mark]
    if usual == _OTHER[mark] and mark not in seen:
        return usual
    if usual != _OTHER[mark] and (seen == {mark} or (usual and not seen and style.scale > 1)):
        return mark
    raise Incalculable(say("{text} can be read in two ways", text=text))


def common_style(amounts: Iterable[Amount]) -> Style:
    """The first amount's way of writing, with what it leaves open taken from the others."""
    ordered = sorted(amounts, key=lambda amount: not amount.currency)
    if not ordered:
        return Style(point=".")
    styles = [amount.style for amount in ordered]
    first = styles[0]
    point = next((each.point for each in styles if each.point), _usual_point(ordered[0].currency, first) or ".")
    usual = " " if point == "," and spoken() == "fr" else _OTHER[point]
    group = next((each.group for each in styles if each.group not in ("", point)), usual)
    scale = first.scale if all(each.scale == first.scale for each in styles) else 1
    return replace(first, point=point, group=group, decimals=max(each.decimals for each in styles), scale=scale)


def rounded(value: Fraction, decimals: int) -> Fraction:
    """Halves go away from zero, as on an invoice."""
    unit = Fraction(10) ** -decimals
    return (int(abs(value) / unit + Fraction(1, 2)) * unit) * (-1 if value < 0 else 1)


def write_amount(value: Fraction, style: Style) -> str:
    after, least = style.after, style.decimals
    if style.scale > 1 and abs(value) >= style.scale and (value * 100 / style.scale).denominator == 1:
        value, after = value / style.scale, style.scaled_after
    decimals = max(least, 2)
    while value and abs(value) * 10**decimals < 1 and decimals < 12:
        decimals += 2
    value = rounded(value, decimals)
    whole, fraction = divmod(int(abs(value) * 10**decimals), 10**decimals)
    digits = f"{fraction:0{decimals}}".rstrip("0").ljust(least, "0")
    if digits and (style.before or after) and after == style.after and "%" not in after:
        digits = digits.ljust(2, "0")
    number = f"{whole:,}".replace(",", style.group) + (style.point + digits if digits else "")
    return f"{'-' * (value < 0)}{style.before}{number}{after}"
