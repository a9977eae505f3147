"""Takes in a message and its attachments: refuses, flags, cleans, and tells the user's words from the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from native_host.assistant.files import File, Files
from native_host.assistant.flagging import Checked, Flagging, Part, Place
from native_host.assistant.services import Services
from native_host.assistant.shortening import shortened
from native_host.assistant.trail import Trail
from native_host.assistant.web_sites import own_sites
from native_host.documents.document import Document
from native_host.errors import Fault, SidekeepError
from native_host.guards.addresses import without_query
from native_host.guards.cleaning import clean
from native_host.guards.exposure import SiteExposure, decide_exposure, site_of
from native_host.guards.provenance import Outside, Typed
from native_host.guards.sites import is_web_chat
from native_host.language import later, say
from native_host.memory.prose import BORROWED
from native_host.privacy.passages import name_of
from native_host.protocol.turns import Attachment, Exposed
from native_host.vault.audit import AuditEvent, AuditReason

MESSAGE_LIMIT = 200_000
ATTACHED_LIMIT = 10_000_000
FILES_LIMIT = 50_000_000
ATTACHMENT_COUNT_LIMIT = 50
_LABEL_LIMIT = 2000
PASTED = later("the text pasted into your message")
_REFUSALS = {
    AuditReason.TOO_LARGE: (
        Fault.TOO_LARGE,
        later(
            "A message takes {count} attachments, with {files:,} characters in files and {rest:,} in the rest. "
            "Attach less."
        ),
    ),
    AuditReason.WEB_CHAT: (Fault.REFUSED, later("Sidekeep does not read your chats on AI sites. Remove that tab.")),
    AuditReason.BAD_ADDRESS: (Fault.BAD_INPUT, later("An attachment's address cannot be read. Remove the attachment.")),
}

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
    checked: Checked = field(default_factory=Checked)
    exposed: Exposed | None = None


def take_message(text: str) -> str:
    return clean(_within_limit(text))


def take_attachments(
    attachments: Sequence[Attachment], sites: Mapping[str, SiteExposure], services: Services, trail: Trail | None
) -> list[Taken]:
    """A preview has no trail."""
    files = [_file_of(each, services) if each.kind == "file" else None for each in attachments]
    if refusal := _refusal_of(attachments, files, services):
        reason, url = refusal
        if trail:
            trail.add(AuditEvent.STOPPED, reason, site_of(url))
        kind, words = _REFUSALS[reason]
        raise SidekeepError(kind, say(words, count=ATTACHMENT_COUNT_LIMIT, files=FILES_LIMIT, rest=ATTACHED_LIMIT))
    flagging = services.part(Flagging)
    return [
        _take_file(index, file, flagging) if file else _take(index, attachment, sites, flagging)
        for index, (attachment, file) in enumerate(zip(attachments, files, strict=True))
    ]


def check_borrowed(pieces: Sequence[str], services: Services) -> Checked:
    """They stay in the user's message, so there is no fence to warn on, but the user is told."""
    text = "\n\n".join(map(_within_limit, dict.fromkeys(pieces)))
    return services.part(Flagging).check({"text": text}, Place(say(PASTED))) if text else Checked()


def own_words(text: str, borrowed: Sequence[str]) -> Typed:
    """What is left of a message without its borrowed pieces; nothing, if one was edited and cannot be told apart."""
    if not all(piece in text for piece in borrowed):
        return Typed("")
    for piece in sorted(borrowed, key=len, reverse=True):
        text = text.replace(piece, f"{BORROWED}\n{BORROWED}")
    return Typed(text)


def speaks_of_the_page(text: str) -> bool:
    return bool(_ABOUT_THE_PAGE.search(text))


def _within_limit(text: str) -> str:
    if len(text) > MESSAGE_LIMIT:
        raise SidekeepError(
            Fault.TOO_LARGE, say("A message may have {limit:,} characters. Attach longer text.", limit=MESSAGE_LIMIT)
        )
    return text


def _file_of(attachment: Attachment, services: Services) -> File:
    if attachment.file:
        return services.part(Files).get(attachment.file)
    return File(attachment.title, Document("text", attachment.text, unseen=attachment.unseen), attachment.url)


def _refusal_of(
    attachments: Sequence[Attachment], files: Sequence[File | None], services: Services
) -> tuple[AuditReason, str] | None:
    """Why they are refused, and the address that is to blame."""
    size = sum(len(each.text) + len(each.unseen) for each in attachments)
    in_files = sum(len(file.document.text) + len(file.document.unseen) for file in files if file)
    if len(attachments) > ATTACHMENT_COUNT_LIMIT or size > ATTACHED_LIMIT or in_files > FILES_LIMIT:
        return AuditReason.TOO_LARGE, ""
    urls = [each.url for each in attachments if each.url]
    own = own_sites(services.vault) if urls else ()
    if not all(map(without_query, urls)):
        return AuditReason.BAD_ADDRESS, ""
    return next(((AuditReason.WEB_CHAT, url) for url in urls if is_web_chat(url, own)), None)


def _take(index: int, attachment: Attachment, sites: Mapping[str, SiteExposure], flagging: Flagging) -> Taken:
    url = without_query(attachment.url)
    exposed = Exposed(*decide_exposure(url, attachment.exposure, attachment.signs, sites), site_of(url))
    title, url = _labels(attachment.title, url)
    text, editor = clean(attachment.text), bool(attachment.signs and attachment.signs.editor)
    outside = Outside(attachment.kind, text, exposed.exposure, clean(title), clean(url), has_editor=editor)
    parts: dict[Part, str] = {"title": title, "address": url, "text": attachment.text, "unseen": attachment.unseen}
    return Taken(outside, flagging.check(parts, Place(name_of(outside), outside.url, index)), exposed)


def _take_file(index: int, file: File, flagging: Flagging) -> Taken:
    document = file.document
    title, url = _labels(file.name, without_query(file.url))
    outside = Outside(
        "file", file.cleaned, "private", clean(title), clean(url), document.sections, document.image, document.notes
    )
    parts: dict[Part, str] = {"title": title, "address": url, "text": document.text, "unseen": document.unseen}
    checked = flagging.check(parts, Place(name_of(outside), outside.url, index, document.sections))
    return Taken(outside, checked, Exposed("private", say("A file is always private."), ""))


def _labels(title: str, url: str) -> tuple[str, str]:
    return " ".join(shortened(title, _LABEL_LIMIT).split()), shortened(url, _LABEL_LIMIT)


def unchecked_in(material: Sequence[Taken]) -> list[str]:
    return [name_of(taken.outside) for taken in material if taken.checked.failed]
