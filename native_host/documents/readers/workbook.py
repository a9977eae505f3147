"""Spreadsheets: every sheet, with its real row numbers."""

import re
from collections import defaultdict
from datetime import datetime, timedelta
from functools import cache
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, PasswordError, SheetVisibleEnum

from native_host.documents.document import Document
from native_host.documents.readers.binary_formats import xls_formats, xlsb_formats
from native_host.documents.readers.number_formats import Formats, Shown, general, styles_of
from native_host.documents.readers.open_formats import Runs, shown_cells
from native_host.documents.readers.parts import Element, attribute, part
from native_host.documents.readers.rows import header_index, row_line
from native_host.documents.readers.source import Source
from native_host.guards.provenance import Section
from native_host.language import later, say

_STYLED_CELL = re.compile(rb'<(?:\w+:)?c(?=[^>]*? s="(\d+)")[^>]*? r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_NO_RESULT_NOTE = later(
    "Some formulas were saved without results, so their cells are empty. Open it and save it again."
)
_NO_FORMATS_NOTE = later("Its number formats could not be read, so 15% may read as 0.15. Save it as .xlsx.")


def read(source: Source, archive: ZipFile | None) -> Document:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(source.data))
    except PasswordError as error:
        raise source.encrypted() from error
    paths, styles = (_sheet_paths(archive), _styles(archive)) if archive else ({}, {})
    by_sheet = _formats_by_sheet(source, archive)
    lines: list[str] = []
    unseen: list[str] = []
    sections, notes = [], [say(_NO_FORMATS_NOTE)] * (by_sheet is None)
    has_cells = False
    for number, sheet in enumerate(book.sheets_metadata, 1):
        markup = archive.read(paths[sheet.name]) if archive and sheet.name in paths else b""
        cells = book.get_sheet_by_index(number - 1, load_merged_cells=False)
        formats = (by_sheet or {}).get(sheet.name) or _formats(markup, styles)
        rows = _rows(source, cells, formats, number)
        # Only a macro can show such a sheet.
        if sheet.visible == SheetVisibleEnum.VeryHidden:
            unseen += filter(None, rows)
            continue
        if sheet.visible == SheetVisibleEnum.Hidden:
            notes.append(say("Sheet {number} is hidden in the workbook. It was read too.", number=number))
        if _lacks_results(markup) and say(_NO_RESULT_NOTE) not in notes:
            notes.append(say(_NO_RESULT_NOTE))
        label, header = f"sheet {number}", header_index(rows) + 1
        sections.append(Section(len(lines), label, name=sheet.name))
        if rows:
            sections.append(Section(len(lines) + header, label, "row", header, sheet.name))
        lines += [f"Sheet: {row_line([sheet.name])}", *rows]
        has_cells |= any(rows)
        source.check_length(sum(map(len, lines)))
    text = "\n".join([*lines, ""]) if has_cells else ""
    return Document("xlsx", text, tuple(sections), "\n".join(unseen), notes=tuple(notes))


def _rows(source: Source, sheet: CalamineSheet, formats: Formats, number: int) -> list[str]:
    if sheet.start is None:
        return []
    top, left = sheet.start
    rows = [""] * top
    # A lone column needs a separator too, for its header to count as one.
    ending = "\t" * (sheet.width == 1)
    characters, label = 0, say("Reading sheet {number}", number=number)
    for cells in sheet.to_python(preserve_errors=True):
        source.progress(label, len(rows), top + sheet.height)
        shown = formats.get(len(rows), {})
        line = row_line(
            [
                cell if isinstance(cell, str) else _text(cell, shown.get(column, general))
                for column, cell in enumerate(cells, left)
            ]
        )
        rows.append(line + ending if line.strip() else "")
        source.check_length(characters := characters + len(rows[-1]))
    return rows


def _text(cell: object, show: Shown) -> str:
    match cell:
        case bool():
            return str(cell).upper()
        case float() | int():
            return show(cell)
        case datetime():
            return (cell + timedelta(milliseconds=500)).isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return cell.value
    return str(cell)


def _lacks_results(markup: bytes) -> bool:
    """A formula whose result is an empty text has the type str."""
    cells = (markup[markup.rfind(b"<c ", 0, each.start()) : each.start()] for each in _NO_RESULT.finditer(markup))
    return any(b't="str"' not in cell for cell in cells)


def _formats_by_sheet(source: Source, archive: ZipFile | None) -> dict[str, Formats] | None:
    """Empty for .xlsx, whose sheets are read one at a time. None if the formats are damaged."""
    if archive and "content.xml" in archive.NameToInfo:
        return {name: _as_shown(runs) for name, runs in shown_cells(archive).items()}
    try:
        return xlsb_formats(archive) if archive else xls_formats(source.data)
    except MemoryError:
        raise
    except Exception:
        # xlrd is stricter than the reader of the values, and has no common exception.
        return None


def _sheet_paths(archive: ZipFile) -> dict[str, str]:
    targets = {link.get("Id"): link.get("Target", "") for link in part(archive, "xl/_rels/workbook.xml.rels")}
    paths = {
        sheet.get("name", ""): "xl/" + targets.get(attribute(sheet, "id"), "").removeprefix("/xl/")
        for sheet in part(archive, "xl/workbook.xml").iter("{*}sheet")
    }
    return {name: path for name, path in paths.items() if path in archive.NameToInfo}


def _styles(archive: ZipFile) -> dict[bytes, Shown]:
    """The library gives values alone, so the formats are looked up here."""
    styles = part(archive, "xl/styles.xml")
    codes = {_format_id(each): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    used = map(_format_id, styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index: show for index, show in styles_of(used, codes).items()}


def _format_id(element: Element) -> int:
    return int(digits) if (digits := element.get("numFmtId", "")).isdecimal() else 0


def _formats(markup: bytes, styles: dict[bytes, Shown]) -> Formats:
    formats: Formats = defaultdict(dict)
    for cell in _STYLED_CELL.finditer(markup) if styles else ():
        if show := styles.get(cell[1]):
            formats[int(cell[3]) - 1][_column(cell[2])] = show
    return formats


def _as_shown(runs: Runs) -> Formats:
    formats: Formats = defaultdict(dict)
    for rows, columns, text in runs:
        cells = dict.fromkeys(columns, _always(text))
        for row in rows:
            formats[row] |= cells
    return formats


def _always(text: str) -> Shown:
    return lambda _: text


@cache
def _column(letters: bytes) -> int:
    return (_column(letters[:-1]) + 1) * 26 + letters[-1] - ord("A") if letters else -1
