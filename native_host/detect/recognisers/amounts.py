"""Sums of money. A span takes in the sign, the currency and any scale word, because the host computes on it."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

NUMBER = r"(\d{1,3}(,\d\d)*(,\d{3})+(\.\d+)?|\d{1,3}(\.\d{3})+(,\d+)?|\d{1,3}([ ']\d{3})+([.,]\d\d?)?\b|\d+([.,]\d+)?)"
_SCALE = (
    r"( ?(thousand|mil millones|milli(on|ard)(s|en?)?|mill(on|ones)|[bt]r?illion(s"
    r"|en)?|tausend|mille|mil|lakhs?|crores?)\b"
    r"| ?(mio|mrd|mds?|tsd|bn|mn|mln)\b|(k|mm?|b)\b)"
)
_CODES = r"usd|eur|gbp|chf|cad|aud|nzd|jpy|cny|rmb|inr|mxn|brl|ars|clp|sek|nok|dkk|pln|czk|huf|zar|sgd|hkd|aed|krw|btc"
_NAMES = (
    r"euros?|((us|u\.s\.|canadian|australian)[ -])?dollars?|dolar(es)?"
    r"|pounds? sterling|livres sterling|libras esterlinas"
    r"|francs?( suisses)?|(schweizer )?franken|pesos|yen|yuan|rupees|bucks|quid"
    r"|cents|centimes|centimos|ht|ttc|f?cfa|zl|kr|[tk]eur"
)
# Every currency sign is $ in the view.
_BEFORE = rf"((\b(us|ca?|au?|nz|hk|mx|r|s))?\$|\b({_CODES}|rs\.?)|\bs?fr\. )"
_AFTER = rf"(\$\d\d\b| ?[km]?\$| ?({_CODES})\b| (de |d')?({_NAMES})\b|euros?\b)"
# A contract repeats its sums in words.
_SMALL_NUMBERS = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen"
    "|(twen|thir|for|fif|six|seven|eigh|nine)ty"
    "|une?|deux|trois|quatre|cinq|sept|huit|neuf|dix|douze|quinze|vingts?|trente|(quar|cinqu|soix)ante"
    "|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|doce|quince|veint[a-z]+|treinta|[a-z]{3,6}enta"
    "|[a-z]{3,7}ient[oa]s"
    "|onze|treize|quatorze|seize|once|trece|catorce|dieci[a-z]+|uno"
)
_LARGE_NUMBERS = "hundred|thousand|[mb]illions?|cents?|mille|cien|ciento|mil|millon(es)?"
_NUMBER_WORD = f"({_SMALL_NUMBERS}|{_LARGE_NUMBERS})"
_AND = r"[\s-]((and|et|y)[\s-])?"
_WHOLE = r"([.,]--?)?"
_AMOUNT = Pattern(
    rf"{_BEFORE} {{0,2}}-?({NUMBER}|\.\d\d){_WHOLE}{_SCALE}?( ({_CODES})\b)?"
    rf"|\b{NUMBER}{_WHOLE}({_SCALE}\.?)?{_AFTER}|\b{NUMBER}{_SCALE} pounds\b"
    rf"|\b({_NUMBER_WORD}{_AND})*({_LARGE_NUMBERS}|[a-z]{{3,7}}ient[oa]s)({_AND}{_NUMBER_WORD})*( and \d\d/100)?"
    rf"\s(de |d')?({_NAMES}|pounds)\b|\b[a-z]*(hundert|tausend|zig|sig)[a-z]* (euro|franken)\b"
    r"|\b[1-9]\d{1,2}(\.?\d{3})*,--?\B"
    rf"|\b({_SMALL_NUMBERS})({_AND}({_SMALL_NUMBERS}))+ ({_NAMES})\b"
)
_SIGN = re.compile(rb"(?<![\w$)+-])[-+]\Z")
# In "2 $15 tickets" the sign belongs to what follows it.
_STOLEN = re.compile(rb"[\d,. ]+ (?=\$\d|[a-z]{3} ?\d+[.,]\d\d)")
_ARGUMENT = re.compile(r"\$ *\d|\d+\$")
_PAYING = re.compile(rb"\b(?:costs?|pa(?:y|id)|price|only|just|for|fee|owes?|is|was|of|at|about|charged?|total)\W+\Z")
_BALANCE_WORDS = (
    r"balance|credit (limit|line|available)|(available|store) credit|salary|wages?|income|owed?|debt"
    r"|solde|salaire|cagnotte|kontostand|guthaben|saldo|gehalt|lohn|salario|sueldo"
)
_IS_BALANCE = re.compile(rf"(?<!new )(?:{_BALANCE_WORDS})\b(?:[^\d\n.]{{0,30}}|\W*)\Z".encode())
_BALANCE_AFTER = re.compile(
    rb" (?:in |of |de )?(?:store credit|(?:gift card |account )?balance|guthaben|saldo|solde)\b"
)
_CUED = Pattern(
    r"\b(salary|salaire|\w*gehalt|salario|sueldo|balance|solde|kontostand|saldo"
    r"|rent|deposit|budget|turnover|revenue|bonus|income|loyer|\w*miete|kaution|umsatz|alquiler|presupuesto"
    r"|allowance|paid|owes|owed|refunded|verse|franchise|\w*einkommen|die rate|"
    r"debt|deuda|schaden\w*|fees?|bills|total (ht|ttc)|amount( due)?|montant|\w*betrag|importe"
    r"|sub-?total|sous-total|(zwischen|gesamt|end|rechnungs)summe)"
    rf"('s| (is|of|was|est|de|est de|es|es de|von|betragt|ist|asciende a|s'eleve a))?( about| around| ca\.)?( ?[:=] +"
    rf"| |=)-?{NUMBER}{_SCALE}?"
)
_BARE = re.compile(rb"-?\d.*")
_LIKE_MONEY = re.compile(
    rb"-?(?:\d+[.,]\d\d|\d{1,3}(?:[,. ']\d{3})+(?:[.,]\d\d)?|(?!19|20[1-3])[1-9]\d{2,3}|\d{5,7}|\d+k)"
)
_UNIT = re.compile(rb"[\w%/]|[.,-]\d| ?(?:%|[kmg]?b\b|bytes|ms\b|points|days|hours|people|users|employees)")


def _priced(view: Folded) -> Iterator[tuple[int, int]]:
    position = 0
    while found := _AMOUNT.first(view.lower, position):
        start, position = found
        if stolen := _STOLEN.match(view.lower, start, position + 16):
            position = min(stolen.end(), position)
            continue
        if view.lower[position : position + 1].isalnum() and view.lower[position - 1 : position] != b"$":
            continue
        # $1 is mostly a script's argument.
        is_short = position - start <= 3 and _ARGUMENT.fullmatch(view.source, view.origin(start), view.origin(position))
        if not is_short or view.before(start, _PAYING, 16):
            yield start - view.before(start, _SIGN, 1), position


def _cued(view: Folded) -> Iterator[tuple[int, int]]:
    for start, end in _CUED.spans(view.lower):
        number = _BARE.search(view.lower, start, end)
        if number and _LIKE_MONEY.fullmatch(number[0]) and not _UNIT.match(view.lower, end):
            yield number.span()


def find(view: Folded) -> Iterator[Span]:
    for start, end in (*_priced(view), *_cued(view)):
        yield view.span(start, end, Kind.AMOUNT)


def find_balances(view: Folded) -> Iterator[Span]:
    """What a shop shows of the user's own money."""
    for start, end in (*_priced(view), *_cued(view)):
        if view.before(start, _IS_BALANCE) or _BALANCE_AFTER.match(view.lower, end):
            yield view.span(start, end, Kind.AMOUNT)
