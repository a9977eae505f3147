"""Turns a model's Markdown into the filtered tree."""

import re
from collections.abc import Container
from typing import Literal, cast

from markdown_it.token import Token

from native_host.assistant.answer.highlight import Highlighter
from native_host.assistant.answer.inline import InlineRenderer
from native_host.assistant.answer.parser import Restore, parse
from native_host.assistant.sums.calculator import Calculator
from native_host.privacy.markers import Markers
from native_host.protocol.answer import Node, Tag

_LANGUAGE = re.compile(r"[a-z][a-z0-9+#-]{0,29}")
_ALIGNMENTS: dict[object, Literal["left", "center", "right"]] = {
    "text-align:left": "left",
    "text-align:center": "center",
    "text-align:right": "right",
}


def render(
    markdown: str,
    restore: Restore,
    allowed: Container[str],
    calculator: Calculator | None = None,
    broken: set[str] | None = None,
) -> list[Node]:
    """The blocks of an answer. `restore` puts values back in a run of text; `allowed` is from `addresses_in`.

    Each address that is broken up is added to `broken`.
    """
    return build_blocks(parse(markdown, restore, {}), restore, allowed, calculator, broken)


def build_blocks(
    tokens: list[Token],
    restore: Restore,
    allowed: Container[str],
    calculator: Calculator | None,
    broken: set[str] | None = None,
) -> list[Node]:
    """One node for each block at the top level of the tokens."""
    inline = InlineRenderer(restore, allowed, calculator or Calculator(Markers()), set() if broken is None else broken)
    highlighter = Highlighter()
    stack = [Node("blockquote", [])]
    for token in tokens:
        parent = stack[-1]
        if token.hidden:
            continue
        if token.nesting < 0:
            stack.pop()
        elif token.type == "inline":
            parent.children += inline.render(token.children or [], in_cell=parent.tag in ("th", "td"))
        elif token.type in ("fence", "code_block"):
            named = _LANGUAGE.match(token.info.strip().lower())
            language = named[0] if named else ""
            code = restore(token.content.removesuffix("\n"))
            parent.children.append(Node("pre", highlighter.colour(code, language), language=language))
        else:
            align, start = _ALIGNMENTS.get(token.attrs.get("style")), int(token.attrs.get("start", 1))
            node = Node(cast(Tag, token.tag), [], align=align, start=start)
            parent.children.append(node)
            stack += [node] * token.nesting
    return cast(list[Node], stack[0].children)
