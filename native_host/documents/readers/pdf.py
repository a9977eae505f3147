"""PDF: the text layer, a section for each page."""

import pypdfium2 as pdfium
from pypdfium2 import raw

from native_host.documents.document import Document
from native_host.documents.readers.source import Source
from native_host.documents.text import with_line_feeds
from native_host.guards.provenance import Section


def read(source: Source) -> Document:
    try:
        pdf = pdfium.PdfDocument(source.data)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (source.encrypted() if locked else source.damaged()) from error
    pages, sections, line = [], [], 0
    for index, page in enumerate(pdf):
        source.progress("Reading pages", index, len(pdf))
        pages.append(with_line_feeds(page.get_textpage().get_text_range()).strip() + "\n")
        sections.append(Section(line, f"page {index + 1}"))
        line += pages[-1].count("\n")
        page.close()
    return Document("pdf", "".join(pages), tuple(sections))
