"""A contract's defined terms and sums in words, which are capitalised like companies but name nobody."""

import re

from native_host.detect.names.lexicon import word_list

_ROLE = (
    r"(?:borrower|lender|issuer|guarantor|trustee|tenant|landlord|lessor|lessee|licens(?:ee|or)|buyer|purchaser|seller"
    r"|supplier|vendor|contractor|employe[er]|customer|client|agent|holder|recipient)s?|party|parties"
)
_THING = (
    r"(?:agreement|contract|lease|amendment|document|schedule|exhibit|act|note|loan|advance|extension|account"
    r"|date|period|term|rate|fee|amount|expense|obligation|notice|lien|dollar|euro)s?|bonds|pounds|collateral|information"
)
_HEADS = re.compile(f"{_ROLE}|{_THING}")
_BARE = frozenset({"company", "bank", "corporation", "group", "partners", "firm"})
_SMALL_WORDS = frozenset({"the", "and", "of", "a", "an"})


def is_defined_term(name: bytes) -> bool:
    """True for "the Company" and "Loan Documents"; false once any word is not an ordinary one."""
    words = [word for word in name.lower().decode().split() if word not in _SMALL_WORDS]
    if not words or (len(words) == 1 and words[0] in _BARE):
        return True
    ordinary = word_list("ordinary")
    return bool(_HEADS.fullmatch(words[-1])) and all(word in ordinary or _HEADS.fullmatch(word) for word in words)
