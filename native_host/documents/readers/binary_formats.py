"""The number formats of Excel's two binary kinds of file, .xls and .xlsb."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from zipfile import ZipFile

from native_host.documents.readers.number_formats import Formats, Shown, styles_of
from native_host.documents.readers.parts import part

# The numbers of the records in [MS-XLSB].
_ROW, _FORMAT, _STYLE, _SHEET, _CELL_STYLES, _END_OF_CELL_STYLES = 0, 44, 47, 156, 617, 618
# A short cell leaves out its column, which is the next one.
_CELLS, _SHORT_CELLS = range(1, 12), range(12, 19)


def xls_formats(data: bytes) -> dict[str, Formats]:
    """By the sheet's name."""
    # Importing it takes longer than reading most files of the other kinds.
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data,
        logfile=StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,
    )
    codes = {each.format_key: each.format_str for each in book.format_list}
    styles = styles_of([each.format_key for each in book.xf_list], codes)
    sheets: dict[str, Formats] = defaultdict(dict)
    for sheet in book.sheets() if styles else ():
        for row in range(sheet.nrows):
            sheets[sheet.name][row] = {
                column: show
                for column, kind in enumerate(sheet.row_types(row))
                if kind == xlrd.XL_CELL_NUMBER and (show := styles.get(sheet.cell_xf_index(row, column)))
            }
    return sheets


def xlsb_formats(archive: ZipFile) -> dict[str, Formats]:
    """By the sheet's name."""
    targets = {link.get("Id"): link.get("Target", "") for link in part(archive, "xl/_rels/workbook.bin.rels")}
    styles, sheets = _xlsb_styles(archive), {}
    for kind, body in _records(archive, "workbook.bin") if styles else ():
        if kind == _SHEET:
            link, after = _text(body, 8)
            sheets[_text(body, after)[0]] = _xlsb_sheet(archive, targets[link].removeprefix("/xl/"), styles)
    return sheets


def _xlsb_styles(archive: ZipFile) -> dict[int, Shown]:
    codes, used = {}, list[int]()
    for kind, body in _records(archive, "styles.bin"):
        if kind == _FORMAT:
            codes[int.from_bytes(body[:2], "little")] = _text(body, 2)[0]
        elif kind == _CELL_STYLES:
            used.clear()
        elif kind == _STYLE:
            used.append(int.from_bytes(body[2:4], "little"))
        elif kind == _END_OF_CELL_STYLES:
            break
    return styles_of(used, codes)


def _xlsb_sheet(archive: ZipFile, path: str, styles: dict[int, Shown]) -> Formats:
    formats: Formats = defaultdict(dict)
    row = column = 0
    for kind, body in _records(archive, path):
        if kind == _ROW:
            [row] = struct.unpack_from("<I", body)
        elif kind in _CELLS or kind in _SHORT_CELLS:
            column, style = (
                struct.unpack_from("<II", body) if kind in _CELLS else (column + 1, *struct.unpack_from("<I", body))
            )
            if show := styles.get(style & 0xFFFFFF):
                formats[row][column] = show
    return formats


def _records(archive: ZipFile, path: str) -> Iterator[tuple[int, bytes]]:
    data, at = archive.read(f"xl/{path}") if f"xl/{path}" in archive.NameToInfo else b"", 0
    while at < len(data):
        kind, at = _number(data, at)
        size, at = _number(data, at)
        yield kind, data[at : (at := at + size)]


def _number(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits a byte, the lowest first."""
    if data[at] < 0x80:
        return data[at], at + 1
    higher, end = _number(data, at + 1)
    return higher << 7 | data[at] & 0x7F, end


def _text(body: bytes, at: int) -> tuple[str, int]:
    end = at + 4 + 2 * int.from_bytes(body[at : at + 4], "little")
    return body[at + 4 : end].decode("utf-16-le"), end
