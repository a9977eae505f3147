"""CSV and TSV. Cells stay as they were written, so no separator, date or decimal mark is ever guessed."""

import re

from native_host.documents.document import Document
from native_host.documents.readers.rows import MOST_TITLE_ROWS, header_index
from native_host.documents.readers.source import Source
from native_host.documents.text import decode, with_line_feeds
from native_host.guards.provenance import Section

_SEPARATOR_HINT = re.compile(r'\A"?sep=."?\n')
_QUOTED_CELL = re.compile(r'"(?:(?<![^,;\t|\n]")|(?<=[,;] "))(?:[^"]++|"")*+"(?= *(?:[,;\t|\n]|\Z))')


def read(source: Source) -> Document:
    text = _SEPARATOR_HINT.sub("", with_line_feeds(decode(source.data, source.name)))
    rows = _QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)
    header = header_index(rows.split("\n", MOST_TITLE_ROWS))
    return Document("csv", rows, (Section(header, unit="row", first=header + 1),))
