"""Which names may stay readable: widely known ones in what the user typed, and brands on a shop's page."""

import re

from native_host.detect.folding import Folded
from native_host.detect.names.lexicon import word_list
from native_host.detect.names.mentions import LEGAL_FORM
from native_host.detect.spans import Kind
from native_host.guards.provenance import Exposure

_NOT_WORDS = re.compile(r"[^a-z0-9]+")
_AND = re.compile(" (?:and|und|et|y) ")
_EPONYM = re.compile(
    rb"(?:'s?)? (?:theorem|lemma|algorithm|equations?|transform|paradox|razor|principle|disease|syndrome|constant)\b"
)
# Somebody the user deals with may share a famous name.
_ACQUAINTANCE = re.compile(
    rb"\b(?:(?:write|reply|mail|letter|message|send it|forward it) to|e-?mail|call|text|invite|remind|dear|hi|hello"
    rb"|(?:my|our|meine?|mon|ma|mi) \w+|name is|i am|i'm|mrs?|ms|herrn?|frau|mme|sra?|schreibe? an|ecris a|escribe a"
    rb")[.,]? \Z"
)
_CUSTOMER = re.compile(
    rb"\b(?:hello|hi|hey|dear|welcome|back|thanks|you|to|as|for|name|customer|account|recipient|holder|address"
    rb"|company|hallo|willkommen|an|kunde|firma|\w*adresse|bonjour|a|nom|client|hola|nombre|cliente|direccion"
    rb"|mrs?|ms|herr|frau)\W{1,4}\Z"
)
_NEXT_WORDS = re.compile(rb" [A-Z][a-z]+ [A-Z][a-z]+")
_ACCOUNT_WORDS = re.compile(
    r"sign|log|account|konto|order|cart|basket|verified|member|prime|street|road|avenue|my|your"
)


def spelling(lower: str) -> str:
    """How a name is written in the list of widely known ones."""
    return _NOT_WORDS.sub(" ", LEGAL_FORM.sub("", lower)).strip()


def _is_known(written: str, kind: Kind) -> bool:
    """Also two known names that were read as one, and a famous maker's product: "Google Maps"."""
    name = spelling(written)
    known, (maker, _, product) = word_list("known"), name.partition(" ")
    if name in known or all(part in known for part in _AND.split(name)):
        return True
    ordinary = word_list("ordinary")
    famous_maker = kind is Kind.COMPANY and maker in known and maker not in ordinary
    return famous_maker and (product in known or product in ordinary) and not LEGAL_FORM.search(written)


def stays_readable(view: Folded, start: int, end: int, kind: Kind, exposure: Exposure) -> bool:
    known = _is_known(view.lower[start:end].decode(), kind)
    if exposure == "typed":
        known = known or _EPONYM.match(view.lower, end) is not None
        return known and not (kind is Kind.PERSON and view.before(start, _ACQUAINTANCE))
    if view.before(start, _CUSTOMER):
        return known and kind is Kind.COMPANY
    return known or kind is Kind.COMPANY or _opens_product_name(view, end)


def _opens_product_name(view: Folded, end: int) -> bool:
    """A brand that reads like a person runs on into plain words: "... Slim Fit Shirt"."""
    following = _NEXT_WORDS.match(view.cased, end)
    words = following[0].lower().decode().split() if following else []
    return bool(words) and all(word in word_list("ordinary") and not _ACCOUNT_WORDS.fullmatch(word) for word in words)
