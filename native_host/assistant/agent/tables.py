"""Extracted data, and saving it so that a spreadsheet runs none of it."""

import csv
import io
import re
from collections import Counter

import msgspec

from native_host.assistant.agent.verbs import Cell, Extract
from native_host.errors import Fault, SidekeepError
from native_host.language import say, say_count
from native_host.protocol.methods.agent import Extracted
from native_host.protocol.methods.conversation import Exported

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)*%?", re.ASCII)
# A spreadsheet set to another language splits at semicolons or tabs, where the quotes of this file do not count.
_FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"\u200b-\u200f\u2060\ufeff]{0,200}[=+\-@＝＋－＠])")


def add_rows(tables: list[Extracted], extract: Extract) -> Extracted:
    if any(len(row) != len(extract.columns) for row in extract.rows):
        raise SidekeepError(
            Fault.BAD_INPUT,
            say_count(
                len(extract.columns),
                "Each row needs {count} cell.",
                "Each row needs {count} cells, one for each column.",
            ),
        )
    table = next((each for each in tables if each.columns == extract.columns), None)
    if table is None:
        tables.append(table := Extracted(extract.columns, []))
    table.rows += [list(map(_text, row)) for row in extract.rows]
    return table


def export(table: Extracted, format: str) -> Exported:
    if any(len(row) != len(table.columns) for row in table.rows):
        raise SidekeepError(Fault.BAD_INPUT, say("A row does not have one cell for each column."))
    if format == "json":
        keys = _distinct(table.columns)
        document = msgspec.json.encode([dict(zip(keys, row, strict=True)) for row in table.rows])
        return Exported("sidekeep-data.json", msgspec.json.format(document).decode() + "\n")
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    file = io.StringIO()
    file.write("\ufeff")
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_inert, row) for row in (table.columns, *table.rows))
    return Exported("sidekeep-data.csv", file.getvalue())


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else "" if cell is None else msgspec.json.encode(cell).decode()


def _inert(cell: str) -> str:
    cell = _CONTROL.sub("", cell)
    return cell if _NUMBER.fullmatch(cell) else _FORMULA_START.sub("'", cell)


def _distinct(columns: list[str]) -> list[str]:
    keys: dict[str, None] = {}
    counts: Counter[str] = Counter()
    for column in columns:
        key = column
        while key in keys:
            counts[column] += 1
            key = f"{column} ({counts[column] + 1})"
        keys[key] = None
    return list(keys)
