"""What stands around a street in an address: the building and the flat, then the town, postcode and country."""

import re
from functools import cache
from itertools import groupby

from native_host.detect.folding import Folded
from native_host.detect.recognisers.streets import NAME, PARTICLE, WORD, capitalised


def _in_any_case(choices: str) -> str:
    """Python's `re` passes over a choice at its first letter only if that letter is not under `(?i)`."""
    groups = groupby(sorted(choices.split("|")), lambda choice: choice[0])
    return "|".join(f"[{first}{first.upper()}](?i:{'|'.join(each[1:] for each in rest)})" for first, rest in groups)


_UNITS = capitalised(
    "apt apartment appt appartement apto suite ste unit flat floor fl room building bldg bat batiment etage escalier "
    "nave atico piso planta puerta pta esc portal local oficina depto dpto bajo wohnung whg stock top box bp cs"
    " blk block plot lot sector level studio edif etapa apartamento interior torre parcela"
)
_UNIT = (
    rf"(?:(?i:{_UNITS})\.? ?#?(?:\d{{1,5}}[A-Za-z]?|[A-Z]\d{{0,3}})\b|# ?\d{{1,5}}(?:-\d{{1,5}})?[A-Z]?\b"
    r"|\d\d?(?:st|nd|rd|th|e|er|eme|\.) (?i:floor|etage|stock|og|th|tv|mf|sal)\b(?: links| rechts| gauche| droite)?"
    r"|(?i:bajo|atico|entresuelo)(?: (?i:iz[qd]|dcha|derecha)\w*)?\b|\d\d?F\b|km \d{1,4}\b|Of\. \d+"
    r"|\d\d?\.?[oa\x7f](?![a-z])(?: ?(?:[A-H]\b|\da\b|(?i:iz[qd]|dcha|derecha)\w*))?)"
)
_BUILDING = (
    rf"(?:(?:{WORD} ){{1,2}}(?:House|Building|Tower|Cottage|Estate|Park|Farm|Barn|Court|Centre)"
    rf"|(?:ZAC?|ZI|Les?|Parc|Domaine|Industriegebiet|Gewerbe(?:gebiet|park)|Tour|Immeuble|Residence|Edificio"
    rf"|Urb\.) {PARTICLE}{{0,2}}{NAME})"
)
_STREET_WORD = r"(?:rue|avenue|chemin|boulevard|place|route|allee|impasse|quai|H\.No\.)"
_BEFORE = re.compile(
    rf"\b(?=\w)(?:{_UNIT},?\s)?(?:{_BUILDING},?\s)?"
    rf"(?:(?<![.,:/-])\d{{1,6}}(?:/\d{{1,4}},?\s| ))?(?:{_STREET_WORD} )?\Z".encode()
)
_UNIT_WORD = re.compile(rf"(?i)\b(?:{_UNITS}|villa|no\.) \Z".encode())

# A line of an address may be quoted, indented or set as a paragraph of its own.
BREAK = r"(?:(?:[ ,]{0,3}\r?\n[ ,>*?|]{0,8}+){1,2}| ?, {0,2}| [-.|*] |;| {1,2})"
BRITISH = r"[A-Z][A-HK-Y]?\d[0-9A-Z]? \d[ABD-HJLNP-UW-Z]{2}"
CANADIAN = r"[ABCEGHJ-NPRSTVXY]\d[A-Z] ?\d[A-Z]\d"
STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]"
    "|W[AIVY]"
)
POSTCODE = (
    rf"(?:(?i:{BRITISH})|{CANADIAN}|KY\d-\d{{4}}|[A-Z]\d\d [A-Z\d]{{4}}|(?:[A-Z]{{1,2}}-|C\.?P\.? ?)?"
    r"(?:\d{4,5}-\d{3,4}|\d\d-\d{3}|\d{3}-\d{4}|\d{4} ?[A-Z]{2}(?= [A-Z])|\d{4,6}|\d{3} \d\d|\d\d \d{3}(?= [A-Z])"
    r"|\d{3}(?=[\r\n]|\.?\Z| [A-Z][a-z]+[,.\r\n])))(?![\w/@-]|[.,]\d| \d\d)"
)
COUNTRIES = _in_any_case(
    "usa|u\\.s\\.a|united states(?: of america)?|uk|united kingdom|england|scotland|wales|ireland|canada|australia"
    "|new zealand|india|france|germany|deutschland|allemagne|alemania|austria|osterreich|switzerland|schweiz|suisse"
    "|belgium|belgique|luxembourg|the netherlands|netherlands|spain|espana|espagne|portugal|italy|italia|mexico"
    "|argentina|chile|colombia|peru|uruguay|brazil|poland|sweden|norway|denmark|finland|iceland|greenland|estonia"
    "|latvia|lithuania|hungary|czech republic|czechia|slovakia|slovenia|croatia|romania|bulgaria|greece|cyprus|turkey"
    "|israel|south africa|nigeria|kenya|egypt|tunisia|morocco|japan|china|south korea|singapore|philippines"
)
_COUNTRY = rf"(?:{COUNTRIES})\b(?: \({WORD}\))?"
_NO_PLACES = _in_any_case(
    "tel|phone|fax|e-?mail|mobile?|vat|siret|iban|ust|cif|nif|dear|thanks?|please|the|i|and|or|is|was|for|to"
    "|at|in|it|on|by|from|with|since|until|bis|ab|avant|antes|hasta|seit|depuis|desde|und|et|y|o|ou|oder|now"
    "|invoice|order|date|account|total|customer"
    "|rechnung|facture|factura|january|february|march|april|may|june|july|august|september|october"
)
_NO_PLACE = rf"(?!(?!ON|IN|OR|AT|TO)(?:{_NO_PLACES}|\w{{6,}}+(?<=(?i:ember)))\b)"


class _Forms:
    """The ways an address goes on, given what a word of a town's name looks like."""

    def __init__(self, word: str) -> None:
        word = rf"{_NO_PLACE}(?:St\. )?(?>{word})(?![\w@]| ?:)"
        small = rf"(?:an der|ob der|de la|on|{_NO_PLACE}[a-z]{{1,5}})"
        place = rf"(?>{word}(?: (?:{small} |\d\d?(?:st|nd|rd|th) )?{word}){{0,4}}(?: \({WORD}(?: {WORD})?\))?)"
        region = rf"(?:{place}(?: {_NO_PLACE}[a-z]{{2,3}}\b)?|{_NO_PLACE}[a-z\d]{{1,3}}\b)"
        start = rf"\.?{BREAK}(?:(?:in|a|en) )?"
        self.with_postcode = re.compile(
            rf"(?:\.?, [\w .\x7f-]{{1,32}}(?=, ?\d{{5}} [A-Z]))?{start}"
            rf"(?:{POSTCODE},? {place}(?:(?i:(?<=cedex)) \d\d?\b)?"
            rf"|(?:{place}(?: {_NO_PLACE}[a-z]{{2,3}}\b)?\.?{BREAK}(?:{region}{BREAK}){{0,3}})?"
            rf"{POSTCODE}(?: {place}(?=[,.\r\n]|\Z))?)(?:{BREAK}{_COUNTRY})?".encode()
        )
        self.with_country = re.compile(rf"{start}(?:{word}{BREAK}){{0,5}}?{_COUNTRY}".encode())
        self.town = re.compile(rf"\.?(?:, | in | a | en ){place}(?:, {place})?(?= ?[,.;!?)\r\n]|\Z)".encode())
        self.town_after_flat = re.compile(rf",? {place}(?: [a-z]{{2,3}}(?=[.,\r\n]|\Z))?".encode())


# Compiled when the first street is met: it takes longer than reading a page.
_forms = cache(_Forms)
_LOWER_CASE_WORD = r"[a-z]+(?:['-][a-z]+)*"
_FLAT = re.compile(rf"(?:\.?{BREAK}{_UNIT}){{1,3}}".encode())
_REST_OF_STREET = re.compile(rb" (?:\d{1,4}\b(?=\.?(?:,? ?\r?\n|,| #| (?i:apt|suite)))|[Ss]t\b)")
_REACH = 200
# Any country's address goes on in short parts of names and numbers, as far as a postcode.
_TERM = (
    rf"(?:(?:{PARTICLE}|(?:sur|am|im|upon) ){{0,2}}{_NO_PLACE}(?:[A-Z\d#-][\w'/#\x7f-]*+(?:(?<!\w{{5}})\.)?+)(?![@:]))"
)
_PART = rf"{_TERM}(?: {_TERM}){{0,5}}"
_PARTING = r"(?: ?, ?| ?,?\r?\n[ >]{0,8}+| \| )"
_TO_A_POSTCODE = re.compile(
    rf"(?:\.?(?:{_PARTING}| ){_PART}){{0,1}}?(?:{_PARTING}{_PART}){{0,3}}?(?:{_PARTING}|[ -])(?=\w{{3}}){POSTCODE}"
    rf"(?:,? {_NO_PLACE}{WORD}(?: {PARTICLE}{{0,2}}{_NO_PLACE}{WORD}){{0,3}}(?![\w@:]))?".encode()
)
_SOME_POSTCODE = re.compile(rb"\d{3}|\d[A-Z]")
_REGION = re.compile(
    rf"(?:, {_NO_PLACE}{WORD}(?: {PARTICLE}{{0,2}}{WORD}){{0,8}}){{1,2}}(?=[.\r\n]|\Z| [a-z]{{2}})(?<![A-Z]\w)".encode()
)
_LEADING_PARTS = re.compile(
    rf"(?:\b[a-z]+ |: |\A|\n(?=[^\n\d]*\d))(?=[A-Z\d])((?:{_PART}(?:, |,?\r?\n)){{1,4}}(?:{WORD} ){{0,3}})\Z".encode()
)
_PLACE = rf"{_NO_PLACE}{WORD}(?:[ -](?:{PARTICLE})?{WORD}){{0,3}}"
_TOWN_AFTER = re.compile(rf" {_PLACE}(?:-[a-z]+-{WORD})*(?![\w:])".encode())
LAST_LINE = (
    rf"(?:(?:\d{{5}}|\d{{3}} \d\d|\d\d-\d{{3}}|\d{{4}}-\d{{3}}|\d{{4}} [A-Z]{{2}}) {_PLACE}(?: \d\d?\b)?"
    rf"|{_PLACE} (?:\d{{5,7}}|\d{{3}}[ -]\d{{3,4}}|{BRITISH}))(?![\w/@-]|[.,]\d)"
)
"""A town and its postcode, in either order."""


def has_postcode(view: Folded, end: int) -> bool:
    return _forms(WORD).with_postcode.match(view.cased, end, end + _REACH) is not None


def whole_address(view: Folded, start: int, end: int) -> tuple[int, int]:
    """From the place of a street."""
    forms = _forms(_LOWER_CASE_WORD if view.cased[start : end + 12].islower() else WORD)
    # Both patterns end in a space, which the streets in a table lack.
    if view.cased[start - 1 : start].isspace():
        if before := _BEFORE.search(view.cased, max(0, start - 50), start):
            start = before.start()
        unit = _UNIT_WORD.search(view.cased, max(0, start - 12), start)
        if unit and view.cased[start : start + 1].isdigit():
            start = unit.start()
    if rest := _REST_OF_STREET.match(view.cased, end):
        end = rest.end()
    if flat := _FLAT.match(view.cased, end):
        end = flat.end()
    towns = (forms.town, forms.town_after_flat) if flat else (forms.town,)
    after = forms.with_postcode.match(view.cased, end, end + _REACH)
    if not after and _SOME_POSTCODE.search(view.cased, end, end + 100):
        after = _TO_A_POSTCODE.match(view.cased, end, end + 140)
    if after:
        region = _REGION.match(view.cased, after.end(), after.end() + 80)
        return start, (region or after).end()
    for form in (forms.with_country, *towns):
        if after := form.match(view.cased, end, end + _REACH):
            return start, after.end()
    return start, end


def town_after(view: Folded, postcode_end: int) -> int | None:
    town = _TOWN_AFTER.match(view.cased, postcode_end)
    return town.end() if town else None


def start_of_address(view: Folded, postcode: int) -> int:
    """For an address with no street that is known by its form, such as a named house in a village."""
    parts = _LEADING_PARTS.search(view.cased, max(0, postcode - 100), postcode)
    return parts.start(1) if parts else postcode
