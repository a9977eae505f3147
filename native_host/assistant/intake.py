"""Takes in a message and its attachments: refuses, flags, cleans, and tells the user's words from the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from native_host.assistant.services import Services
from native_host.assistant.web_sites import own_sites
from native_host.detect.spans import REASON_WORDS, Flag, Reason
from native_host.detect.values import find_values
from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import without_query
from native_host.guards.cleaning import clean
from native_host.guards.exposure import SiteExposure, decide_exposure, site_of
from native_host.guards.provenance import Outside, Typed
from native_host.guards.sites import is_web_chat
from native_host.memory.prose import BORROWED
from native_host.privacy.findings import Findings
from native_host.privacy.passages import name_of
from native_host.protocol.turns import Attachment, Exposed, Warned

MESSAGE_LIMIT = 200_000
ATTACHED_LIMIT = 10_000_000
ATTACHMENT_COUNT_LIMIT = 50
_LABEL_LIMIT = 2000
_QUOTE_LIMIT = 300
_WARNINGS_LIMIT = 20

_ABOUT_THE_PAGE = re.compile(
    r"\b(?:this|the current|the open) (?:web ?)?(?:page|site|tab|article|post|thread|e-?mail|document|product)\b"
    r"|\b(?:on|in|from|summari[sz]e) the (?:page|article)\b|^\W*(?:summari[sz]e(?: (?:this|it))?|tl;?dr)\W*$"
    r"|\b(?:cette page|cet (?:article|onglet|e-?mail)|ce (?:site|mail|courriel|document|produit))\b"
    r"|\bdiese[rsmn]? (?:(?:web)?seite|artikel|tab|e-?mail|beitrag|dokument|produkt)\b"
    r"|\b(?:esta (?:p[aá]gina|web|pesta[nñ]a)|este (?:art[ií]culo|sitio|correo|documento|producto))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Taken:
    """A cleaned outside text, and what was flagged in it before cleaning."""

    outside: Outside
    reasons: tuple[Reason, ...] = ()
    warnings: tuple[Warned, ...] = ()
    exposed: Exposed | None = None


def take_message(text: str) -> str:
    if len(text) > MESSAGE_LIMIT:
        raise SidekeepError(Fault.TOO_LARGE, f"A message may have {MESSAGE_LIMIT:,} characters. Attach longer text.")
    return clean(text)


def take_attachments(
    attachments: Sequence[Attachment], sites: Mapping[str, SiteExposure], services: Services
) -> list[Taken]:
    if len(attachments) > ATTACHMENT_COUNT_LIMIT or sum(len(each.text) for each in attachments) > ATTACHED_LIMIT:
        raise SidekeepError(
            Fault.TOO_LARGE,
            f"A message takes {ATTACHMENT_COUNT_LIMIT} attachments and {ATTACHED_LIMIT:,} characters. Attach less.",
        )
    if urls := [each.url for each in attachments if each.url]:
        own = own_sites(services.vault)
        if any(is_web_chat(url, own) for url in urls):
            raise SidekeepError(Fault.REFUSED, "Sidekeep does not read your chats on AI sites. Remove that tab.")
    return [_take(attachment, sites, services.findings) for attachment in attachments]


def own_words(text: str, borrowed: Sequence[str]) -> Typed:
    """What is left of a message without its borrowed pieces; nothing, if one was edited and cannot be told apart."""
    if not all(piece in text for piece in borrowed):
        return Typed("")
    for piece in sorted(borrowed, key=len, reverse=True):
        text = text.replace(piece, f"{BORROWED}\n{BORROWED}")
    return Typed(text)


def speaks_of_the_page(text: str) -> bool:
    return bool(_ABOUT_THE_PAGE.search(text))


def _take(attachment: Attachment, sites: Mapping[str, SiteExposure], findings: Findings) -> Taken:
    url = without_query(attachment.url)
    if attachment.url and not url:
        raise SidekeepError(Fault.BAD_INPUT, "An attachment's address cannot be read. Remove the attachment.")
    exposed = Exposed(*decide_exposure(url, attachment.exposure, attachment.signs, sites), site_of(url))
    title, url = " ".join(_shortened(attachment.title).split()), _shortened(url)
    outside = Outside(attachment.kind, clean(attachment.text), exposed.exposure, clean(title), clean(url))
    flagged = [(text, flag) for text in (title, url, attachment.text) for flag in findings.flags(text)]
    warnings = (_warning(text, flag, name_of(outside)) for text, flag in flagged[:_WARNINGS_LIMIT])
    return Taken(outside, tuple(dict.fromkeys(flag.reason for _, flag in flagged)), tuple(warnings), exposed)


def _shortened(label: str) -> str:
    """Never cut inside a value, whose first half nothing would recognise."""
    if len(label) <= _LABEL_LIMIT:
        return label
    spans = find_values(label[: 2 * _LABEL_LIMIT], "private")
    return label[: next((span.start for span in spans if span.start < _LABEL_LIMIT < span.end), _LABEL_LIMIT)]


def _warning(text: str, flag: Flag, where: str) -> Warned:
    quote = text[flag.start : min(flag.end, flag.start + _QUOTE_LIMIT)]
    # Tag characters mirror ASCII, so the user can be shown what was hidden from them.
    legible = "".join(chr(ord(each) - 0xE0000) if 0xE0020 <= ord(each) < 0xE007F else each for each in quote)
    return Warned(REASON_WORDS[flag.reason], " ".join(legible.split()), where, [flag.reason], exact=quote)
