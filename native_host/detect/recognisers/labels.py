"""What a column's header or a form's label says about its values, and whether a value bears that out."""

import re
from collections.abc import Callable
from enum import IntEnum, auto
from functools import lru_cache

from native_host.detect.recognisers.amounts import NUMBER
from native_host.detect.recognisers.births import BIRTH_DATE, BIRTH_WORDS
from native_host.detect.recognisers.identifiers import ID_WORDS, TAX_WORDS, is_identifier
from native_host.detect.recognisers.passwords import PLACEHOLDER
from native_host.detect.spans import Kind


class Label(IntEnum):
    SECRET = auto()
    PHONE = auto()
    IBAN = auto()
    CARD = auto()
    TAXID = auto()
    ID = auto()
    BIRTH = auto()
    STREET = auto()
    HOUSE = auto()
    POSTCODE = auto()
    TOWN = auto()
    """Part of an address only beside a street or a postcode."""
    BALANCE = auto()
    AMOUNT = auto()
    TOTAL = auto()
    """Of money or of anything else."""
    COMPANY = auto()
    PERSON = auto()
    NAME = auto()
    """Of a person or of anything else."""


_ROLES = (
    "policyholder|insured|borrower|customer|client|cliente|employee|patient|contact|owner|manager"
    "|holder|cardholder|beneficiary|recipient|sender|payee"
    "|tenant|applicant|candidate|student|guest|member|buyer|person|attendee|assignee|salarie|titulaire|beneficiaire"
    "|destinataire|responsable|kunde|kundin|mitarbeiter(in)?|ansprechpartner(in)?|(konto)?inhaber|empfanger|absender"
    "|empleado|titular|paciente|contacto|destinatario|beneficiario"
)
_FIRMS = "company|employer|organi[sz]ation|vendor|supplier|business|merchant"
WORDS = {
    Label.SECRET: "password|passwd|pwd|passwort|kennwort|mot de passe|contrasena|pin"
    "|security answer|cv[vc]2?|api key|secret|access token",
    Label.PHONE: r"(tele|cell |mobile )?phone|tel|telefon(o|nummer)?|tlf|mobile?|cell|fax|handy(nummer)?|portable|movil"
    "|contact (no|number)|msisdn|ph|mob|direct (line|dial)|celular|rufnummer|mobilnummer|whatsapp",
    Label.IBAN: "iban",
    Label.CARD: "(credit |debit )?card( last ?4)?|cc|ccn|carte( bancaire)?|(kredit)?karte(nnummer)?"
    "|tarjeta( de credito)?",
    Label.TAXID: f"{TAX_WORDS}|ein|rfc",
    Label.ID: f"{ID_WORDS}|sin|account|acct|(emp|cust|pat) (id|no)|ref client|konto|compte|cuenta",
    Label.BIRTH: BIRTH_WORDS,
    Label.STREET: r"address( line)?|addr( line)?|adr line|line ?[12]|strt nm|street( name)?|"
    r"\w*adresse|\w*anschrift|stras?se|voie|rue|direccion|domicilio|calle|nombre de la via",
    Label.HOUSE: "(house|building|street) (number|no)|bldg nb|haus(nummer| nr)|piso|apartment|flat",
    Label.POSTCODE: "zip( code)?|pst cd|post(al)? code|plz|postleitzahl|code postal|codigo postal|cp",
    Label.TOWN: "city|town|ville|commune|localite|ort|wohnort|stadt|ciudad|localidad|poblacion|municipio",
    Label.BALANCE: r"balance|salary|wages?|net worth|\w*einkommen|"
    r"income|bonus|(net|gross|base|basic) pay|(pay|hourly|day) rate"
    r"|(annual|base) sal|compensation|"
    r"solde|salaire"
    r"|kontostand|guthaben|\w*gehalt|lohn"
    "|saldo|salario|sueldo",
    Label.AMOUNT: r"amount|amt|einzel|gesamt|credit limit|rent|deposit|premium|refund|debt|deuda|encours"
    r"|nebenkosten|loyer|\w*miete|alquiler|cuota"
    r"|paid (in|out)|price|revenue|debit|credit|payment|fee|subtotal|montant|prix|\w*betrag|\w*preis|umsatz|netto"
    "|brutto|importe|precio|monto|ingresos",
    Label.TOTAL: "total|costs?|budget|net|gross|tax|paid|sales|summe|kosten|soll|haben|cout|coste",
    Label.COMPANY: f"({_FIRMS})( name)?|societe|entreprise|raison sociale|employeur|fournisseur|firma|firmenname"
    "|unternehmen|arbeitgeber|lieferant|empresa|razon social|proveedor",
    Label.PERSON: f"(first|last|full|given|family|middle|maiden|sur|fore"
    f"|{_ROLES}) name|prenoms?|nom (de famille|complet)"
    "|(vor|nach|familien|kunden)name|apellidos?|nombre completo",
    Label.NAME: f"name|nom|nombre|{_ROLES}",
}
ENDINGS = (
    r"privat|private|fixe|fijo|mobile|office|perso|pro|mensuel|mensual|monthly|cents|"
    r"number|num|no|nr|nummer|due|eur|usd|gbp|chf|ht|ttc|brut|bruto?|neto?|annuel|anual|total|in|en|home|work|value|\d+"
)
_LABELS = {
    label: re.compile(
        rf"(?:\w+ ){{0,3}}?(?:{words.replace(' ', ' ?').replace('[ ?', '[ ')})(?: (?:{ENDINGS}))*".encode()
    )
    for label, words in WORDS.items()
}
_OF_SOMEONE = re.compile(rb" (?:du|de|del|des|of|d) (?:l |la |the )?(?:%b)$" % _ROLES.encode())
_OF_A_THING = re.compile(
    rb"(?:\b(?:file|host|product|item|package|project|class|field|table|column"
    rb"|model|domain|server|app|event|course|user"
    rb"|type|key|tag|module|function|font|test|job|task|team|plan|brand|city|country|bank|display) name"
    rb"|\b(?:e ?mail|ip|mac|web|memory|base|bind|listen|server|remote|wallet) addr\w*|has \w+|is \w+)$"
)
_CASE_CHANGE = re.compile(rb"(?<=[a-z])(?=[A-Z])")
_NOISE = re.compile(rb"\([^()]*\)|[^a-z0-9]+")

_NAME_WORD = rb"(?:[A-Z][A-Za-z'.-]*|de|del|la|van|von|der|y|da|di|du|le)"
_PLAIN_NAME = re.compile(rb"[A-Za-z\x7f][A-Za-z\x7f'.-]*(?:,? [A-Za-z\x7f'.-]+){0,5}")
# A script without capitals folds to DEL, and may write a whole name as one word.
_FULL_NAME = re.compile(
    rb"[A-Z][A-Za-z'.-]*(?:,? %b){1,4}|\x7f{2,5}|\x7f[\x7fa-z]{0,15}(?:[ .]\x7f[\x7fa-z]{0,15}){1,3}" % _NAME_WORD
)
_EMPTY = re.compile(
    rb"n/?a|null|none|nil|nan|unknown|tbd|true|false|yes|no|str|string|text|int"
    rb"|required|optional|total|self\b.*|[^\w\x7f]*"
)
_MONEY = re.compile(
    rf"[-+(]?(?:\$|[a-z]{{3}})? ?-?{NUMBER}(?: ?[km]|e[+-]\d\d)?(?: ?(?:\$|eur|usd|gbp|chf))?[-)]?".encode()
)
_WITH_CENTS = re.compile(rb"[.,]\d\d(?!\d)|\d{3}\.\d\Z")
_DIGITS = re.compile(rb"'?[+(]?\d[\d ()./-]{5,24}(?:(?:x|ext\.?) ?\d+)?|\d[.,]\d+e\+\d\d")
_CODE = re.compile(rb"'?[a-z0-9][a-z0-9 ./-]{3,42}")
_NO_CODE = re.compile(rb"\A\d+\.\d\d\Z|(?:\A| )[A-Z]?[a-z]{3,}(?: |\Z)")
_STREET = re.compile(
    rb"(?!0x|the |an? )(?:(?=.*[a-z]{3})(?=.*[ \n])|(?=.*\x7f{2})(?=.*\d))[^@=<>{}\[\]_;:]+", re.DOTALL
)
_BLOCK_AND_NUMBER = re.compile(rb"[A-Z] ?\d\d?,? \d{1,3}[a-z]?")
_SOME_NAME = re.compile(rb"[A-Z][a-z]")
_SOME_NUMBER = re.compile(rb"\d{3}")
_NUMERIC = (Label.BALANCE, Label.PHONE, Label.CARD)
_KINDS = {
    Label.STREET: Kind.ADDRESS, Label.HOUSE: Kind.ADDRESS, Label.POSTCODE: Kind.ADDRESS, Label.TOWN: Kind.ADDRESS,
    Label.BALANCE: Kind.AMOUNT, Label.TOTAL: Kind.AMOUNT, Label.NAME: Kind.PERSON, Label.BIRTH: Kind.ID,
}  # fmt: skip
KIND_OF = {label: _KINDS.get(label) or Kind[label.name] for label in Label}
LONGEST = 48


@lru_cache(maxsize=4096)
def label_of(written: bytes) -> Label | None:
    words = b" ".join(_NOISE.sub(b" ", _CASE_CHANGE.sub(b" ", written).lower()).split())
    if len(words) > LONGEST or _OF_A_THING.search(words):
        return None
    # "Nom du client" is a name, but "numero de client" is not a "numero".
    if not words.startswith((b"num", b"n ", b"no ", b"code")):
        words = _OF_SOMEONE.sub(b"", words)
    return next((label for label, pattern in _LABELS.items() if pattern.fullmatch(words)), None)


# Each takes the value as written and in lower case.
_FITS: dict[Label, Callable[[bytes, bytes], object]] = {
    label: test
    for labels, test in {
        (Label.SECRET,): lambda value, _: not PLACEHOLDER.fullmatch(value.decode()),
        (Label.PHONE, Label.CARD): lambda _, lower: _DIGITS.fullmatch(lower),
        (Label.IBAN, Label.TAXID, Label.ID): lambda value, lower: (
            _CODE.fullmatch(lower) and is_identifier(value) and not _NO_CODE.search(value)
        ),
        (Label.BIRTH,): lambda _, lower: BIRTH_DATE.fullmatch(lower),
        (Label.STREET,): lambda value, lower: _STREET.fullmatch(lower) or (value.istitle() and value.isalpha()),
        (Label.HOUSE,): lambda value, _: len(value) <= 8 and value[:1].isdigit(),
        (Label.POSTCODE,): lambda value, lower: (
            len(value) <= 10 and _CODE.fullmatch(lower) and not value.isalpha() and not value.islower()
        ),
        (Label.BALANCE, Label.AMOUNT): lambda _, lower: _MONEY.fullmatch(lower),
        (Label.TOTAL,): lambda _, lower: _MONEY.fullmatch(lower) and _WITH_CENTS.search(lower),
        (Label.COMPANY,): lambda value, _: value.count(b" ") < 8 and not value.isdigit(),
        (Label.PERSON, Label.TOWN): lambda value, _: _PLAIN_NAME.fullmatch(value),
        (Label.NAME,): lambda value, _: _FULL_NAME.fullmatch(value),
    }.items()
    for label in labels
}


def fills(label: Label, cell: bytes) -> bool:
    """As `fits`, for a column: its header is better evidence, and real cells hold remarks and markup too."""
    if fits(label, cell):
        return True
    if label is Label.STREET:
        return _BLOCK_AND_NUMBER.fullmatch(cell) is not None
    if label is Label.PERSON:
        return len(cell) <= 80 and _SOME_NAME.search(cell) is not None and not _EMPTY.fullmatch(cell.lower())
    return label in _NUMERIC and len(cell) <= 40 and _SOME_NUMBER.search(cell) is not None


def fits(label: Label, value: bytes) -> bool:
    """Whether the value, in its cased spelling, could be what the label says."""
    lower = value.lower()
    if len(value) > 200 or _EMPTY.fullmatch(lower):
        return False
    return bool(_FITS[label](value, lower))
