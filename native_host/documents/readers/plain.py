"""Text, Markdown, source code and logs: as they are, with their lines counted."""

from native_host.documents.document import Document
from native_host.documents.readers.source import Source
from native_host.documents.text import decode, with_line_feeds
from native_host.guards.provenance import Section


def read(source: Source) -> Document:
    return Document("text", with_line_feeds(decode(source.data, source.name)), (Section(0, unit="line"),))
