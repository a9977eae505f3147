"""Tells which entries of a recording may be a password, though the page does not mark their field as sensitive.

A wrong yes costs little: the parameter has no default, and is asked for at each replay.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from native_host.guards.addresses import parse_address
from native_host.guards.fields import sensitive_kind
from native_host.guards.signs import SIGN_WORDING
from native_host.guards.wording import any_phrase, fold
from native_host.protocol.methods.recipe import Recorded

_SECRET_FIELD = re.compile(
    any_phrase(
        r"secrets?|pass|pw|psw|key|token|credentials?|phrase|(?:magic|safe|code) ?word|wpa\d?|psk",
        r"(?<!post )(?<!postal )(?<!zip )(?<!area )(?<!country )code(?! postal)|passe|cle|clave|schlussel|geheim\w*",
    )
)
_LETTING_IN = re.compile(
    f"{SIGN_WORDING['signIn']}|{any_phrase(r'unlock|let me in|authenticate|auth|deverrouiller|entsperren|desbloquear')}"
)
_TOGGLE = re.compile(r"(?:show|hide|reveal|afficher|masquer|anzeigen|mostrar|ocultar)|(?:\w+ )?(?:eye|visibility)\b.*")
_USER_NAME = re.compile(any_phrase(r"user ?(?:name|id)|^user|identifiant|utilisateur|benutzer\w*|usuario"))
_WORD_AND_MORE = re.compile(r"(?=\S{6,64}$)(?=.*[a-z]{4})(?=.*[\d!#$%*])(?!.*(?:@[\w-]+\.\w|://)).+")
"""Such as "hunter2", but no e-mail address or link."""


def possible_passwords(events: Sequence[Recorded]) -> Iterator[str]:
    for url, on_page in groupby(events, lambda event: event.url):
        visit = list(on_page)
        path = address.path if (address := parse_address(url)) else ""
        is_door = _LETTING_IN.search(fold(path)) or any(map(_opens_or_reveals, visit))
        before = ""
        for event in (each for each in visit if each.did == "fill"):
            wordings = _wordings(event)
            is_named = sensitive_kind("", "", *wordings) or any(_SECRET_FIELD.search(fold(it)) for it in wordings)
            if event.value and (
                is_door or is_named or _USER_NAME.search(before) or _WORD_AND_MORE.fullmatch(event.value)
            ):
                yield event.value
            before = fold(" ".join(wordings))


def _wordings(event: Recorded) -> list[str]:
    """With its id, and without its place among other elements or a heading that it shares with them."""
    has_name = any(cue.by == "role" and cue.text for cue in event.cues)
    cues = [cue.text.rpartition(" > ")[2] for cue in event.cues if cue.by != "question" or not has_name]
    return [*cues, *(event.element.labels if event.element else ())]


def _opens_or_reveals(event: Recorded) -> bool:
    """Whether it signs in, or is the switch that shows what a field holds."""
    if (element := event.element) is None:
        return False
    names = element.form.submit_names if element.form else []
    if event.did in ("click", "check") and element.role != "link":
        if _TOGGLE.fullmatch(fold(element.name)) or sensitive_kind("", "", element.name) == "password":
            return True
        names = [*names, element.name]
    return any(_LETTING_IN.search(fold(name)) for name in names)
