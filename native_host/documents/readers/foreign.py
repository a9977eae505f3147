"""Formats that are recognised only to say what to do with them."""

import re

from native_host.documents.document import Document
from native_host.documents.readers.formats import FOREIGN
from native_host.documents.readers.source import Source


def read(source: Source) -> Document:
    raise source.refusal(next(cause for mark, cause in FOREIGN.items() if re.match(mark, source.data, re.DOTALL)))
