"""The text is a hidden amount. One that is understood keeps its digits, and a result reads back as its value."""

import re
import unicodedata
from fractions import Fraction

from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.sums.money import Incalculable, read_amount
from native_host.privacy.markers import Markers
from tests.fuzz.inputs import text_of

SEEDS = ["$1,234.50", "-1 234,50 €", "CHF 1'250.–", "(2.5 million USD)", "3 Mio. €", "₹1,23,456", "89€90", "12 TEUR"]
WORDS = [
    *"0125.,'’ \u202f-−()$€£¥kKmMb１٣²İſ",
    *("000", ",000", ".000", "234", ",50", ".-", "USD", "EUR", "Fr.", " euros", "JPY", "kr", " de", " d'"),
    *(" million", " millón", " mil", " mil millones", " Mrd.", " billion", " lakh", " tausend", "T€"),
]


def check(data):
    text = text_of(data)
    calculator = Calculator(Markers({"[AMOUNT_1]": text}))
    tripled = calculator.result("[AMOUNT_1] + [AMOUNT_1] * 2")
    if calculator.failed:
        return
    amount = read_amount(text, lambda _: set())
    written = "".join(str(int(each)) for each in unicodedata.normalize("NFKC", text) if each.isdecimal())
    assert re.sub(r"\D", "", str(amount.value * 10**50)).strip("0") == written.strip("0")
    assert amount.value >= 0 or re.search("[-−–(]", unicodedata.normalize("NFKC", text))
    # Read by itself, a yen amount with three decimals is thousands.
    if amount.currency in ("JPY", "KRW", "CLP") and (amount.style.decimals or amount.value.denominator > 1):
        return
    try:
        again = read_amount(tripled, lambda _: {amount.style.point} - {""})
    except Incalculable:
        return
    assert again.currency == amount.currency and abs(again.value - 3 * amount.value) <= Fraction(1, 200)
