"""Parses an expression into a tree, by precedence climbing."""

import re
from typing import NamedTuple

from native_host.assistant.sums.money import Incalculable
from native_host.language import later, say
from native_host.privacy.markers import MARKER_SHAPE, marker_in

UNREADABLE = later("the expression is not understood")
NO_RANGE = later("a range can skip repeated amounts or mix columns")
_DEEPEST = 24
_TOKEN = re.compile(
    r"""(?P<number>[$€£]?\d{1,30}(?:\.\d{1,30})?(?: ?[$€£])?)|["“„«](?P<text>[^"“”»]*)["“”»]|'(?P<quoted>[^']*)'"""
    r"|(?P<word>[^\W\d]\w*)|(?P<sign>\.{2,3}|[<>=!]=|<>|&&|\S)"
)
_SPELLINGS = {
    "×": "*", "·": "*", "x": "*", "of": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "!=", "<>": "!=",
    "==": "=", "...": "..", "…": "..", "to": "..", ";": ",", "&&": "and", "[": "(", "]": ")",
}  # fmt: skip
_LEVELS = [("or",), ("and",), ("<", "<=", ">", ">=", "=", "!="), ("+", "-"), ("*", "/")]
_FIXED_ARITY = ("round", "if")


class Term(NamedTuple):
    kind: str
    """A token's kind, or one of `call`, `chain`, `label`, `percent` and `minus`."""
    text: str = ""
    parts: tuple["Term", ...] = ()
    """A chain's are operands with signs between them, so that a long sum is not a deep tree."""


def parse(expression: str) -> Term:
    parser = _Parser(_tokens(expression))
    term = parser.chain(0)
    if parser.tokens:
        raise Incalculable(say(UNREADABLE))
    return term


def _tokens(source: str) -> list[Term]:
    tokens, at = [], 0
    while found := _TOKEN.search(source, at):
        if marker := MARKER_SHAPE.match(source, found.start()):
            tokens.append(Term("marker", marker_in(marker)))
            at = marker.end()
            continue
        kind, at = found.lastgroup or "", found.end()
        text = found[kind]
        if kind in ("text", "quoted"):
            tokens.append(Term("text", text))
        elif text in _SPELLINGS or text.lower() in ("and", "or"):
            tokens.append(Term("sign", _SPELLINGS.get(text, text.lower())))
        else:
            tight = text == "," and tokens and tokens[-1].kind == "number" and source[at : at + 1].isdigit()
            tokens.append(Term("tight comma" if tight else kind, text))
    return tokens


class _Parser:
    def __init__(self, tokens: list[Term]) -> None:
        self.tokens = tokens[::-1]
        self._depth = 0

    def chain(self, level: int) -> Term:
        if level == len(_LEVELS):
            return self._operand()
        parts = [self.chain(level + 1)]
        while sign := self._take("sign", *_LEVELS[level]):
            parts += [sign, self.chain(level + 1)]
        return Term("chain", parts=tuple(parts)) if parts[1:] else parts[0]

    def _take(self, kind: str, *texts: str) -> Term | None:
        if self.tokens and self.tokens[-1].kind == kind and (not texts or self.tokens[-1].text in texts):
            return self.tokens.pop()
        return None

    def _need(self, kind: str, *texts: str) -> Term:
        if not (token := self._take(kind, *texts)):
            raise Incalculable(say(UNREADABLE))
        return token

    def _operand(self) -> Term:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise Incalculable(say("the expression is nested too deeply"))
        if sign := self._take("sign", "-", "+"):
            term = Term("minus", parts=(self._operand(),)) if sign.text == "-" else self._operand()
        elif self._take("sign", "("):
            term = self.chain(0)
            self._need("sign", ")")
        elif marker := self._take("marker"):
            if self._take("sign", ".."):
                raise Incalculable(say(NO_RANGE))
            term = marker
        elif word := self._take("word"):
            term = self._call(word.text.lower()) if self._take("sign", "(") else self._words(word)
        else:
            term = self._take("text") or self._need("number")
        self._depth -= 1
        return Term("percent", parts=(term,)) if self._take("sign", "%") else term

    def _words(self, first: Term) -> Term:
        words = [first.text]
        while word := self._take("word"):
            words.append(word.text)
        return Term("text", " ".join(words))

    def _call(self, name: str) -> Term:
        arguments = []
        while True:
            argument = self.chain(0)
            arguments.append(Term("label", parts=(argument, self.chain(0))) if self._take("sign", ":") else argument)
            if self._take("tight comma"):
                if name not in _FIXED_ARITY:
                    raise Incalculable(say("a comma between digits can be read in two ways"))
            elif not self._take("sign", ","):
                self._need("sign", ")")
                return Term("call", name, tuple(arguments))
