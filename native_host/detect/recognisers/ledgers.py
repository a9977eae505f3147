"""Sums written with no currency, as on payslips, invoices and statements: known by the words of money near them."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_WITH_CENTS = Pattern(r"\b(\d{1,3}([,.' ]\d{3})+|\d{1,9})[.,]\d\d\b|\b\d{1,4}([.,]\d)?k\b")
_MONEY_WORDS = Pattern(
    r"\b(pay(s|slip|ments?|able|roll)?|paid|(sub|sous-)?total|due|owe[sd]?|balance|amount|amt|price[sd]?|fees?|costs?"
    r"|rent|tax|vat|refund(ed)?|deposit|charge[sd]?|invoice|receipt|salary|wages?|premium|budget|revenue|debit|credit"
    r"|allowance|zahlbar|discount|gross|expenses|quoted?|arr|mrr|eur|usd|gbp|chf"
    r"|payer|paie|salaire|montant|prix|solde|tva|ttc|ht|facture|devis|loyer|acompte|remise|virement|frais"
    r"|rechnung|miete|mwst|ust|saldo|kontostand|zahlen|gutschrift|lastschrift|uberweisung"
    r"|importe|precio|iva|irpf|factura|nomina|pagar|pago|percibir|cuota|salario|sueldo|recibo|imponible)\b"
    r"|betrag|summe\b|preis\b|brutto|netto|gehalt|lohn|steuer\b|kosten\b|gebuhr|beitrag\b"
)
_SAME_CLAUSE = re.compile(rb"(?:[^\n.;]|\.(?! [A-Z])){0,48}")
_OPENS_A_CELL = re.compile(rb"""(?:  |[\t|;,:>\n]|\.\.)[ "]?[-+(]?\Z""")
_CLOSES_A_CELL = re.compile(rb"""[-+)"]?(?: (?:cr|dr|[shab]))?(?:  | ?[\t|;,<\r\n]| ?\Z)""")
_PART_OF_MORE = re.compile(
    rb"[.,/:]\d|(?<=\.0[1-9]|\.1[0-2])\.|-\w| ?(?:%|x\b|[kmg]i?b\b|[kmc]?[mgl]\b|[mn]?s\b|h\b|[ap]m\b|kwh|uhr|hours"
    rb"|hrs|std|sec|percent|prozent)"
)
_NO_SUM_BEFORE = re.compile(rb"(?:\d[.,:/-]|\b(?:version|v|section|clause|article|python|rate|am|um|vom|le) )\Z")
_PAGE = 700


def find(view: Folded) -> Iterator[Span]:
    word_end = position = -_PAGE
    for start, end in _WITH_CENTS.spans(view.lower):
        if _PART_OF_MORE.match(view.lower, end) or view.before(start, _NO_SUM_BEFORE, 10):
            continue
        # Only the text before a figure is searched, and no part of it twice.
        offset = max(0, position, start - _PAGE)
        for _, last in _MONEY_WORDS.spans(view.lower[offset:start]):
            word_end = offset + last
        position = start
        if start - word_end > _PAGE:
            continue
        is_cell = view.before(start, _OPENS_A_CELL, 4) and _CLOSES_A_CELL.match(view.lower, end)
        if is_cell or _SAME_CLAUSE.fullmatch(view.cased, max(0, word_end), start):
            # One sum vouches for the rest of a long column.
            word_end = end if is_cell else word_end
            yield view.span(start - (view.lower[start - 1 : start] == b"-"), end, Kind.AMOUNT)
