"""Spreadsheets: every sheet, with its real row numbers."""

from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineWorkbook

from native_host.documents.document import Document
from native_host.documents.readers.rows import row_line
from native_host.documents.readers.source import Source
from native_host.guards.provenance import Section


def read(source: Source, archive: ZipFile | None) -> Document:
    book = CalamineWorkbook.from_filelike(BytesIO(source.data))
    lines: list[str] = []
    sections = []
    for number, name in enumerate(book.sheet_names, 1):
        sections.append(Section(len(lines), f"sheet {number}", name=name))
        lines.append(f"Sheet: {name}")
        sections.append(Section(len(lines), f"sheet {number}", "row", 1, name))
        for row in book.get_sheet_by_name(name).to_python(skip_empty_area=False):
            lines.append(row_line(str(cell).removesuffix(".0") for cell in row))
    return Document("xlsx", "\n".join(lines) + "\n", tuple(sections))
