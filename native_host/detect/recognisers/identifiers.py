"""Government ids, tax and company numbers and account numbers: by a shape that little else has, or by a cue."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_NUMBER = r"[ _-]?(number|num|no|nr|id|code|#)"
_NUMERO = r"(numero|num\.?|n[o\x7f]\.?|code|codigo|identifiant)[ _]?(del?[ _]|d'|du )?(la )?"
TAX_WORDS = (
    rf"(vat|gst|hst|tax|taxpayer|tax (identification|file|reference|registration)|employer identification)({_NUMBER})"
    rf"|(company|business|corporation|enterprise|charity|commercial)( regist\w+)?({_NUMBER})|companies house|tax ref\w*"
    r"|vat( reg\w*)?|tin|itin|fein|utr|abn|acn|tfn|gstin|d-?u-?n-?s|crn|lei|eori|kvk|btw|cnpj|nip|regon|p\.? ?iva"
    r"|partita iva|siren|siret|rcs|r\.c\.s|tva|(numero|identifiant|n[o\x7f]) fiscal|numero d'entreprise"
    r"|ust[ .-]*id\w*|umsatzsteuer[ -]?id\w*|steuer[ -]?(nummer|nr|id\w*)|st\.?-?(nr|id)|urssaf|glaubiger-id"
    r"|creditor id|uid-n\w+|mwst[ .-]*n\w+"
    r"|handelsregister\w*|firmenbuch\w*|registernummer|nif|cif|n\.i\.f|c\.i\.f|cuit|cuil|ruc|nit"
    r"|identificacion (fiscal|tributaria)|numero de iva|registro mercantil"
)
ID_WORDS = (
    r"ssn|ss#|social[ _](security|insurance)|national[ _]?(id|identity|identification|insurance)|nino|nhs|passport"
    r"|(driver'?s?'?|driving)[ _]?licen[cs]e|(id|identity|green|residence) (card|permit|document)|government id"
    r"|(licen[cs]e|number|registration)[ _]plate|medicare|medicaid|aadhaa?r|mrn|imei|npi|vin|bban|sort[ _]code|bsb"
    r"|(id|identity|identification|personal|ni|dl|licen[cs]e|certificate|visa|pan"
    r"|pps|routing|aba|transit|account|acct\.?"
    r"|a/c|policy|member(ship)?|patient|medical[ _]record|insurance|health plan( beneficiary)?|employee|staff|student"
    rf"|customer|client|payroll|voter|subscriber|beneficiary|state|badge|loan|claim|document)({_NUMBER})"
    r"|(unique|device|biometric|personal|customer|patient) identifier|(vehicle|car)('s)? plate|car reg"
    r"|versicherungsschein"
    r"|(staff|employee|customer|client|member) ref(erence)?|drivers? lic|tarjeta sanitaria|clave de elector"
    r"|routing|(bank|checking|savings)[ _]account|(my|his|her|your|their) id"
    r"|securite sociale|secu|nir|insee|passeport|(carte|piece)( nationale)? d'identite|cni|permis( de conduire)?"
    r"|titre de sejour|carte vitale|matricule|immatricul(ation|ee?)|avs|rib|registre national"
    rf"|{_NUMERO}(compte|client|adherent|assure|allocataire|police|permis|cuenta|cliente|empleado|poliza|afiliacion"
    r"|socio|identidad|identificacion|licencia)|(compte|cuenta)( bancaire| bancaria)? (n[o\x7f]|numero)"
    r"|(personal)?ausweis\w*|reisepass\w*|fuhrerschein\w*|(kfz-)?kennzeichen|blz|bankleitzahl|idnr|ahv|svnr"
    r"|(pass|\w*versicherungs|\w*versicherten|versicherungsschein|sv|rv|personal|kunden|konto|kto|mitglieds|matrikel"
    r"|vertrags|policen|patienten|identifikations|mitarbeiter)[ .-]*(nummer|nr)"
    r"|dni|nie|d\.n\.i|n\.i\.e|nss|nuss|curp|pasaporte|seguridad social|seguro social|cedula|rut|clabe|matricula"
    r"|(carne|carnet|permiso|licencia) de conducir|(su|mi) documento|documento( nacional)? de identidad"
    r"|codice fiscale|cpf|bsn|pesel|personnummer"
)
_LOOSE_WORDS = "account|acct|a/c|konto|compte|cuenta|employee|patient|member|policy"
_CUE = Pattern(rf"(\b|_)({TAX_WORDS}|{ID_WORDS}|{_LOOSE_WORDS}|ein|sin|uid|registered in)(\b|_|#)")
# Registers are too many to list, so a labelled number is someone's unless the label says that it is a thing's.
_ANY_REGISTER = Pattern(
    r"[A-Za-z.]([ -]([Nn][or][.:]|[Nn]umber|[Nn]\x7f|ID|N[or])|nummer|nr\.)[ :]{1,3}([A-Z]{1,4}[ -]?)?\d[\d ./-]{4}"
)
OF_A_THING = re.compile(
    rb"(?:\b(?:order|invoice|ticket|track|item|product|model|version|build|issue|bug|process|quot|receipt|shipment"
    rb"|batch"
    rb"|request|transaction|messag|error|event|sequence|random|commit|section|clause|commande|factur|devis|pedido"
    rb"|albaran"
    rb"|bestell|rechnung|auftrag|liefer|arti[ck]|beleg|angebot|sendung|patent)\w*"
    rb"|\b(?:part|line|page|port|po|lot|job|art|ref|rev|sku|ean|gtin|is[bs]n|doi|blz|python))"
    rb"(?:[ ._-]{1,2}(?:number|num|nr|no|id|is|was|n\x7f))?\W{0,5}\Z"
)
_OF_ANOTHER_KIND = re.compile(rb"phone|tel|fax|mobil|call|card|ruf|handy|kart|iban|\b(?:the|an?|any|my|this) \w+\W*\Z")
_DIGITS_AFTER_LABEL = re.compile(rb"(?:(?<= )[A-Z]{1,4}[ -]?)?\d")
_IS_TAX = re.compile(rf"{TAX_WORDS}|ein|uid|registered in".encode())
# Words of some language too, so they count in capitals only.
_ACRONYMS = frozenset(b"ein sin tin nie vin rib nip nit lei rut btw uid siren nino".split())
# These are followed by all sorts of numbers, so theirs must be near and long.
_VAGUE = frozenset(f"{_LOOSE_WORDS}|vat|tva|uid|btw".encode().split(b"|"))
# Within the sentence, or alone on the next line.
_GAP = re.compile(rb"(?:[^\n.!?;]|\.(?! [A-Z][a-z]{3}))*+(?:\n[\s*>-]{0,6})?")
# In a chat, one asks and the other answers.
ANSWER = r"[^\n\d]{0,40}\n\s{0,3}(?:[\[(]?[\d:]{4,8}[\])]? )?[\w .]{1,20}(?: \([\d: apm]+\))?: [^\n\d]{0,24}?"
_ANSWERED = re.compile(rf"(?=[^\n]{{0,40}}(?:\?|please)){ANSWER}(?=[A-Z]{{0,4}}[ -]?\d)".encode())
_LONG_NUMBER = re.compile(rb"(?:\d\W?){7}|[A-Z]-?\d{5}")
_FIRST_DIGIT = re.compile(rb"\d")
_PART = rb"(?:[A-Za-z]{0,12}+\d[A-Za-z0-9]{0,24}+)"
_VALUE = re.compile(
    rb"(?<![A-Za-z0-9])(?:(?!(?:ID|NO|NR|IS|SSN|VAT|DNI|NI[EF]|CIF"
    rb"|TVA) )[A-Z]{1,3} |[A-Z]{1,6}[-/]|[A-Za-z]{1,3}-){0,2}"
    + _PART
    + rb"(?:(?:[./-]| ?[/-] | {1,2}(?=[A-Z]{0,3}\d))" + _PART + rb"|[-/][A-Z]{1,4}\b| [A-Z]{1,2}(?= \d{2})){0,8}"
    rb"(?: (?![AIY] [a-z]|[A-Z]')[A-Z]\b|-[a-z]\b)?"
)  # fmt: skip
_OTHER_NUMBER = re.compile(
    rb"(?:\d\d?[./-]\d\d?[./-](?:19|20)\d\d|(?:19|20)\d\d-\d\d-\d\d|(?:19|20)\d\d ?[/-] ?(?:19|20)?\d\d)(?![\d/-])"
    rb"|\d[\d .]{0,20}(?:,\d\d\b(?!,)|,\d{3}\b| ?[$%]| (?:eur|usd|gbp|chf|dollar))"
    rb"|\d+\.\d\d?(?![\d./-])|\d\.\d+\.\d\d?(?!\d)"
)
_SOMETHING_ELSE = re.compile(rb"(?:\$|\b(?:eur|usd|gbp|order|invoice|ticket|tel|phone|call|fax|iso|form)\b)\W{0,3}\Z")

_S = r"[ .-]?"
_SHAPES = {
    Kind.TAXID: Pattern(
        r"\b(ATU ?\d{8}|BE ?[01]\d{3}[ .]?\d{3}[ .]?\d{3}|(DE|EE|EL|PT|GB|XI)( ?\d{3}){3}|FR ?[0-9A-Z]{2}( ?\d{3}){3}"
        r"|ES[ -]?[A-Z]-?\d{7}[0-9A-Z]|ES\d{8}[A-Z]|(IT|HR|LV) ?\d{11}|NL ?\d{9} ?B ?\d\d|(DK|FI|HU|LU|MT|SI|CZ) ?\d{8}"
        r"|(PL|SK) ?\d{10}|SE ?\d{10}01|IE ?\d{7}[A-W]{1,2}|GB ?\d{3} \d{4} \d\d"
        r"|CHE[ -]?\d{3}\.?\d{3}\.?\d{3}( (MWST|TVA|IVA))?"
        r"|(HR[AB]|VR) ?\d{3,6}( (B|KI|HL|FL|PI|HB|NP|FF|CB|P))?|[A-Z]{2}\d\dZZZ[0-9A-Z]{6,20}"
        r"|(2[0347]|3[034])-\d{8}-\d|FN ?\d{5,6} ?[a-z]|[AB]-?\d{8}|\d\d-\d{7}|\d{3} \d{3} \d{3} 00\d{3}"
        r"|\d\d\.\d{3}\.\d{3}/\d{4}-\d\d|\d{2,3}/\d{3}/\d{5}|\d\d[A-Z]{5}\d{4}[A-Z]\dZ[0-9A-Z]"
        r"|[A-Z]{3,4}-?\d\d[01]\d[0-3]\d-?([A-Z][A-Z0-9]|\d[A-Z])[0-9A])\b"  # Mexico
    ),
    Kind.ID: Pattern(
        r"\b(\d{3}-\d\d-\d{4}|[A-Z]{2} ?\d\d ?\d\d ?\d\d ?[A-D]"  # United States, Britain
        rf"|[12]{_S}\d\d{_S}[01]\d{_S}(\d\d|2[AB])[ .]\d{{3}}[ .]\d{{3}}([ /]+\d\d)?"  # France
        r"|(\d{8}|\d\d\.\d{3}\.\d{3}|[XYZ]-?\d{7})-?[A-HJ-NP-TV-Z]"
        r"|\d\d ?[0-3]\d[01]\d{3} ?[A-Z] ?\d{3}"  # Spain, Germany
        r"|\d\d[12]-[A-Z]{1,2}-\d{3,6}|[A-HJ-NP-TV-Z]{2}-\d{3}-[A-HJ-NP-TV-Z]{2}|756\.\d{4}\.\d{4}\.\d\d"
        r"|\d\d\.\d\d\.\d\d-\d{3}\.\d\d|\d{3}\.\d{3}\.\d{3}-\d\d"  # Switzerland, Belgium, Brazil
        r"|[A-Z]{6}\d\d[A-Z]\d\d[A-Z]\d{3}[A-Z]|[A-Z]{4}\d{6}[HM][A-Z]{5}[0-9A-Z]\d"  # Italy, Mexico
        r"|[A-Z]{3}[PCHF][A-Z]\d{4}[A-Z]|[A-Z9]{5}\d{6}[A-Z9]{2}\d[A-Z]{2})\b"  # India, British driving licences
    ),
}
_BADGE = re.compile(rb"[A-Z]{1,4}-[A-Z0-9]{6,}|(?=[A-Z]*\d)[A-Z0-9]{7,}|(?=.*\d\d)[A-Z0-9 -]+")
_LETTERS_ONLY = re.compile(rb"(?: [a-z]+)?[ :#]{1,3}([A-Z]{1,4}-[A-Z]{6,})\b")
_LAST_FOUR = Pattern(
    r"\b(card|visa|mastercard|amex|account|ssn|carte|compte|karte|konto|tarjeta|cuenta)( number)?,? \(?"
    r"(end(s|ing)( in| with)?|se terminant par|endend auf|mit der endung|terminada en|que termina en) \d{4}\b"
    r"|[*x]{4}[ -]?[*x]{4}[ -]?\d{4}\b|\blast (4|four)( digits)?( of( [a-z]+){1,4})?( are| is|:) \d{4}\b"
    rf"|\blast (4|four){ANSWER}\d{{4}}\b"
    r"|\b(xxx-xx-)\d{4}\b|\*{3}-\*\*-\d{4}\b"
)
_OF_A_CARD = re.compile(rb"[*x]{4}|[ck]ar[dt]|visa|amex|tarjeta")
_PART_OF_A_NAME = re.compile(rb"(?:\w[-/]|#)\Z")


def is_identifier(value: bytes) -> bool:
    digits = len(value) - len(value.translate(None, b"0123456789"))
    return digits >= 5 or (
        len(value) >= 6 and not value.islower() and (digits >= 3 or _BADGE.fullmatch(value) is not None)
    )


def _after(view: Folded, start: int, end: int) -> Span | None:
    cue = view.lower[start:end].strip(b"_")
    if cue in _ACRONYMS and not view.cased[start:end].isupper() and view.lower[end : end + 1] not in b':="':
        return None
    kind = Kind.TAXID if _IS_TAX.fullmatch(cue) else Kind.ID
    if letters := _LETTERS_ONLY.match(view.cased, end):
        return view.span(*letters.span(1), kind)
    is_vague = cue in _VAGUE
    if answer := _ANSWERED.match(view.cased, end):
        end = answer.end()
    digit = _FIRST_DIGIT.search(view.lower, end, end + (20 if is_vague else 72))
    value = digit and _VALUE.search(view.cased, max(end, digit.start() - 16), digit.start() + 64)
    if not value or not is_identifier(value[0]) or (is_vague and not _LONG_NUMBER.search(value[0])):
        return None
    first = value.start()
    if _OTHER_NUMBER.match(view.lower, first) or not _GAP.fullmatch(view.cased, end, first):
        return None
    if _SOMETHING_ELSE.search(view.lower, end, first):
        return None
    return view.span(first, value.end(), kind)


def find_cued(view: Folded) -> Iterator[Span]:
    for start, end in _CUE.spans(view.lower):
        if span := _after(view, start, end):
            yield span
    for start, end in _ANY_REGISTER.spans(view.cased):
        first = _DIGITS_AFTER_LABEL.search(view.cased, start + 3, end)
        value = first and _VALUE.match(view.cased, first.start())
        if not value or not is_identifier(value[0]) or _OTHER_NUMBER.match(view.lower, value.start()):
            continue
        if not any(view.before(value.start(), other, 30) for other in (OF_A_THING, _OF_ANOTHER_KIND)):
            yield view.span(*value.span(), Kind.ID)


def find(view: Folded) -> Iterator[Span]:
    for start, end in _LAST_FOUR.spans(view.lower):
        yield view.span(end - 4, end, Kind.CARD if _OF_A_CARD.search(view.lower, start, end) else Kind.ID)
    for kind, shape in _SHAPES.items():
        for start, end in shape.spans(view.cased):
            if view.stands_alone(start, end) and not view.before(start, _PART_OF_A_NAME, 2):
                yield view.span(start, end, kind)
