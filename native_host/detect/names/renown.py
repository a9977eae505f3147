"""Which names may stay readable: widely known ones in what the user typed, and brands on a shop's page."""

import re

from native_host.detect.folding import Folded
from native_host.detect.names.lexicon import word_list
from native_host.detect.names.mentions import LEGAL_FORM
from native_host.detect.spans import Kind
from native_host.guards.provenance import Exposure

_NOT_WORDS = re.compile(rb"[^a-z0-9]+")
# Somebody the user deals with may share a famous name.
_ACQUAINTANCE = re.compile(
    rb"\b(?:(?:write|reply|mail|letter|message|send it|forward it) to|e-?mail|call|text|invite|remind|dear|hi|hello"
    rb"|(?:my|our|meine?|mon|ma|mi) (?:\w+)|name is|i am|i'm|mrs?|ms|herrn?|frau|mme|sra?|schreibe? an|ecris a|escribe a"
    rb")[.,]? \Z"
)
_CUSTOMER = re.compile(
    rb"\b(?:hello|hi|hey|dear|welcome|back|thanks|you|to|as|for|name|customer|account|recipient|holder|address|company"
    rb"|hallo|willkommen|an|kunde|firma|\w*adresse|bonjour|a|nom|client|hola|nombre|cliente|direccion|mrs?|ms|herr|frau"
    rb")\W{1,4}\Z"
)
_PRODUCT = re.compile(rb" (?:[A-Z][\w'-]*|\d\w*)")


def spelling(lower: bytes) -> str:
    """How a name is written in the list of widely known ones."""
    return LEGAL_FORM.sub("", _NOT_WORDS.sub(b" ", lower).decode().strip())


def stays_readable(view: Folded, start: int, end: int, kind: Kind, exposure: Exposure) -> bool:
    known = spelling(view.lower[start:end]) in word_list("known")
    if exposure == "typed":
        return known and not (kind is Kind.PERSON and view.before(start, _ACQUAINTANCE))
    if view.before(start, _CUSTOMER):
        return known and kind is Kind.COMPANY
    # A brand that reads like a surname runs on into the name of its product.
    branded = _PRODUCT.match(view.cased, end) is not None and b" " not in view.cased[start:end]
    return known or kind is Kind.COMPANY or branded
