"""Keeps credentials out of memory."""

import re

from native_host.detect.spans import Kind, Span
from native_host.detect.values import find_values
from native_host.errors import Fault, SidekeepError
from native_host.language import say

MASK = "[removed]"
_STATED = re.compile(
    r"\b(?:pass(?:word|phrase|code)|(?-i:PIN)|(?:my|the|mon|meine?|mi)\ pin|cv[vc]|(?:seed|recovery)\ phrase"
    r"|mot\ de\ passe|code\ (?:secret|de\ (?:ma\ )?carte(?:\ \w+)?)|\w{0,20}(?:passwort|kennwort)|geheimzahl"
    r"|contraseña|(?:safe|lock|padlock)\ combination)"
    r"(?:[ -](?:code|number))?(?:\ (?:for|to|of|on|at|pour|de|du|für|von|zum|para|del)\ [^\n]{1,60}?)?"
    r"(?:\ (?:is|est|ist|lautet|es)\b|['’]s\ (?=\S*\d)|\ ?[:=])",
    re.IGNORECASE | re.VERBOSE,
)
"""A sentence that says what a password is. The password itself may look like any word."""
_OWN = re.compile(
    rf"(?P<statement>\b(?:my|our|mon|ma|notre|meine?|unsere?|mi|nuestra)\ (?:\w+[ -]){{0,2}}{_STATED.pattern}\ ?)"
    r"(?:(?![.,;!?](?:\s|$))[^\n]){1,200}",
    _STATED.flags,
)
"""The same of the writer's own, to the end of the clause: the detector misses a password of several plain words."""
_UNLABELLED = re.compile(
    r"(?<!\S)(?!(?:what|which|where|this|that|it|here|such|quel|was|wie|das|cuál|esta)\ )\S{4,100}"
    r"(?=\ (?:is|as|est|comme|ist|als|es|como)\ (?:my|our|mon|meine?|mi)\ (?:\w+[ -])?"
    r"(?:pass(?:word|phrase|code)(?!\ (?:manager|vault|store|app|hint|policy))"
    r"|pin|mot\ de\ passe|passwort(?!-)|contraseña)\b)"
    r"|(?P<login>\b(?:log|sign)\ ?(?:in|on)(?:to)?\b[^\n]{0,60}?\ (?:with|is|as)\ \S{1,80}\ (?:/|and)\ )"
    r"(?=\S*\d)\S{6,100}",
    _STATED.flags,
)
"""A password that comes before its label, or after a user name."""


def _find(text: str) -> list[Span]:
    return [span for span in find_values(text, "private", names=False) if span.kind in (Kind.SECRET, Kind.CARD)]


def holds_credential(text: str) -> bool:
    return bool(_STATED.search(text) or _UNLABELLED.search(text) or _find(text))


def refuse_credentials(text: str) -> None:
    if text and holds_credential(text):
        raise SidekeepError(Fault.REFUSED, say("Memory keeps no passwords or keys. Use a password manager."))


def mask_credentials(text: str) -> str:
    pieces, end = [], 0
    for span in _find(text):
        pieces += [text[end : span.start], MASK]
        end = span.end
    masked = _OWN.sub(rf"\g<statement>{MASK}", "".join([*pieces, text[end:]]))
    return _UNLABELLED.sub(rf"\g<login>{MASK}", masked)
