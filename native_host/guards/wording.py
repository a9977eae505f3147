"""Brings a label into the one form that the wording tables are written in."""

import re
import unicodedata

_CAMEL_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SEPARATORS = re.compile(r"[^a-z0-9]+")
_LOOK_ALIKES = str.maketrans("авеікмнорстухѕјԁαβεικνορτυχı", "abeikmhopctyxsjdabeikvoptuxi")


def fold(label: str) -> str:
    """Lower-case ASCII words with one space between them: accents and invisible characters go, camelCase is split."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", label) if unicodedata.category(c) not in ("Mn", "Cf"))
    return _SEPARATORS.sub(" ", _CAMEL_JOINT.sub(" ", bare).casefold().translate(_LOOK_ALIKES)).strip()


def any_phrase(*phrases: str) -> str:
    """A pattern, valid in Python and JavaScript, for any of these patterns as whole words of a folded label."""
    return rf"\b(?:{'|'.join(phrases)})\b"
