"""Excel's binary files give their numbers as an .xlsx file does."""

import struct
from io import BytesIO
from zipfile import ZipFile

import xlrd
import xlwt

from native_host.documents.readers.child import parse
from native_host.documents.readers.source import Source

CELLS = [(0.15, "0%"), (0.0725, "0.00%"), (2134, "00000"), (-1234.5, '"$"#,##0.00'), (0.126, "General")]
SHOWN = "15%\t7.25%\t02134\t-$1,234.50\t0.126"


def read(name, data):
    return parse(Source(name, data, lambda *_: None))


def xls():
    book = xlwt.Workbook()
    book.add_sheet("Plain").write(2, 1, 0.15)
    sheet = book.add_sheet("Rates")
    for column, (number, code) in enumerate(CELLS, 1):
        sheet.write(2, column, number, xlwt.easyxf(num_format_str=code))
    book.save(file := BytesIO())
    return file.getvalue()


def record(kind, body=b""):
    head = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
    return head + bytes([len(body)]) + body


def text(words):
    return struct.pack("<I", len(words)) + words.encode("utf-16-le")


def xlsb():
    styles = [record(615, struct.pack("<I", len(CELLS)))]
    styles += [record(44, struct.pack("<H", id) + text(code)) for id, (_, code) in enumerate(CELLS, 164)]
    styles += [record(616), record(626, struct.pack("<I", 1)), record(47, bytes(16)), record(627)]
    styles += [record(617, struct.pack("<I", len(CELLS)))]
    styles += [record(47, struct.pack("<HH12x", 0, id)) for id, _ in enumerate(CELLS, 164)]
    sheet = [record(148, struct.pack("<4I", 2, 2, 1, len(CELLS))), record(145), record(0, struct.pack("<I21x", 2))]
    sheet += [record(5, struct.pack("<IId", style + 1, style, number)) for style, (number, _) in enumerate(CELLS[:2])]
    sheet += [record(16, struct.pack("<Id", style, number)) for style, (number, _) in enumerate(CELLS[2:], 2)]
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(
            "_rels/.rels",
            '<Relationships><Relationship Id="rId1" Target="xl/workbook.bin" Type="http://schemas.openxmlformats.org'
            '/officeDocument/2006/relationships/officeDocument"/></Relationships>',
        )
        archive.writestr(
            "xl/_rels/workbook.bin.rels",
            '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin"/></Relationships>',
        )
        archive.writestr(
            "xl/workbook.bin", record(156, bytes(8) + text("rId1") + text("Rates")) + record(144) + record(132)
        )
        archive.writestr("xl/styles.bin", b"".join(styles) + record(618))
        archive.writestr("xl/worksheets/sheet1.bin", b"".join(sheet) + record(146))
    return file.getvalue()


def test_an_xls_file_keeps_the_formats_of_each_sheet():
    document = read("a.xls", xls())
    assert document.text.split("\n") == ["Sheet: Plain", "", "", "0.15\t", "Sheet: Rates", "", "", SHOWN, ""]
    assert not document.notes


def test_an_xlsb_file_keeps_its_formats():
    assert read("a.xlsb", xlsb()).text.splitlines()[-1] == SHOWN


def test_formats_that_cannot_be_read_cost_no_values_and_are_named(monkeypatch):
    def refuse(**_):
        raise xlrd.XLRDError

    monkeypatch.setattr(xlrd, "open_workbook", refuse)
    document = read("a.xls", xls())
    assert document.text.splitlines()[-1] == "0.15\t0.0725\t2134\t-1234.5\t0.126"
    assert "15% may read as 0.15" in document.notes[0]
