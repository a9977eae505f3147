"""Phone numbers: by a form that little else has, or by a cue beside any run of 7 to 15 digits."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_GAP = r"( {0,2}[)./-]? {0,2}[(-]?)"
_MORE = rf"({_GAP}\d)*"
_WRAP = r"[ -]?\r?\n[ >]*"
# As a call's transcript has it.
_DIGIT_WORD = "(?:zero|oh|one|two|three|four|five|six|seven|eight|nine|double)"
# Digits on one line, or across a line break where the first part could be nothing but the start of a number.
_RUN = Pattern(
    rf"\b0[1-9]( \d\d){{3}}{_WRAP}\d\d\b|(\(?\+ ?)?\(?\d({_GAP}\d){{6}}{_MORE}|\+\d{_MORE}{_WRAP}\d{_MORE}"
    rf"|(\(\d{{3}}\)( \d{{3}}-)?|\b\d{{3}}-(\d{{3}}-)?|\b0[1-9]( \d\d){{1,2}}){_WRAP}\d\d{_MORE}"
    rf"|\b{_DIGIT_WORD}(,?[ -]{_DIGIT_WORD}){{6,}}\b"
)
_SPOKEN_DIGIT = re.compile(_DIGIT_WORD.encode())
_FIRST_LETTER = ord("a")
_ONE_LINE = bytes.maketrans(b"\r\n>", b"   ")
_EXTENSION = re.compile(rb",? ?(?:x|ext\.?|extension|poste|durchwahl) ?\d{1,6}\b")
_REST_OF_WRAPPED = re.compile(rb"[ -]?\r?\n[ >]*\d{2,7}(?:[ .-]\d{2,4}){0,3}(?![\w/:-]|[.,]\d| [A-Z])")
_INTERNATIONAL = re.compile(rb"\(?\+ ?\(?[1-9]|00 ?[1-9]\d{0,2}[ (.-]")
_NATIONAL = re.compile(
    rb"(?<![\d.-])(?:"
    rb"(?:1[ .-]?)?(?:\(\d{3}\)[ -]*\d{3}[ .-]*|\d{3}[./-] *\d{3}[.-] *|[2-9]\d\d \d{3}[ -])\d{4}"  # North America
    rb"|0[1-9](?:(?: +|[.-])\d\d){4}|0[67]\d{8}|0(?:1[5-7]|7\d)\d{8,9}"  # France; French, German and British mobiles
    rb"|(?:\(0[1-9]\d{0,4}\) ?|0[1-9]\d{1,3}(?: ?[/-] ?| ))"
    rb"(?=(?:[ -]?\d){6})\d{1,8}(?:[ -](?!0\d{2,4}[ /-]+\d{3})\d{1,4}){0,3}"  # area code
    rb"|\(\d{2,4}\) ?\d{3,5}[ -]\d{3,4}"
    rb"|^[6-9]\d(?:\d(?: \d\d){3}|\d(?: \d{3}){2}| \d{3} \d\d \d\d)$"  # Spain
    rb")(?![.-]?\d)"
)
# With no gaps and no cue: North America, Spanish mobiles, and landlines with a trunk zero.
_BARE = re.compile(rb"1?[2-9][0-8]\d[2-9]\d{6}|[67]\d{8}|0[1-9]\d{8,9}")
_IN_PROSE = re.compile(rb"(?:\A|\n|[a-z][,:.]? |[a-z] [(-] ?)(?<!size )(?<!size: )(?<!return )(?<!length )\Z")
_QUANTITY = re.compile(
    rb"214748364\d|429496729\d|0123456789|\d+0000\b|\d+ ?(?:[*/+=<>]|(?:[kmg]?b|[mn]?s|rows|bytes)\b)"
)
_SOMETHING_ELSE = re.compile(
    rb"\(?(?:(?:19|20)\d\d[./-]\d\d?[./-]\d\d?|\d\d?[./-] ?\d\d?[./-] ?(?:19|20)\d\d)(?![./-]?\d)"  # dates
    rb"|\(?(?:1[5-9]|20)\d\d ?[/-] ?(?:1[5-9]|20)\d\d$|\d{1,3}(?:\.\d{1,3}){3}$|[+(]?\d+\.\d{1,2}$|\+?\d{1,3}\.\d+$"
    rb"|\d\d?\.\d\d ?- ?\d\d?\.\d\d$|\+\d{1,3}(?:\.\d{3})+$|\+\d{1,3}(?: \d{3})* 000$"  # opening hours, gains
)
_AMOUNT = re.compile(
    rb"\+?[1-9]\d{0,2}(?:[ .]?\d{3})+ ?(?:[$%]|(?:eur|euros?|usd|dollars|km|bytes|habitant\w+|einwohner|personas)\b)"
    rb"|[1-9]\d{0,2}(?:[ .]\d{3})+,\d\d?\b(?!,)"
)
_LABELS = (
    r"t(?:el|e?lf|fno)|tele[fp]h?on\w*|\w*phone|fax|telefax|facsimile|mobile?|cell|handy\w*|portable|movil|celular"
    r"|whatsapp|sms|ruf\w*|festnetz|hotline|landline|mov|mob|cel|centralita|switchboard|durchwahl|zentrale|ruckfragen"
)
_VERBS = (
    r"call(?:s|ed|ing)?|dial|ring|reach\w*|contact\w*|answering|(?:my|his|her|this) number|r?appel\w*|joi[gn]\w+"
    r"|(?:mon|son|mi|su) numero|anruf\w*|erreich\w*|meine nummer|llam\w+"
)
# These mean other things too, so they count only right before the number or before "at".
_VAGUE = r"desk|office|text|messages?|standard|direct|fixe|fijo|buro|unter"
_CUE = re.compile(
    rf"(?<![a-z])(?:(?:{_LABELS}|{_VERBS})(?![a-z])(?:[^\d.!?]|[.?](?! [a-z]{{4}})){{0,36}}"
    rf"|(?:{_VAGUE})(?:[^\d.]{{0,20}} (?:at|on|to))?\W{{1,4}})\Z|(?:\A|\n|[|*.-] |  )[tfmp][.:]? {{1,3}}\Z".encode()
)
_LABEL_AFTER = re.compile(rf" ?[(-] ?(?:{_LABELS}|{_VAGUE}|home|work)\b| (?:{_LABELS}|office)(?:\r?\n|\Z)".encode())
_TOUCHING_LABEL = re.compile(rb"\b(?:tel|fax|phone)\Z")
_TABLE_ROW = re.compile(rb"(?:\d\d )?(?:\d{4} ){3,}\d{1,4}|(?:\d{1,3} +){10,}\d+|\d{14,}")
_END_OF_A_VERSION = re.compile(rb"\d\Z")
_MOST_DIGITS = 15
_OTHER_NUMBER = re.compile(
    rb"(?:\b(?:isbn(?:-1[03])?|issn|ean|doi|order|invoice|ticket|ref|id|version|build|commande|facture|pedido|factura"
    rb"|siret|(?:bestell|rechnungs?|kunden)\w*)(?:\W{1,3}(?:no|nr|number))?[\s:.#]{0,4}|\$ ?|[a-z]-|\w/)\Z"
)


def _is_cued(view: Folded, start: int, end: int) -> bool:
    return bool(_LABEL_AFTER.match(view.lower, end)) or view.before(start, _CUE)


def _is_national(written: bytes, digits: int) -> bool:
    return digits >= 9 and _NATIONAL.fullmatch(written) is not None and not _TABLE_ROW.fullmatch(written)


def _count(written: bytes) -> int:
    return len(written) - len(written.translate(None, b"0123456789"))


def _numbers_in(view: Folded, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A run is one number, or holds some beside a postcode, a date or each other."""
    # The same length, so that offsets hold.
    written = view.lower[start:end].translate(_ONE_LINE)
    digits, is_other = _count(written), _SOMETHING_ELSE.match(written)
    if _INTERNATIONAL.match(written):
        if digits >= 8 and not is_other:
            yield start, end
    elif digits <= _MOST_DIGITS and not is_other and (_is_national(written, digits) or _is_cued(view, start, end)):
        yield start, end
    elif not _TABLE_ROW.fullmatch(written):
        if _BARE.fullmatch(written) and view.before(start, _IN_PROSE, 16) and not _QUANTITY.match(view.lower, start):
            yield start, end
            return
        for number in _NATIONAL.finditer(written):
            if 9 <= _count(number[0]) <= _MOST_DIGITS:
                yield start + number.start(), start + number.end()


def find(view: Folded) -> Iterator[Span]:
    for run in _RUN.spans(view.lower):
        if view.lower[run[0]] >= _FIRST_LETTER:
            words = _SPOKEN_DIGIT.findall(view.lower, *run)
            # With hardly a repeat it is someone counting.
            if len(set(words)) < len(words) - 1:
                yield view.span(*run, Kind.PHONE)
            continue
        for start, end in _numbers_in(view, *run):
            written = view.lower[start:end]
            international = b"+" in written
            if written.startswith(b"(") and b")" not in written:
                start += 1
            rest = _EXTENSION.match(view.lower, end)
            if not rest and _count(written) < (11 if international else 10) and not written.isdigit():
                rest = _REST_OF_WRAPPED.match(view.cased, end)
            end = rest.end() if rest else end
            if _AMOUNT.match(view.lower, start) or (international and view.before(start, _END_OF_A_VERSION, 1)):
                continue
            if (
                (international and not view.lower[end : end + 1].isalnum())
                or (view.stands_alone(start, end) and not view.before(start, _OTHER_NUMBER, 30))
                or view.before(start, _TOUCHING_LABEL, 12)
            ):
                yield view.span(start, end, Kind.PHONE)
