"""Saved mail: the headers that tell who sent it and how, the body that a mail program shows, and attachments' names."""

import codecs
import re
from collections.abc import Iterator
from email import errors, message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from typing import cast

from native_host.documents.document import Document
from native_host.documents.readers.source import Source
from native_host.documents.readers.webpage import shown_and_unseen
from native_host.documents.text import decode, with_line_feeds
from native_host.guards.provenance import Section
from native_host.language import say, say_count

_HEADERS = re.compile(
    r"(?i)from|sender|reply-to|return-path|to|cc|bcc|delivered-to|date|subject|message-id|in-reply-to|list-id"
    r"|received(-spf)?|(arc-)?authentication-results(-original)?|dkim-signature|x-(originating|sender)-ip|x-mailer"
    r"|x-spam-(status|flag|score)"
)
_SIGNATURE_BYTES = re.compile(r"\b(?:b|bh)=[^;]*;? ?")
# Parsed as addresses, a malformed sender would be tidied, and that is the evidence of a forgery.
_AS_WRITTEN = HeaderRegistry(use_default_map=False)
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read(source: Source) -> Document:
    data = source.data
    if data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = decode(data, source.name).encode()
    message = message_from_bytes(data.lstrip(), policy=policy.default)
    mail = _Mail(source.name)
    headers, body = "".join(mail.headers(message)), "".join(mail.body(message))
    if mail.attachments:
        body += "".join(f"Attachment: {name}\n" for name in mail.attachments)
        mail.notes.append(
            say_count(
                len(mail.attachments),
                "{count:,} attachment named but not read. Attach what you need.",
                "{count:,} attachments named but not read. Attach what you need.",
            )
        )
    if any(isinstance(each, errors.CloseBoundaryNotFoundDefect) for part in message.walk() for each in part.defects):
        mail.notes.append(say("The message is cut short, so its end may be missing."))
    sections = (Section(0, "headers"), Section(headers.count("\n") + 1, "body", "line"))
    return Document("email", f"{headers}\n{body}", sections, "\n".join(mail.unseen), notes=tuple(mail.notes))


class _Mail:
    def __init__(self, name: str) -> None:
        self._name = name
        self.unseen: list[str] = []
        self.attachments: list[str] = []
        self.notes: list[str] = []

    def headers(self, message: EmailMessage) -> Iterator[str]:
        for name, written in message.raw_items():
            if _HEADERS.fullmatch(name):
                unfolded = " ".join(decode(written.encode(errors="surrogateescape"), self._name).split())
                value = " ".join(str(_AS_WRITTEN(name, unfolded)).split())
                yield f"{name}: {_SIGNATURE_BYTES.sub('', value) if name.lower() == 'dkim-signature' else value}\n"

    def body(self, part: EmailMessage) -> Iterator[str]:
        kind = part.get_content_type()
        inner = cast(list[EmailMessage], part.get_payload()) if part.is_multipart() else []
        if kind in _ENCRYPTED:
            self.notes.append(say("The body is encrypted, and was not read. Copy its text from your mail program."))
        elif kind == "multipart/alternative" and inner:
            readable = [each for each in inner if each.get_body(("html", "plain")) is not None]
            # The richest form comes last.
            texts = ("".join(self.body(each)) for each in reversed(readable))
            yield next((text for text in texts if text.strip()), "")
        elif inner:
            for each in inner:
                if kind == "message/rfc822":
                    yield from ("\nAttached message:\n", *self.headers(each), "\n")
                yield from self.body(each)
        elif (kind in ("text/plain", "text/html") or kind.startswith("multipart/")) and not part.is_attachment():
            yield self._text(part)
        else:
            self.attachments.append(" ".join(f"{part.get_filename() or 'without a name'} ({kind})".split()))

    def _text(self, part: EmailMessage) -> str:
        text = decode(cast(bytes, part.get_payload(decode=True)), self._name, part.get_content_charset() or "")
        if part.get_content_subtype() != "html":
            return with_line_feeds(text).rstrip() + "\n"
        text, unseen = shown_and_unseen(text, with_links=True)
        self.unseen += unseen.splitlines()
        return text
