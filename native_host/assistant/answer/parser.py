"""The Markdown dialect of answers: CommonMark with tables and strikethrough, in which no marker is lost as syntax."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from native_host.assistant.sums.notation import calculation_at

Restore = Callable[[str], str]
References = dict[str, dict[str, Any]]

_DEEPEST_BLOCK = 16
# The parser's work goes by lines and by the signs that may be syntax, far more than by length.
_FIRST_LINES = re.compile(r"(?:[^\r\n]*+(?:\r\n?|\n)){30000}+")
_SIGNS = r"!#&*+:<=>\[\\\]_`{|~)-"
_FIRST_SIGNS = re.compile(rf"(?:[^{_SIGNS}]*+.){{80000}}+", re.DOTALL)
_LONGEST_WORD = 2000
_MOST_TOKENS = 100_000
_DEFINITION = re.compile(r"(\[[^\[\]]{1,999}\]):\s*<?(?:[a-z][a-z0-9+-]*:|//)", re.IGNORECASE)
_UNDERLINE = re.compile(r"[\r\n][ \t>]*+[-=]++[ \t]*+(?![^\r\n])")
_ADDRESS_REST = re.compile(r"://(?:[_~]*+[\w/.%=?#+-](?<!_))*")
_TARGET_SIGN = re.compile(r"[:/.#]|[_ ]\d")


class _Dialect(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """The link filter judges addresses and markers. With a plain word, as in `items[0](x)`, it is no link."""
        return bool(_TARGET_SIGN.search(url))

    def normalizeLink(self, url: str) -> str:
        """Percent-encoding would hide markers."""
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A definition is never shown, so `[EMAIL_1]: work` and `[Contact]: [EMAIL_1]` must not count as one."""
    found = _DEFINITION.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or state.env["restore"](found[1]) != found[1]:
        return False
    return rules_block.reference(state, line, end, silent)


def _too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Past its own limit the parser drops text; this shows it as a paragraph."""
    return state.level >= _DEEPEST_BLOCK and rules_block.paragraph(state, line, end, silent)


def _table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A short row is filled up with empty cells, so a little text can make many."""
    return len(state.tokens) < _MOST_TOKENS and rules_block.table(state, line, end, silent)


def _underlined(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The rule reads each paragraph to its end, and few answers have any underline."""
    return bool(state.env["has_underline"]) and rules_block.lheading(state, line, end, silent)


def _bare_address(state: StateInline, silent: bool) -> bool:
    """Keeps the underscores of `https://host/__init__.py` from becoming emphasis."""
    found = _ADDRESS_REST.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    text = found[0].rstrip("._?")
    if not silent:
        state.pending += text
    state.pos += len(text)
    return True


def _calculation(state: StateInline, silent: bool) -> bool:
    """One token, so that no `*`, `_` or `<` in it is taken for Markdown."""
    found = calculation_at(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("calculation", "", 0).content = found[1]
    state.pos = found.end()
    return True


_PARSER = _Dialect("commonmark", {"html": False}).enable(["table", "strikethrough"])
_PARSER.disable(["html_block", "html_inline"])
_PARSER.block.ruler.at("lheading", _underlined)
_PARSER.block.ruler.at("reference", _definition)
_PARSER.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
_PARSER.block.ruler.before("table", "too_deep", _too_deep)
_PARSER.inline.ruler.after("text", "bare_address", _bare_address)
_PARSER.inline.ruler.after("text", "calculation", _calculation)


def parse(markdown: str, restore: Restore, references: References) -> list[Token]:
    """The tokens of a text. Its link definitions are added to `references`.

    What follows more lines or signs than any real answer has is one block of code.
    """
    end = _end_of_markdown(markdown)
    has_underline = _UNDERLINE.search(markdown, 0, end) is not None
    tokens = _PARSER.parse(
        markdown[:end], {"restore": restore, "references": references, "has_underline": has_underline}
    )
    return [*tokens, Token("code_block", "code", 0, content=markdown[end:])] if markdown[end:].strip() else tokens


def _end_of_markdown(text: str) -> int:
    end = min(found.end() if (found := first.match(text)) else len(text) for first in (_FIRST_LINES, _FIRST_SIGNS))
    if end == len(text):
        return end
    # A marker or an address is not cut in two.
    start = max(0, end - _LONGEST_WORD)
    return text.rfind("\n", start, end) + 1 or text.rfind(" ", start, end) + 1 or end
