"""HTML as a person sees it. Hidden text and comments are set aside; nothing is fetched or run."""

import re
from dataclasses import dataclass

from lxml import etree

from native_host.documents.document import Document
from native_host.documents.readers import stylesheets
from native_host.documents.readers.rows import row_line
from native_host.documents.readers.source import Source
from native_host.documents.text import decode, with_line_feeds

_BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "caption", "center", "dd", "details", "div", "dl", "dt",
    "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "legend",
    "li", "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "td", "textarea", "th", "title",
    "tr", "ul",
}  # fmt: skip
_STYLESHEET = re.compile(r"<style\b[^<>]*>(.*?)(?:</style|\Z)", re.IGNORECASE | re.DOTALL)
_CHARSET = re.compile(rb"""<(?:meta|\?xml)[^<>]*(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_OLD_STYLE = {"bgcolor": "background-color", "background": "background-image", "color": "color"}
_SPACES = re.compile(r"\s+")
_MOST_LINES_IN_A_CELL = 8
_WIDEST_CELL = 100


def read(source: Source) -> Document:
    declared = _CHARSET.search(source.data, 0, 2048)
    text, unseen = shown_and_unseen(decode(source.data, source.name, declared[1].decode() if declared else ""))
    return Document("html", text, unseen=unseen)


def shown_and_unseen(markup: str, with_links: bool = False) -> tuple[str, str]:
    page = _Page(markup, with_links)
    # Events instead of a tree: the library silently drops what lies too deep in one.
    etree.fromstring(markup.encode() or b" ", etree.HTMLParser(target=page, encoding="utf-8", huge_tree=True))
    unseen = (" ".join(piece.split()) for piece in "".join(page.unseen).split("\n"))
    return "".join(f"{line}\n" for line in page.lines), "\n".join(filter(None, unseen))


@dataclass(slots=True)
class _Open:
    tag: str
    inherited: stylesheets.Style
    first_line: int = 0
    is_removed: bool = False
    is_hidden: bool = False
    is_preformatted: bool = False
    link: str = ""
    span: int = 1
    next_item: int = 1


class _Page:
    def __init__(self, markup: str, with_links: bool) -> None:
        self.lines: list[str] = []
        self.unseen: list[str] = []
        self._with_links = with_links
        self._rules = stylesheets.rules("".join(_STYLESHEET.findall(markup)))
        # White text is hidden only if no stylesheet can have put a colour behind it.
        has_styles = re.search(r"(?i)<style|stylesheet", markup)
        self._open = [_Open("", {"background": "unknown" if has_styles else "white"})]
        self._line: list[str] = []
        self._rows: list[list[list[str]]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        if tag in _BLOCKS:
            self._end_line(is_forced=tag == "br" and parent.is_preformatted)
        element = _Open(tag, parent.inherited, len(self.lines), parent.is_removed, parent.is_hidden)
        element.is_preformatted = parent.is_preformatted or tag in ("pre", "textarea")
        if (attributes or self._rules) and (style := self._style(tag, attributes)):
            element.inherited = stylesheets.inherit(parent.inherited, style)
            element.is_removed = parent.is_removed or stylesheets.removes(style)
            element.is_hidden = element.is_removed or stylesheets.blanks(element.inherited)
        if tag == "template":
            element.is_removed = element.is_hidden = True
        if attributes:
            element.link = attributes.get("href", "") if self._with_links and tag == "a" else ""
            element.span = min(_count(attributes.get("colspan", "")), _WIDEST_CELL)
            element.next_item = _count(attributes.get("start", ""))
        self._open.append(element)
        if tag == "tr":
            self._rows.append([])
        elif tag == "li" and not element.is_hidden:
            self._line.append(f"{parent.next_item}. " if parent.tag == "ol" else "- ")
            parent.next_item += 1
        elif tag == "img" and (description := attributes.get("alt")):
            self.unseen.append(f"\n{description}\n")
        elif tag == "input" and attributes.get("type", "text").lower() in ("text", "email", "tel", "number", "date"):
            self.data(f" {attributes.get('value', '')} ")

    def end(self, tag: str) -> None:
        element = self._open[-1]
        if element.link.lower().startswith(("http:", "https:")) and element.link not in "".join(self._line[-3:]):
            self.data(f" ({element.link})")
        if tag in _BLOCKS and tag != "br":
            self._end_line()
        self._open.pop()
        if element.is_hidden and not self._open[-1].is_hidden:
            self.unseen.append("\n")
        if tag in ("td", "th") and self._open[-1].tag == "tr" and not element.is_removed:
            self._rows[-1] += [self.lines[element.first_line :], *[[]] * (element.span - 1)]
            del self.lines[element.first_line :]
        elif tag == "tr":
            self._end_row(self._rows.pop())

    def data(self, text: str) -> None:
        element = self._open[-1]
        if element.tag in ("script", "style"):
            return
        if element.is_hidden:
            self.unseen.append(_SPACES.sub(" ", text))
        else:
            self._line.append(with_line_feeds(text) if element.is_preformatted else _SPACES.sub(" ", text))

    def comment(self, text: str) -> None:
        self.unseen.append(f"\n{_SPACES.sub(' ', text)}\n")

    def close(self) -> None:
        self._end_line()

    def _style(self, tag: str, attributes: dict[str, str]) -> stylesheets.Style:
        style = {name: attributes[old].lower() for old, name in _OLD_STYLE.items() if old in attributes}
        if "hidden" in attributes:
            style["display"] = "none"
        if self._rules:
            names = [*(f".{name}" for name in attributes.get("class", "").split()), f"#{attributes.get('id')}"]
            for selector in (tag, *names, *(tag + name for name in names)):
                style |= self._rules.get(selector, {})
        return style | stylesheets.declarations(attributes["style"]) if "style" in attributes else style

    def _end_line(self, is_forced: bool = False) -> None:
        line = "".join(self._line)
        line = line.strip("\n") if self._open[-1].is_preformatted else " ".join(line.split())
        if self._open[-1].is_hidden:
            self.unseen.append(" ")
        # A list's mark waits for the paragraph inside its item.
        if len(self._line) == 1 and self._open[-1].tag == "li" and re.fullmatch(r"-|\d+\.", line) and not is_forced:
            return
        if line.strip() or is_forced:
            self.lines.append(line)
        self._line.clear()

    def _end_row(self, cells: list[list[str]]) -> None:
        texts = [" ".join(cell) for cell in cells]
        # A table that only lays out the page holds other tables, or long texts.
        is_long = any(len(cell) > _MOST_LINES_IN_A_CELL for cell in cells)
        if len(cells) < 2 or is_long or any("\t" in text for text in texts):
            self.lines += (line for cell in cells for line in cell)
        elif any(texts):
            self.lines.append(row_line(texts))


def _count(written: str) -> int:
    return int(written) if written.isdecimal() and len(written) < 10 else 1
