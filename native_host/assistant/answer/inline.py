"""The text of one block: markers are restored and calculations computed first, and links are filtered last."""

import itertools
import re
from bisect import bisect_right
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import cast

from markdown_it.token import Token

from native_host.assistant.answer.markdown import is_plain, text_of
from native_host.assistant.answer.parser import Restore
from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.sums.notation import calculation_at
from native_host.guards.addresses import Address
from native_host.guards.links import break_up, find_addresses, live_address
from native_host.privacy.markers import MARKER_SHAPE, UNKNOWN
from native_host.protocol.answer import Node, Tag

Content = list[Node | str]

_DEEPEST_EMPHASIS = 6
_LONGEST_SHOWN_TARGET = 200
_CELL_BREAK = re.compile(r"<br ?/?>")
_BARE = ("a", "br")
_UNIT_SIGNS = frozenset("$€£%")
_RESULT: Tag = "span"
"""Holds a calculation, and then its result; or a marker that stands for nothing."""


class _Value(Node):
    """Text that the model did not write. It is kept apart until links are filtered, and is plain text after that."""


@dataclass(frozen=True)
class InlineRenderer:
    restore: Restore
    allowed: Container[str]
    calculator: Calculator
    broken: set[str]

    def render(self, tokens: list[Token], in_cell: bool) -> Content:
        return self._filter(self._restore(_nest(tokens, in_cell)), inside=None)

    def _restore(self, content: Content) -> Content:
        restored: Content = []
        for child in _joined(content):
            if isinstance(child, str):
                restored += self._values(child)
            elif child.tag == "br":
                restored.append(child)
            elif child.tag == "a":
                restored += self._link(child)
            elif child.tag == _RESULT:
                restored.append(self._result(text_of(child.children)))
            else:
                restored.append(Node(child.tag, self._restore(child.children)))
        return _without_doubled_signs(_joined(restored))

    def _values(self, text: str) -> Iterable[Node | str]:
        done = 0
        for found in MARKER_SHAPE.finditer(text):
            if (shown := self.restore(found[0])) != found[0]:
                yield self.restore(text[done : found.start()])
                unknown = shown.startswith(UNKNOWN)
                yield Node(_RESULT, [shown], style="unrestored") if unknown else _Value(_RESULT, [shown])
                done = found.end()
        yield self.restore(text[done:])

    def _result(self, expression: str) -> Node:
        text = self.calculator.result(expression)
        return Node(_RESULT, [text], style="not_calculated" if expression in self.calculator.failed else "calculated")

    def _link(self, link: Node) -> Content:
        """A live link, or else its label with the target broken up beside it."""
        label = self._restore(link.children)
        written = text_of(link.children)
        if text_of(label) == written and (value := self.restore(f"[{written}]")) != f"[{written}]":
            # The link's brackets were also those of a marker.
            label = [_Value(_RESULT, [value])]
        target, shown = self.restore(link.href), text_of(label).strip()
        # A page can list an address for each guess at a hidden value, and learn from the click which one went live.
        if target == link.href and not _has_result(label) and (address := live_address(target, self.allowed)):
            return [_anchor(address, label if shown else [address.href])]
        if target.startswith("#"):
            return label
        self.broken.add(target)
        broken = break_up(target[:_LONGEST_SHOWN_TARGET]) + "…" * (len(target) > _LONGEST_SHOWN_TARGET)
        inert = _Value(_RESULT, [broken])
        return [inert] if shown in ("", target, broken) else [*label, " (", inert, ")"]

    def _filter(self, content: Content, inside: str | None) -> Content:
        """Links or breaks up each address in the text. `inside` is the target of the link that holds it."""
        filtered: Content = []
        for is_text, run in itertools.groupby(content, is_plain):
            if is_text:
                filtered += self._addresses(list(run), inside)
                continue
            for child in cast(Iterable[Node], run):
                if child.tag not in ("code", "br"):
                    child.children = self._filter(child.children, child.href or inside)
                filtered.append(child)
        return _joined(filtered)

    def _addresses(self, run: Content, inside: str | None) -> Iterable[Node | str]:
        text, done = text_of(run), 0
        addresses = list(find_addresses(text))
        computed = _computed_words(run) if addresses else b""
        ends = list(itertools.accumulate(len(text_of([child])) for child in run))
        for start, end in addresses:
            written = text[start:end]
            yield from _stretch(run, ends, done, start)
            allowed = () if any(computed[start:end]) else (inside,) if inside else self.allowed
            if address := live_address(written, allowed):
                yield written if inside else _anchor(address, [written])
            else:
                self.broken.add(written)
                yield break_up(written)
            done = end
        yield from _stretch(run, ends, done, len(text))


def _stretch(run: Content, ends: list[int], start: int, end: int) -> Iterable[Node | str]:
    """The characters from `start` to `end` of a run, each in its style. `ends` has the end of each child."""
    while start < end:
        at = bisect_right(ends, start)
        child, offset = run[at], ends[at - 1] if at else 0
        text = text_of([child])[start - offset : end - offset]
        yield text if isinstance(child, str | _Value) else Node(_RESULT, [text], style=child.style)
        start += len(text)


def _without_doubled_signs(content: Content) -> Content:
    """A result brings its own currency or percent sign, and models often write one beside it."""
    for at, (left, right) in enumerate(itertools.pairwise(content)):
        if isinstance(left, str) and isinstance(right, Node) and _is_result(right):
            if left[-1] in _UNIT_SIGNS and left[-1] in text_of(right.children):
                content[at] = text_of([content[at]])[:-1]
        elif isinstance(right, str) and isinstance(left, Node) and _is_result(left):
            sign = right.removeprefix(" ")[:1]
            if sign in _UNIT_SIGNS and text_of(left.children).endswith(sign) and not right.lstrip()[1:2].isdigit():
                content[at + 1] = right.removeprefix(" ")[1:]
    return content


def _is_result(node: Node) -> bool:
    return node.tag == _RESULT and not isinstance(node, _Value)


def _has_result(content: Content) -> bool:
    return any(isinstance(child, Node) and (_is_result(child) or _has_result(child.children)) for child in content)


def _computed_words(run: Content) -> bytearray:
    """For each character, whether it is in a result or a value, or in a word that touches one, even an empty one."""
    computed = bytearray()
    for at, child in enumerate(run):
        if isinstance(child, Node):
            computed += b"\1" * len(text_of(child.children))
            continue
        first = len(child.partition(" ")[0]) if at else 0
        last = len(child.rpartition(" ")[2]) if at + 1 < len(run) else 0
        computed += (b"\1" * first + bytes(max(0, len(child) - first - last))).ljust(len(child), b"\1")
    return computed


def _anchor(address: Address, label: Content) -> Node:
    shows_host = re.fullmatch(rf"(?:https?://)?{re.escape(address.host)}(?::\d+)?(?:/\S*)?", text_of(label))
    return Node("a", label, href=address.href, host="" if shows_host else address.host)


def _nest(tokens: list[Token], in_cell: bool) -> Content:
    """The tokens as a tree whose links are not judged yet. An image is a link to it, and links do not nest."""
    stack: list[Content] = [[]]
    in_link = False
    for token in tokens:
        here = stack[-1]
        if token.nesting < 0:
            stack.pop()
            in_link = in_link and token.tag != "a"
        elif token.nesting > 0:
            node = Node(cast(Tag, token.tag), [], href=str(token.attrs.get("href", "")))
            kept = not in_link if token.tag == "a" else len(stack) <= _DEEPEST_EMPHASIS
            in_link = in_link or token.tag == "a"
            here += [node] * kept
            stack.append(node.children if kept else here)
        elif token.type == "image":
            label = _joined([_described(part) for part in token.children or []])
            here += label or ["image"] if in_link else [Node("a", label, href=str(token.attrs["src"]))]
        elif token.type == "calculation":
            here.append(Node(_RESULT, [token.content]))
        elif token.type == "code_inline":
            here.append(_code(token.content))
        elif token.tag == "br":
            here.append(Node("br"))
        else:
            # A table cell has no other way to hold a line break.
            first, *lines = _CELL_BREAK.split(token.content) if in_cell else [token.content]
            here.append(first)
            for line in lines:
                here += [Node("br"), line]
    return stack[0]


def _described(part: Token) -> Node | str:
    """A piece of an image's description."""
    return Node(_RESULT, [part.content]) if part.type == "calculation" else part.content or " " * (part.tag == "br")


def _code(code: str) -> Node:
    """Models put backticks around a calculation over markers. Any other braces are code."""
    found = calculation_at(code, 0, len(code))
    if found and found[0] == code and MARKER_SHAPE.search(found[1]):
        return Node(_RESULT, [found[1]])
    return Node("code", [code])


def _joined(content: Content) -> Content:
    """Without empty elements, and with neighbouring text, or code, as one."""
    joined: Content = []
    filled = (child for child in content if (child if isinstance(child, str) else child.children or child.tag in _BARE))
    for tag, run in itertools.groupby(filled, lambda child: "" if isinstance(child, str) else child.tag):
        if tag == "":
            joined.append(text_of(run))
        elif tag == "code":
            joined.append(Node("code", [text_of(run)]))
        else:
            joined += run
    return joined
