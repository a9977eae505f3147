"""Postal addresses: a street by its country's form, by a cue, or by the flat or postcode after it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from native_host.detect.echoes import Echoes
from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers import streets, towns
from native_host.detect.recognisers.identifiers import ANSWER
from native_host.detect.recognisers.localities import (
    BREAK,
    BRITISH,
    CANADIAN,
    LAST_LINE,
    STATES,
    has_postcode,
    start_of_address,
    whole_address,
)
from native_host.detect.recognisers.streets import HOUSE, NAME, PARTICLE, WORD
from native_host.detect.spans import Kind, Span

_STREET = Pattern(streets.SURE)
_LOWER_CASE_STREET = Pattern(streets.IN_LOWER_CASE)
_NO_STREET = re.compile(streets.NO_STREET.encode())
_REMEMBERED = 64
_YEAR = re.compile(rb"(?:19|20)\d\d ")
_BEFORE_A_YEAR = re.compile(rb"(?:\b(?:the|in|since|a|his|her|its|their|[a-z]+(?:ary|ber)|\d\d?,)|'s) \Z")

# Many languages write the word for street, and some of the name, in small letters.
_SMALL = r"(?!(?:and|und|et|or|oder|in|at|to|for|by|of|on|from|mit|par|por|with|is|was|ist|est|the)\b)[a-z]{1,14}\.?"
_LOOSE_NAME = rf"(?>{NAME})(?: {_SMALL}(?: (?>{NAME}))?){{0,2}}\.?"
_ANY_STREET = (
    rf"(?:\d{{1,6}}[A-Za-z]?,? (?:{_SMALL} {PARTICLE}{{0,2}})?(?:{_LOOSE_NAME} {HOUSE}\b|{NAME})"
    rf"|(?!Anschrift|Adresse)(?:(?:An|Auf|In|Bei|Unter|Vor|Hinter) de[mnr] )?{NAME}(?:,? {_SMALL})?\.?,? {HOUSE}\b)"
)
_IN_SMALL_LETTERS = rf"\d{{1,6}} (?:{_SMALL} ){{1,4}}{HOUSE}\b(?=,|\r?\n| apt| suite)"
_CUE = Pattern(
    r"(\b(address(es)?|adresse|anschrift|direccion|domicilio)( (is|est|ist|lautet|es|to|with))?:?"
    r"|\b(li(ves?|ving)|resid(es?|ing)|located|situated|offices?( is)?|premises|meet (me|you|us)) (at|on)"
    r"|\b(station|stop|shop|store|restaurant|house|flat|apartment|building|hotel) is (at|on)"
    r"|\b(ship(ped)?|deliver(ed)?|moved?|sent|mail(ed)?|return(ed)?) to:?"
    r"|\b(habite|demeurant|domiciliee?|sise?)( au| a)?"
    r"|\b(wohne|wohnt|wohnhaft)( in der| in| am)?|\b(vivo|vive|domicilio|sit[oa]) en)\s+"
)
_CUED_STREET = re.compile(f"{_ANY_STREET}|{_IN_SMALL_LETTERS}|{streets.WITHOUT_A_NUMBER}".encode())
_STREET_BEFORE = re.compile(
    rf"(?<![\w.:/-])(?:{_ANY_STREET}|{_IN_SMALL_LETTERS}|{streets.WITHOUT_A_NUMBER})\.?(?={BREAK}\Z)".encode()
)
_DATE_OR_HEADING = re.compile(streets.NO_STREET_NAME.encode())
_TOWN = rf"({WORD} ){{0,2}}{WORD}"
_SURE_POSTCODE = Pattern(
    rf"\b({BRITISH}|{CANADIAN}|{_TOWN}, ({STATES}) \d{{5}}(-\d{{4}})?"
    r"|[ACDEFHKNPRTVWXY]\d\d [ACDEFHKNPRTVWXY]\d[ACDEFHKNPRTVWXY\d]{2}"
    rf"|{_TOWN},? (NSW|VIC|QLD|TAS|ACT|WA|SA|NT),? \d{{4}}"
    r"|[a-z][a-hk-y]\d\d? \d[abd-hjlnp-uw-z]{2}|(?i:(us(s|ns|nv|cgc) [a-z'-]+,?\s+)?[adf]po,? a[aep] \d{5}))\b"
)
_AFTER_ANY_STREET = Pattern(
    r"([,;\n]| [|*.-] )[ >]*([A-Z]{1,2}-)?\d{4,5}( [A-Z]{2})?[ ;][A-Z]([a-z]|[A-Z]{3})"
    r"|[,\n ][ >*?|]*(?i:apt\.?|suite|apartment) \d"
    rf"|[,\n][ >]*{_TOWN}\s?,? (({STATES}|NSW|VIC|QLD) \d{{4,5}}|{BRITISH}|[A-Z]{{2}} {CANADIAN})\b"
)
_FLAT = re.compile(rb"(?i:apt\.?|suite|apartment) \d+")
_REACH = 800
_CELL = re.compile(rb"[^;]+")
_LEADING_BREAK = re.compile(rb"\W+")
# A building's number, then a street with a number of its own.
_TWO_NUMBERS = Pattern(
    rf"\b\d{{2,6}} ([A-Z][a-z]+( {PARTICLE}?[A-Za-z]{{4,}}){{0,4}} \d{{1,4}}|\d{{1,4}} [A-Z][a-z]+ [A-Z][a-z]+)\b"
)
_AT = re.compile(rb"\b(?:at|to) \Z")
_TOWN_NEXT = re.compile(rb", [A-Z][a-z]+(?:[ ,.]|\Z)")
_ON_A_STREET = Pattern(
    rf"\b(on|at) ({WORD} ){{1,3}}(Street|Avenue|Road|\d{{1,4}}\.? St)\b"
    rf"|\bin ({WORD} ){{1,3}}(\d{{5}}|\d{{4}}-\d{{3}}|[3-9]\d{{3}}|\d{{3}} \d\d)\b"
)
_FIGURE_OF_SPEECH = re.compile(
    rb"(?:Wall|Main|Downing|Sesame|Fleet|The) (?:Street|Road)|\b(?:Room|Form|ISO|IEC|DIN|EN|RFC|Issue|Bug) "
)
_CORNER = Pattern(r"\b(the )?(corner|intersection) of ", needs=(b"corner of", b"intersection of"))
_CROSSING = re.compile(
    rf"(?:\d+ )?(?:{_SMALL} )?{_LOOSE_NAME}(?: {HOUSE}\.?)?(?: St\.)? (?:and|&) (?:\d+ )?{NAME}".encode()
)
# Whatever a country calls its streets, an address is a few short parts of names and numbers, and then a last line.
_TOKEN = rf"(?:{PARTICLE}{{0,2}}(?:[A-Z\d#][\w'/#:-]*+|[A-Za-z]{{1,4}}\.(?=[ ,]))\.?+)"
_PARTS = re.compile(rf"(?:{_TOKEN}(?: {_TOKEN}){{0,6}}+(?:,? ?\r?\n[ >]*+|, )){{1,4}}?{LAST_LINE}".encode())
_BEFORE_PARTS = re.compile(rb"\b(?:at|to|au|en|an|nach|in|is|a) (?=[A-Z\d])|[a-z] ?:\s{1,3}(?=[A-Z\d])")
# "Passed 120, Skipped 10423", or names with no house number before "Bug 182344".
_TALLY = re.compile(rb"(?:(?:[A-Za-z]+:? ){1,2}\d+[,\s]+)+[A-Za-z ]+\d+|\D+\d+")
_NEAR_A_LAST_LINE = Pattern(
    r"[,\n][ >]*(\d{5}|\d{3} \d\d|\d\d-\d{3}|\d{4}-\d{3}|\d{4} [A-Z]{2}) [A-Z][a-z]"
    rf"|[,\n][ >]*([A-Z][a-z]+ ){{1,3}}(\d{{5,7}}|\d{{3}}[ -]\d{{3,4}}|{BRITISH})\b"
)
_CUED_POSTCODE = Pattern(
    r"\b(zip( ?code)?|post(al)? ?code|code postal|codigo postal|c\.p\.|plz|postleitzahl)"
    rf"(( is| est| ist| es)?:? | ?#|\?{ANSWER})"
)
_ANY_POSTCODE = re.compile(
    rf"(?:(?i:{BRITISH}|{CANADIAN})|\d{{2,6}}[ -]\d{{2,4}}|\d{{3,6}}(?: ?[A-Z]{{2}})?)\b".encode()
)


def _by_form(view: Folded) -> Iterator[tuple[int, int]]:
    is_no_street = lru_cache(_REMEMBERED)(_NO_STREET.search)
    for pattern in (_STREET, _LOWER_CASE_STREET):
        for start, end in pattern.spans(view.cased):
            is_doubtful = is_no_street(view.cased[start:end]) or (
                _YEAR.match(view.lower, start) and view.before(start, _BEFORE_A_YEAR, 12)
            )
            if not is_doubtful or (pattern is _STREET and has_postcode(view, end)):
                yield start, end


def _by_surroundings(view: Folded) -> Iterator[tuple[int, int]]:
    found = [_CUED_STREET.match(view.cased, end, end + 100) for _, end in _CUE.spans(view.lower)]
    for start, _ in _AFTER_ANY_STREET.spans(view.cased):
        if gap := _LEADING_BREAK.match(view.cased, start):
            street = _STREET_BEFORE.search(view.cased, max(0, start - 60), gap.end())
            flat = _FLAT.match(view.cased, gap.end())
            found.append(street or (flat if flat and has_postcode(view, flat.end()) else None))
    yield from (street.span() for street in found if street and not _DATE_OR_HEADING.search(street[0]))
    for start, end in _TWO_NUMBERS.spans(view.cased):
        is_placed = view.before(start, _AT, 4) or has_postcode(view, end) or _TOWN_NEXT.match(view.cased, end)
        if is_placed and not _DATE_OR_HEADING.search(view.cased, start, end) and not _YEAR.match(view.lower, start):
            yield start, end
    for start, end in _ON_A_STREET.spans(view.cased):
        if not _FIGURE_OF_SPEECH.search(view.cased, start, end):
            yield start + len(b"on "), end
    for start, end in _CORNER.spans(view.lower):
        if crossing := _CROSSING.match(view.cased, end, end + 100):
            yield start, crossing.end()


def _by_last_line(view: Folded, taken: bytearray) -> Iterator[tuple[int, int]]:
    done = 0
    for start, end in _NEAR_A_LAST_LINE.spans(view.cased):
        if taken[start] and taken[end - 1]:
            continue
        for opening in _BEFORE_PARTS.finditer(view.cased, max(done, start - 90), start):
            parts = _PARTS.match(view.cased, opening.end(), end + 60)
            if parts and not _DATE_OR_HEADING.search(parts[0]) and not _TALLY.fullmatch(parts[0]):
                yield parts.span()
                break
        done = start


def find(view: Folded) -> Iterator[Span]:
    done, taken = 0, bytearray(len(view.cased))
    addresses = Echoes(view.cased, _REACH, lambda start, end: Span(*whole_address(view, start, end), Kind.ADDRESS))
    for start, end in sorted({*_by_form(view), *_by_surroundings(view)}):
        if end >= done and (whole := addresses.verdict(start, start, end)):
            start, done = whole.start, whole.end
            taken[start:done] = b"\1" * (done - start)
            # The cells of a table stay apart.
            for cell in _CELL.finditer(view.cased, start, done):
                yield view.span(cell.start(), cell.end(), whole.kind)
    for start, end in (*_by_last_line(view, taken), *towns.find(view, taken)):
        yield view.span(start, end, Kind.ADDRESS)
    for start, end in _SURE_POSTCODE.spans(view.cased):
        yield view.span(start if taken[start] else start_of_address(view, start), end, Kind.ADDRESS)
    for _, end in _CUED_POSTCODE.spans(view.lower):
        if postcode := _ANY_POSTCODE.match(view.cased, end):
            yield view.span(*postcode.span(), Kind.ADDRESS)
