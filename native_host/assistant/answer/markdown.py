"""The filtered tree as text, to copy or export. Parsed again, it holds no link or image that the tree did not."""

import itertools
import re
from collections.abc import Iterable, Sequence

from native_host.protocol.answer import Node

_WRAPPERS = {"strong": "**", "em": "*", "s": "~~"}
_INLINE_TAGS = {*_WRAPPERS, "code", "a", "br", "span"}
_RULES = {None: "---", "left": ":--", "center": ":-:", "right": "--:"}
_NEWLINE = re.compile(r"\r\n?|\n")
_ENTITY = r"&(?=#?\w{1,32};)"
_SYNTAX = re.compile(
    rf"`|\\(?![^\W_])|<(?! )|{_ENTITY}"
    r"|(?<! )\*|\*(?! )|(?<![^\W_])_|_(?![^\W_])|~(?![^~])|(?<=~)~"
    # Brackets are harmless unless a target follows, or the single word of a link definition.
    r"|(?<=\])(?:\(|:(?! \w+ \w))"
)
_LABEL_SYNTAX = re.compile(r"[\[\]]")
# GitHub links a lone `www.` together with whatever element follows it.
_LONE_WWW = re.compile(r"(?<=www)(?<![a-z0-9@]www)\.", re.IGNORECASE)
_LINE_SYNTAX = re.compile(r"^(?:\d{1,9}(?=[.)](?:\s|$))|(?=>|#{1,6}(?:\s|$)|[-+*](?:\s|$)|[-=|:][-=|:\s]*$))")
_TARGET_SYNTAX = re.compile(rf"[\\()<>]|{_ENTITY}")


def to_markdown(blocks: Sequence[Node]) -> str:
    return _blocks(blocks)


def plain_text(blocks: Sequence[Node]) -> str:
    """The words alone, for searching and for titles."""
    return "\n\n".join(map(_plain, blocks))


def text_of(content: Iterable[Node | str]) -> str:
    text = ""
    for child in content:
        text += child if isinstance(child, str) else "\n" if child.tag == "br" else text_of(child.children)
    return text


def is_plain(child: Node | str) -> bool:
    """Whether it is text, styled or not."""
    return isinstance(child, str) or child.tag == "span"


def _plain(node: Node) -> str:
    if all(map(_is_inline, node.children)):
        return text_of(node.children)
    return ("\t" if node.tag == "tr" else "\n").join(map(_plain, _paragraphs(node.children)))


def _is_inline(child: Node | str) -> bool:
    return isinstance(child, str) or child.tag in _INLINE_TAGS


def _elements(content: Iterable[Node | str]) -> list[Node]:
    return [child for child in content if isinstance(child, Node)]


def _paragraphs(content: Sequence[Node | str]) -> list[Node]:
    """Blocks only: the text that a tight list item holds directly becomes a paragraph."""
    runs = itertools.groupby(content, _is_inline)
    return [block for inline, run in runs for block in ([Node("p", list(run))] if inline else _elements(run))]


def _blocks(content: Sequence[Node | str]) -> str:
    blocks = _paragraphs(content)
    # Only a list that may interrupt a paragraph can follow an item's text without an empty line.
    tight = len(blocks) == 2 and _is_inline(content[0]) and blocks[1].tag in ("ul", "ol") and blocks[1].start == 1
    written = [text for text in map(_block, blocks) if text]
    tight = tight and bool(re.match(r"\S+ +\S", written[-1]))
    return ("\n" if tight else "\n\n").join(written)


def _block(node: Node) -> str:
    match node.tag:
        case "p":
            lines = (line.strip() for line in _NEWLINE.split(_inline(node.children)))
            return "\n".join(_LINE_SYNTAX.sub(lambda start: f"{start[0]}\\", line) for line in lines)
        case "blockquote":
            return _indent(_blocks(node.children), "> ", "> ")
        case "ul" | "ol":
            return _list(node)
        case "pre":
            code = _NEWLINE.sub("\n", text_of(node.children))
            fence = _backticks(code, 3)
            return f"{fence}{node.language}\n{code}\n{fence}"
        case "hr":
            return "***"
        case "table":
            return _table(node)
    return f"{'#' * int(node.tag[1])} {_one_line(_inline(node.children))}"


def _list(node: Node) -> str:
    items = _elements(node.children)
    loose = any(child.tag == "p" for item in items for child in _elements(item.children))
    # A number of ten digits starts no item.
    marks = (f"{min(node.start + n, 999_999_999)}. " if node.tag == "ol" else "- " for n in itertools.count())
    written = (_indent(_blocks(item.children), mark, " " * len(mark)) for item, mark in zip(items, marks, strict=False))
    return ("\n\n" if loose else "\n").join(written)


def _table(node: Node) -> str:
    rows = [_elements(row.children) for part in _elements(node.children) for row in _elements(part.children)]
    cells = [[_one_line(_inline(cell.children)).replace("|", "\\|") for cell in row] for row in rows]
    cells.insert(1, [_RULES[cell.align] for cell in rows[0]])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def _indent(text: str, first: str, others: str) -> str:
    head, *lines = text.split("\n")
    return "\n".join([first + head, *(others + line if line else others.rstrip() for line in lines)])


def _inline(content: Sequence[Node | str], in_link: bool = False) -> str:
    parts: list[str] = []
    for child in _without_spans(content):
        if isinstance(child, str):
            parts.append((_LABEL_SYNTAX if in_link else _LONE_WWW).sub(_escaped, _SYNTAX.sub(_escaped, child)))
        elif child.tag == "br":
            parts.append("\n")
        elif child.tag == "code":
            parts.append(_code_span(text_of(child.children)))
        elif child.tag == "a":
            if parts and parts[-1].endswith("!"):
                parts[-1] = parts[-1][:-1] + "\\!"
            parts.append(_link(child))
        else:
            parts.append(_WRAPPERS[child.tag] + _inline(child.children, in_link) + _WRAPPERS[child.tag])
    return "".join(parts)


def _escaped(syntax: re.Match[str]) -> str:
    """A template would be looked up anew for each line."""
    return f"\\{syntax[0]}"


def _without_spans(content: Sequence[Node | str]) -> Iterable[Node | str]:
    """A span is joined to the text around it, since syntax can form across its edge."""
    for is_text, run in itertools.groupby(content, is_plain):
        children = list(run)
        yield from ["".join(map(_written, children))] if is_text else children


def _written(child: Node | str) -> str:
    if isinstance(child, str):
        return child
    return f"[{text_of([child])}]" if child.style == "citation" else text_of([child])


def _link(node: Node) -> str:
    # The brackets mark where the address ends, whatever text follows.
    if node.children in ([node.href], [node.href.removesuffix("/")]):
        return f"<{text_of(node.children)}>"
    target = _TARGET_SYNTAX.sub(_escaped, node.href)
    return f"[{_one_line(_inline(node.children, in_link=True))}]({target})"


def _code_span(code: str) -> str:
    code = _one_line(code)
    fence = _backticks(code, 1)
    padding = " " if "`" in code or (code.strip() and code[0] == code[-1] == " ") else ""
    return f"{fence}{padding}{code}{padding}{fence}"


def _backticks(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _one_line(text: str) -> str:
    return _NEWLINE.sub(" ", text)
