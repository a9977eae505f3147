"""Word documents."""

from io import BytesIO
from zipfile import ZipFile

import docx

from native_host.documents.document import Document
from native_host.documents.readers.source import Source


def read(source: Source, archive: ZipFile) -> Document:
    return Document("docx", "".join(f"{each.text}\n" for each in docx.Document(BytesIO(source.data)).paragraphs))
