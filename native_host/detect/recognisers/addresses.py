"""Postal addresses: a street by its country's form, by a cue or by the postcode after it, then all that follows it."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers import streets
from native_host.detect.recognisers.streets import HOUSE, NAME, PARTICLE, WORD, capitalised
from native_host.detect.spans import Kind, Span

_STREET = Pattern(streets.SURE)
_LOWER_CASE_STREET = Pattern(streets.IN_LOWER_CASE)
_NO_STREET = re.compile(streets.NO_STREET.encode())
_YEAR = re.compile(rb"(?:19|20)\d\d ")
_BEFORE_A_YEAR = re.compile(rb"(?:\b(?:the|in|since|a|his|her|its|their|[a-z]+(?:ary|ber)|\d\d?,)|'s) \Z")
_JOINING = r"(?:and|und|et|y|or|oder|in|at|to|for|by|of|on|from|von|mit|par|por|with) "
_ANY_STREET = rf"(?:\d{{1,6}}[A-Za-z]?,? (?:(?!{_JOINING})[a-z]{{2,9}}\.? {PARTICLE}{{0,2}})?{NAME}(?: {HOUSE}\b)?|(?:(?:An|Auf|In|Bei|Unter|Vor|Hinter) de[mnr] )?{NAME}\.?,? (?:nave )?{HOUSE}\b)"
_CUE = Pattern(
    r"(\b(address|adresse|anschrift|direccion|domicilio)( (is|est|ist|lautet|es|to))?:?"
    r"|\b(li(ves?|ving)|resid(es?|ing)|located|situated|offices?|premises) (at|on)|\b(ship(ped)?|deliver(ed)?|moved?) to:?"
    r"|\b(habite|demeurant|domiciliee?|sise?)( au| a)?|\b(wohne|wohnt|wohnhaft)( in der| in| am)?|\b(vivo|vive|domicilio) en)\s+"
)
_CUED_STREET = re.compile(f"{_ANY_STREET}|{streets.WITHOUT_A_NUMBER}".encode())
_STREET_BEFORE = re.compile(rf"(?<![\w.:/-]){_ANY_STREET}\.?(?:,? ?\r?\n ?|,? | - )\Z".encode())
_DATE_OR_HEADING = re.compile(
    rb"(?i)\b(?:jan(?:uary?|vier)?|feb(?:ruary?)?|mar(?:ch|z|s)?|apr(?:il)?|ma[iy]|ju[nl][eiy]?|aug(?:ust)?|sept?(?:ember)?"
    rb"|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?|page|seite|line|table|figure|section|chapter|version|rfc|iso|pep)\b"
)

_UNITS = capitalised(
    "apt apartment appt appartement apto suite ste unit flat floor fl room building bldg bat batiment etage escalier "
    "nave atico piso planta puerta pta esc portal local oficina depto dpto bajo wohnung whg stock top box bp cs"
)
_UNIT = (
    rf"(?:(?i:{_UNITS})\.? ?#?(?:\d{{1,5}}[A-Za-z]?|[A-Z]\d{{0,3}})\b|# ?\d{{1,5}}[A-Z]?\b"
    r"|\d\d?(?:st|nd|rd|th|e|er|eme|\.) (?i:floor|etage|stock|og)\b(?: links| rechts| gauche| droite)?"
    r"|\d\d?\.?[oa\x7f](?![a-z])(?: ?(?:[A-H]\b|\da\b|(?i:iz[qd]|dcha|derecha)\w*))?)"
)
_UNIT_BEFORE = re.compile(rf"\b(?=\w)(?:{_UNIT},?\s)?(?:{streets.BUILDING},?\s)?(?:\d{{1,5}} )?\Z".encode())
_BREAK = r"(?: ?,? ?\r?\n[ ,>]{0,8}| ?, {0,2}| [-.|] | {1,2})"
_UNITS_AFTER = re.compile(rf"(?:\.?{_BREAK}{_UNIT}){{1,3}}".encode())
_BRITISH = r"[A-Z][A-HK-Y]?\d[0-9A-Z]? \d[ABD-HJLNP-UW-Z]{2}"
_CANADIAN = r"[ABCEGHJ-NPRSTVXY]\d[A-Z] \d[A-Z]\d"
_POSTCODE = (
    rf"(?:{_BRITISH}|{_CANADIAN}|[A-Z]\d\d [A-Z\d]{{4}}|(?:[A-Z]{{1,2}}-|C\.?P\.? ?)?"
    r"(?:\d{4,5}-\d{3,4}|\d\d-\d{3}|\d{3}-\d{4}|\d{4} ?[A-Z]{2}(?= [A-Z])|\d{4,6}|\d{3} \d\d(?! \d)|\d\d \d{3}(?= [A-Z])))"
    r"(?![\w/@-]|[.,]\d| \d\d)"
)
_NOT_A_LABEL = r"(?!(?i:tel|phone|fax|e-?mail|mobile?|vat|siret|iban|ust|cif|nif|dear|thanks?|please|the|i|and)\b)"
_PLACE_WORD = rf"{_NOT_A_LABEL}(?:St\. )?(?>{WORD})(?![\w@]| ?:)"
_PLACE = (
    rf"{_PLACE_WORD}(?: (?:(?:am|an der|im|ob der|de la|del?|sur|upon|on|of|la|los) )?{_PLACE_WORD}){{0,3}}"
    rf"(?: \({WORD}(?: {WORD})?\))?"
)
_TO_TOWN = rf"\.?(?:{_BREAK}(?:(?:in|a|en) )?)"
_TOWN_AND_POSTCODE = re.compile(
    rf"(?:\.?, [\w .\x7f-]{{1,32}}(?=, ?\d{{5}} [A-Z]))?{_TO_TOWN}(?:{_POSTCODE},? {_PLACE}(?: Cedex| CEDEX)?(?:(?i:(?<=cedex)) \d\d?\b)?"
    rf"|(?:(?>{_PLACE})\.?{_BREAK}){{0,4}}{_POSTCODE}(?: {_PLACE}(?=[,.\r\n]|\Z))?)".encode()
)
_LOWER_CASE_TOWN = re.compile(
    rb",? (?:\d{5} [a-z-]{3,}|(?:[a-z]+,? ){1,3}(?:[a-z]{2} \d{5}|[a-z]{1,2}\d\d? \d[a-z]{2}))\b"
)
_TOWN_ALONE = re.compile(rf"\.?(?:, | in | a | en ){_PLACE}(?:, {_PLACE})?(?= ?[,.;!?)\r\n]|\Z)".encode())
_COUNTRY = re.compile(rf"{_BREAK}(?i:{streets.COUNTRIES})\b".encode())
_STATES = "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|P[AR]|RI|S[CD]|T[NX]|UT|V[AT]|W[AIVY]"
_SURE_POSTCODE = Pattern(
    rf"\b({_BRITISH}|{_CANADIAN}|({WORD} ){{0,2}}{WORD}, ({_STATES}) \d{{5}}(-\d{{4}})?|[ADF]PO A[AEP] \d{{5}})\b"
)
_AFTER_ANY_STREET = Pattern(
    rf"(,|\n) ?([A-Z]{{1,2}}-)?\d{{4,5}}( [A-Z]{{2}})? [A-Z][a-z]|(,|\n| ) ?(Apt\.?|Suite|Apartment) \d"
    rf"|(,|\n) ?({WORD} ){{0,2}}{WORD},? (({_STATES}|NSW|VIC|QLD) \d{{4,5}}|{_BRITISH}|[A-Z]{{2}} {_CANADIAN})\b"
)
_CUED_POSTCODE = Pattern(
    r"\b(zip|zip ?code|post(al)? ?code|code postal|codigo postal|plz|postleitzahl)( is| est| ist| es)?:? "
)
_POSTCODE_ALONE = re.compile(_POSTCODE.encode())


def _extended(view: Folded, start: int, end: int) -> tuple[int, int]:
    """With the flat before the street, and the flat, town, postcode and country after it."""
    if unit := _UNIT_BEFORE.search(view.cased, max(0, start - 50), start):
        start = unit.start()
    if units := _UNITS_AFTER.match(view.cased, end):
        end = units.end()
    in_lower_case = [_LOWER_CASE_TOWN] if view.cased[start:end].islower() else []
    for form in (*in_lower_case, _TOWN_AND_POSTCODE, _TOWN_ALONE):
        if town := form.match(view.cased, end, end + 200):
            end = town.end()
            break
    country = _COUNTRY.match(view.cased, end)
    return start, country.end() if country else end


def _streets(view: Folded) -> Iterator[tuple[int, int]]:
    for pattern in (_STREET, _LOWER_CASE_STREET):
        for start, end in pattern.spans(view.cased):
            is_doubtful = _NO_STREET.search(view.cased[start:end]) or (
                _YEAR.match(view.lower, start) and view.before(start, _BEFORE_A_YEAR, 12)
            )
            if not is_doubtful or (pattern is _STREET and _TOWN_AND_POSTCODE.match(view.cased, end, end + 200)):
                yield start, end
    cued = (_CUED_STREET.match(view.cased, end, end + 100) for _, end in _CUE.spans(view.lower))
    placed = (
        _STREET_BEFORE.search(view.cased, max(0, start - 60), start + 1 + view.cased.startswith(b" ", start + 1))
        for start, _ in _AFTER_ANY_STREET.spans(view.cased)
    )
    for street in (*cued, *placed):
        if street and not _DATE_OR_HEADING.search(street[0]):
            yield street.start(), street.start() + len(street[0].rstrip(b" ,.-\r\n"))


def find(view: Folded) -> Iterator[Span]:
    for start, end in set(_streets(view)):
        yield view.span(*_extended(view, start, end), Kind.ADDRESS)
    for start, end in _SURE_POSTCODE.spans(view.cased):
        yield view.span(start, end, Kind.ADDRESS)
    for _, end in _CUED_POSTCODE.spans(view.lower):
        if postcode := _POSTCODE_ALONE.match(view.cased, end):
            yield view.span(*postcode.span(), Kind.ADDRESS)
