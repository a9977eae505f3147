"""The parts of a name that give it away when they appear alone."""

import re

from native_host.detect.folding import Folded
from native_host.detect.names.lexicon import word_list
from native_host.detect.spans import Kind

LEGAL_FORM = re.compile(
    r"(?:[ ,&]{1,3}(?:inc|incorporated|llc|llp|ltda?|limited|plc|corp|corporation|co|pty|pvt|gmbh|mbh|ag|kg|se|ug"
    r"|ohg|gbr|e\.? ?v|s\.?a\.?r\.?l|s\.?a\.?s|s\.?[al]\.?u?|s\.?p\.?a|s\.?r\.?l|[bn]\.?v|l\.?p"
    r"|ab|oy|eurl)\b\.?){1,4}\Z",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\s,.]+")
_SHORTEST = 3
_FIRST_IDEOGRAPH = "\u3400"


def is_long_enough(name: str) -> bool:
    """To be sought without a cue. Two characters are a whole name in Chinese, Japanese and Korean."""
    return len(name) >= _SHORTEST - (name >= _FIRST_IDEOGRAPH)


def _is_telling(part: str) -> bool:
    """False for an everyday word or a well-known place. Several words together tell, whatever they are."""
    spelling = part.lower() if part.isascii() else Folded(part).lower.decode()
    return is_long_enough(part) and spelling not in word_list("ordinary")


def parts_of(name: str, kind: Kind) -> list[str]:
    if kind is Kind.PERSON:
        words = _WORD.findall(name)
        parts = words + [half for word in words for half in word.split("-")] if "-" in name else words
    elif kind is Kind.COMPANY:
        parts = [LEGAL_FORM.sub("", name), *_WORD.findall(name)[:1]]
    else:
        return []
    return [part for part in dict.fromkeys(parts) if part != name and _is_telling(part)]
