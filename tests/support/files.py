"""Builds the files that tests attach."""

from io import BytesIO
from textwrap import wrap

import docx as python_docx
import xlsxwriter
from fpdf import FPDF
from PIL import Image


def pdf(pages: list[str]) -> bytes:
    """A page for each text, in Latin-1. Long lines wrap, and a page never runs over into the next."""
    document = FPDF()
    document.set_auto_page_break(False)
    document.set_font("Helvetica", size=9)
    for page in pages:
        document.add_page()
        lines = [piece for line in page.splitlines() for piece in wrap(line, 120) or [""]]
        for number, line in enumerate(lines):
            document.text(10, 12 + number * min(4, 275 / len(lines)), line)
    return bytes(document.output())


def docx(blocks: list[str | list[list[str]]]) -> bytes:
    """A string is a paragraph, and a list of rows is a table."""
    document = python_docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(len(block), len(block[0]))
        for row, texts in zip(table.rows, block, strict=True):
            for cell, text in zip(row.cells, texts, strict=True):
                cell.text = text
    return saved(document)


def xlsx(sheets: dict[str, list[list]]) -> bytes:
    """The rows of each sheet, by its name."""
    options = {"in_memory": True, "default_date_format": "yyyy-mm-dd", "strings_to_urls": False}
    with xlsxwriter.Workbook(output := BytesIO(), options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return output.getvalue()


def png(width: int = 64, height: int = 48, colour: str = "teal") -> bytes:
    return saved(Image.new("RGB", (width, height), colour), "PNG")


def saved(document, *arguments, **options) -> bytes:
    document.save(output := BytesIO(), *arguments, **options)
    return output.getvalue()
