"""Packet captures."""

from native_host.documents.captures.summary import summarise
from native_host.documents.document import Document
from native_host.documents.readers.source import Source


def read(source: Source) -> Document:
    return summarise(source.data, source.progress)
