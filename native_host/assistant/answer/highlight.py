"""Colours code. Whatever is unknown, too large or too slow stays plain, and the text never changes."""

import itertools
import re
import time
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING

from native_host.protocol.answer import Node, Style

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_BUDGET_SECONDS = 0.5
_LONGEST_CODE = 20_000
# One step of a lexer cannot be interrupted, and these are what make its patterns backtrack.
_COSTLY = re.compile(r"^.{400}|\s{120}", re.MULTILINE)
# The model names the language, so it picks among widely used lexers and not among all six hundred.
_LANGUAGES = re.compile(
    r"(?:ba|z)?sh|shell|console|powershell|bat|py(?:thon3?|con)?|js|javascript|jsx|ts|typescript|tsx|json|ya?ml|toml|ini"
    r"|html|xml|s?css|c|cpp|c\+\+|cs|c#|csharp|objc|java|kotlin|scala|swift|go|golang|rs|rust|rb|ruby|php|lua|r|julia"
    r"|dart|elixir|haskell|(?:my|postgre)?sql|graphql|diff|docker(?:file)?|make(?:file)?|nginx|hcl|terraform|(?:la)?tex"
)
_STYLES: dict[str, Style] = {
    "Token.Keyword.Type": "type",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Name.Tag": "keyword",
    "Token.Literal.String": "string",
    "Token.Literal.Number": "number",
    "Token.Comment": "comment",
    "Token.Name.Class": "type",
    "Token.Name.Builtin": "type",
    "Token.Name.Function": "name",
    "Token.Name.Decorator": "name",
    "Token.Name.Attribute": "name",
    "Token.Operator": "operator",
    "Token.Generic.Inserted": "inserted",
    "Token.Generic.Deleted": "deleted",
}


class Highlighter:
    """The code blocks of one answer, which share one budget of processor time."""

    def __init__(self) -> None:
        self._left = _BUDGET_SECONDS

    def colour(self, code: str, language: str) -> list[Node | str]:
        if self._left <= 0 or len(code) > _LONGEST_CODE or not _LANGUAGES.fullmatch(language) or _COSTLY.search(code):
            return [code]
        lexer = _lexer(language)
        deadline = time.thread_time() + self._left
        tokens = itertools.takewhile(lambda _: time.thread_time() < deadline, lexer.get_tokens(code + "\n"))
        styled = [(_style(kind), text) for kind, text in tokens]
        self._left = deadline - time.thread_time()
        if "".join(text for _, text in styled) != code + "\n":
            return [code]
        pieces: list[Node | str] = []
        room = len(code)
        for style, run in itertools.groupby(styled, itemgetter(0)):
            if text := "".join(text for _, text in run)[:room]:
                pieces.append(Node("span", [text], style=style) if style else text)
                room -= len(text)
        return pieces


@cache
def _lexer(language: str) -> "Lexer":
    from pygments.lexers import get_lexer_by_name

    return get_lexer_by_name("yaml" if language == "yml" else language, stripnl=False, startinline=True)


@cache
def _style(kind: object) -> Style | None:
    return next((style for name, style in _STYLES.items() if str(kind).startswith(name)), None)
