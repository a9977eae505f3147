"""Word documents as they read with every tracked change accepted. Hidden text is set aside."""

import re
from collections.abc import Iterator
from itertools import groupby
from zipfile import ZipFile

from native_host.documents.document import Document
from native_host.documents.readers.numbering import Numbering
from native_host.documents.readers.parts import Element, attribute, child, name_of, part, setting
from native_host.documents.readers.rows import row_line
from native_host.documents.readers.source import Source
from native_host.documents.text import with_line_feeds
from native_host.guards.provenance import Section
from native_host.language import say

# A fallback repeats a text box for older programs.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTES = ("footnote", "endnote", "comment")
_OFF = ("0", "false", "off")
_LARGEST_UNREADABLE_HALF_POINTS = 4
_MOST_COLUMNS = 63


def read(source: Source, archive: ZipFile) -> Document:
    def parts(kind: str) -> list[Element]:
        return [part(archive, path) for path in archive.namelist() if re.fullmatch(rf"word/{kind}\d*\.xml", path)]

    body = parts("document")[0]
    word = _Word(source, archive, has_backdrop=child(body, "background") is not None or _has_picture_behind(body))
    groups = {"": list(word.lines(body))}
    for kind in ("header", "footer"):
        groups[f"{kind}s"] = list(dict.fromkeys(line for each in parts(kind) for line in word.lines(each) if line))
    for kind in _NOTES:
        groups[f"{kind}s"] = [line for each in parts(f"{kind}s") for line in word.notes(each, kind)]
    text, sections = "", []
    for label, lines in groups.items():
        if lines:
            sections.append(Section(text.count("\n"), label))
            text += with_line_feeds("\n".join([f"\n{label.capitalize()}:", *lines] if label else lines) + "\n")
    has_inserts = body.find(".//{*}altChunk") is not None
    notes = (say("Part of it is an inserted file, which was not read. Save it again in Word."),) if has_inserts else ()
    return Document("docx", text, tuple(sections), "\n".join(word.unseen), notes=notes)


def _has_picture_behind(body: Element) -> bool:
    return any(anchor.get("behindDoc") == "1" for anchor in body.iter("{*}anchor"))


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The nearest descendants of these names, through wrappers such as links, insertions and content controls."""
    for each in element:
        if (name := name_of(each)) in names:
            yield each
        elif name not in _LEFT_OUT:
            yield from _within(each, *names)


class _Word:
    def __init__(self, source: Source, archive: ZipFile, has_backdrop: bool) -> None:
        self.unseen: list[str] = []
        self._source = source
        self._has_backdrop = has_backdrop
        styles = part(archive, "word/styles.xml").iterchildren("{*}style")
        self._styles = {attribute(style, "styleId") or "": style for style in styles}
        self._inherited: dict[tuple[str | None, str], dict[str, Element]] = {}
        self._numbering = Numbering(part(archive, "word/numbering.xml"))
        self._cited: dict[str, dict[str | None, int]] = {kind: {} for kind in _NOTES}

    def lines(self, container: Element) -> Iterator[str]:
        blocks = list(_within(container, "p", "tr"))
        for index, block in enumerate(blocks):
            if container.getparent() is None:
                self._source.progress(say("Reading paragraphs"), index, len(blocks))
            if name_of(block) == "p":
                yield from self._paragraph(block)
            elif child(block, "trPr", "del") is None:
                yield from self._row(block)

    def notes(self, container: Element, kind: str) -> Iterator[str]:
        for note in container:
            if number := self._cited[kind].get(attribute(note, "id")):
                yield f"[{kind} {number}] {' '.join(self.lines(note)).strip()}"

    def _row(self, row: Element) -> Iterator[str]:
        cells = [""] * min(int(setting(row, "trPr", "gridBefore") or 0), _MOST_COLUMNS)
        inner_rows: list[str] = []
        for cell in _within(row, "tc"):
            lines = list(self.lines(cell))
            # A table inside a cell keeps its own rows.
            if child(cell, "tbl") is not None:
                inner_rows, lines = inner_rows + lines, []
            cells += [" ".join(lines)] + [""] * (min(int(setting(cell, "tcPr", "gridSpan") or 1), _MOST_COLUMNS) - 1)
        yield row_line(cells)
        yield from inner_rows

    def _paragraph(self, paragraph: Element) -> Iterator[str]:
        style = setting(paragraph, "pPr", "pStyle")
        layout = self._properties(paragraph, "pPr", style)
        text, boxes = "", []
        runs = _within(paragraph, "r")
        for is_hidden, alike in groupby(runs, lambda run: self._is_hidden(run, style, layout)):
            pieces: list[str] = []
            for run in alike:
                pieces += map(self._characters, run)
                if next(run.iter("{*}txbxContent"), None) is not None:
                    boxes += [line for box in _within(run, "txbxContent") for line in self.lines(box)]
            if not is_hidden:
                text += "".join(pieces)
            elif hidden := " ".join("".join(pieces).split()):
                self.unseen.append(hidden)
        if text or child(paragraph, "pPr", "rPr", "del") is None:
            numbers = layout.get("numPr")
            list_id = setting(numbers, "numId") or setting(self._style(style, "pPr").get("numPr"), "numId")
            yield (self._numbering.next_label(list_id, int(setting(numbers, "ilvl") or 0)) if list_id else "") + text
        yield from boxes

    def _characters(self, element: Element) -> str:
        name = name_of(element)
        if name == "t":
            return element.text or ""
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name == "ruby":
            return "".join(text.text or "" for text in _within(element, "t"))
        if (cited := self._cited.get(kind := name.removesuffix("Reference"))) is not None:
            return f" [{kind} {cited.setdefault(attribute(element, 'id'), len(cited) + 1)}]"
        return ""

    def _is_hidden(self, run: Element, paragraph_style: str | None, layout: dict[str, Element]) -> bool:
        look = self._style(paragraph_style, "rPr") | self._properties(run, "rPr", setting(run, "rPr", "rStyle"))
        if "vanish" in look and attribute(look["vanish"], "val") not in _OFF:
            return True
        if (size := attribute(look.get("sz"), "val") or "").isdecimal() and int(
            size
        ) <= _LARGEST_UNREADABLE_HALF_POINTS:
            return True
        if (attribute(look.get("color"), "val") or "").upper() != "FFFFFF" or self._has_backdrop or "highlight" in look:
            return False
        fills = {(attribute(each.get("shd"), "fill") or "auto").upper() for each in (look, layout)}
        return fills <= {"AUTO", "FFFFFF"} and next(run.iterancestors("{*}tc", "{*}txbxContent"), None) is None

    def _properties(self, element: Element, group: str, style: str | None) -> dict[str, Element]:
        own = child(element, group)
        return self._style(style, group) | ({} if own is None else {name_of(each): each for each in own})

    def _style(self, name: str | None, group: str) -> dict[str, Element]:
        if (name, group) not in self._inherited:
            # Set first, so that styles based on each other come to an end.
            self._inherited[name, group] = {}
            if name and (style := self._styles.get(name)) is not None:
                self._inherited[name, group] = self._properties(style, group, setting(style, "basedOn"))
        return self._inherited[name, group]
