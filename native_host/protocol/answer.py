"""The filtered tree that an answer is shown, copied and exported from."""

from typing import Literal

from msgspec import Struct

Tag = Literal[
    "p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "pre", "hr",
    "table", "thead", "tbody", "tr", "th", "td", "strong", "em", "s", "code", "a", "br", "span",
]  # fmt: skip

Style = Literal[
    "keyword", "string", "number", "comment", "name", "type", "operator", "inserted", "deleted",
    "calculated", "not_calculated", "unrestored", "citation",
]  # fmt: skip


class Node(Struct, omit_defaults=True):
    """An element. A string among its children is text and never markup."""

    tag: Tag
    children: "list[Node | str]" = []
    href: str = ""
    """On `a`: an address that the link filter let through."""
    host: str = ""
    """On `a`: the real host, to show beside a label that does not."""
    language: str = ""
    """On `pre`."""
    style: Style | None = None
    """On a `span`: a colour inside `pre`; elsewhere a result, a failed calculation or a marker without a value."""
    align: Literal["left", "center", "right"] | None = None
    """On `th` and `td`."""
    start: int = 1
    """On `ol`."""
