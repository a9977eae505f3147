"""PDF: the text layer and filled-in forms, a section for each page. Text that does not show is set aside."""

import ctypes
import re
from collections.abc import Callable, Iterator

import pypdfium2 as pdfium
from pypdfium2 import raw

from native_host.documents.document import Document
from native_host.documents.readers.source import Source
from native_host.documents.readers.visibility import layers_of
from native_host.documents.text import with_line_feeds
from native_host.guards.provenance import Section
from native_host.language import later, say

# PDFium joins a line that ends in a hyphen to the next, with this mark for the hyphen.
_BROKEN_WORD = re.compile(r"(?<=[a-zß-ÿ])[\ufffe\x02](?=[a-zß-ÿ]++(?![@\d]|\.\w))")
_NO_LETTER = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ue000-\uf8ff\ufffd]")
_LONGEST_STAMP = 80
_MOST_PAGES_NAMED = 12


def read(source: Source) -> Document:
    pdf = _open(source)
    count = len(pdf)
    pages, sections, scans = [], [], []
    unseen: list[str] = []
    lines = characters = 0
    for index in range(count):
        source.progress(say("Reading pages"), index, count)
        text, hidden, is_scan = _page(pdf, index)
        unseen += filter(None, [hidden])
        if is_scan:
            scans.append(index + 1)
        pages.append(f"{text}\n")
        sections.append(Section(lines, f"page {index + 1}"))
        lines += text.count("\n") + 1
        source.check_length(characters := characters + len(text) + len(hidden))
    if scans and not _has_own_words(pages, set(scans)):
        raise source.refusal(
            later(
                "{name} is a scan: its pages are pictures, without readable text. Run text recognition (OCR) on "
                "it, or attach the pages as images."
            )
        )
    return Document(
        "pdf", "".join(pages), tuple(sections), "\n".join(unseen), notes=(_note_on(scans),) if scans else ()
    )


def _open(source: Source) -> pdfium.PdfDocument:
    if b"%PDF-" not in source.data[:1100]:
        raise source.refusal(
            later("{name} is not a PDF, despite its name. A failed download often is a web page: get it again.")
        )
    # PDFium would mend a file that ends early, and give the pages it has as if they were all.
    ending = source.data.rfind(b"%%EOF")
    if ending < 0 or source.data.find(b" 0 obj", ending) >= 0:
        raise source.damaged()
    try:
        pdf = pdfium.PdfDocument(source.data)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (source.encrypted() if is_locked else source.damaged()) from error
    if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
        raise source.refusal(
            later("{name} is a form that only Adobe Reader can show. Print it to PDF there, and use that.")
        )
    pdf.init_forms()
    return pdf


def _page(pdf: pdfium.PdfDocument, index: int) -> tuple[str, str, bool]:
    """Its text, its unseen text, and whether its words are only pictures."""
    page = pdf[index]
    fields = list(_fields(pdf, page)) if pdf.formenv else []
    # What was typed into a form or onto a page is no part of the text layer until it is flattened.
    if _has_typing(page) and raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY) == raw.FLATTEN_SUCCESS:
        page.close()
        page = pdf[index]
    layers = layers_of(page)
    text, unseen = _tidied(layers.shown), _tidied(layers.unseen)
    is_scan = len(text) <= _LONGEST_STAMP and (layers.is_mostly_picture if text or unseen else any(page.get_objects()))
    page.close()
    # Typed values come after the page's text, far from the labels that say what they are.
    named = [f"{name}: {value}" for name, value in fields if value and value in text]
    return "\n".join([text, *dict.fromkeys(named)]), " ".join(unseen.split()), is_scan


def _tidied(layer: str) -> str:
    text = with_line_feeds(layer).strip()
    if "\ufffe" in text or "\x02" in text:
        text = _BROKEN_WORD.sub("", text).replace("\ufffe", "-").replace("\x02", "-")
    # A font that does not say which letter each shape is gives mostly control characters.
    return "" if 3 * len(_NO_LETTER.findall(text)) > len(text) else text


def _fields(pdf: pdfium.PdfDocument, page: pdfium.PdfPage) -> Iterator[tuple[str, str]]:
    """The name and the value of each text field."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        field = raw.FPDFPage_GetAnnot(page, index)
        if raw.FPDFAnnot_GetFormFieldType(pdf.formenv, field) == raw.FPDF_FORMFIELD_TEXTFIELD:
            name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, pdf.formenv, field)
            name = name or _string(raw.FPDFAnnot_GetFormFieldName, pdf.formenv, field)
            yield name.rstrip(":"), _string(raw.FPDFAnnot_GetFormFieldValue, pdf.formenv, field)
        raw.FPDFPage_CloseAnnot(field)


def _string(get: Callable[..., int], *arguments: object) -> str:
    buffer = ctypes.create_string_buffer(size := get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return " ".join(buffer.raw[:-2].decode("utf-16-le", "replace").split())


def _has_typing(page: pdfium.PdfPage) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds & {raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT})


def _has_own_words(pages: list[str], scans: set[int]) -> bool:
    """A scanner stamps the same words on each page, while the captions of a slide show differ."""
    captions = {re.sub(r"[\d\s]+", "", pages[number - 1]) for number in scans} - {""}
    return len(captions) > 1 or any(text.strip() for number, text in enumerate(pages, 1) if number not in scans)


def _note_on(scans: list[int]) -> str:
    if len(scans) == 1:
        return say("Page {page} is a scan or a picture, and was not read.", page=scans[0])
    named = [str(number) for number in scans[:_MOST_PAGES_NAMED]]
    if more := len(scans) - len(named):
        return say(
            "Pages {pages} and {more} more are scans or pictures, and were not read.", pages=", ".join(named), more=more
        )
    return say(
        "Pages {pages} and {last} are scans or pictures, and were not read.",
        pages=", ".join(named[:-1]),
        last=named[-1],
    )
