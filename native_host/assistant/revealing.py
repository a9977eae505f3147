"""Reveal and retry: tells when hiding spoiled an answer, and reveals what the user picks."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from native_host.assistant.conversation import Conversation
from native_host.assistant.services import Services
from native_host.detect.spans import Kind
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.privacy.exchange import Secrecy
from native_host.privacy.known import Known, Rules
from native_host.privacy.markers import MARKER_SHAPE, Markers, marker_in
from native_host.privacy.redaction import marked
from native_host.privacy.showing import LISTED, Sighting
from native_host.privacy.spelling import handle_of
from native_host.protocol.methods.privacy import HiddenValues
from native_host.protocol.turns import Spoiled

_NEAR = r"[^.!?\n]{0,80}?"
_UNABLE = (
    r"can(?:no|['’])t|unable|not able|do(?: no|n['’])t (?:have|know|see)|impossible|no (?:way|access)|without"
    r"|ne (?:peux|vois|connais|dispose) pas|sans|kann|nicht|ohne|no (?:puedo|veo|tengo|conozco)|sin"
)
_STAND_IN = (
    r"redacted|placeholders?|masked|anonymi[sz]ed|(?:actual|real) (?:value|amount|number|name|address|figure)s?"
    r"|masquée?s?|anonymisée?s?|valeurs? réelles?|platzhaltern?|geschwärzte?n?|anonymisierte?n?|maskierte?n?"
    r"|tatsächlichen? (?:wert|betr[aä]g)e?|marcador(?:es)?|enmascarad[oa]s?|anonimizad[oa]s?|valor(?:es)? real(?:es)?"
)
_CANNOT_SEE = re.compile(
    rf"\b(?:{_UNABLE})\b{_NEAR}\b(?:{_STAND_IN})\b|\b(?:{_STAND_IN})\b{_NEAR}\b(?:{_UNABLE})\b"
    r"|\b(?:is|are|was|were|been|be|only see|just) (?:an? )?(?:redacted|placeholders?)\b"
    rf"|\b(?:can(?:no|['’])t|unable to) (?:see|read|tell|determine|verify|check)\b{_NEAR}\b(?:hidden|markers?)\b",
    re.IGNORECASE,
)


def spoiled(said: str, markers: Markers, calculation_failed: bool) -> Spoiled | None:
    """`said` is the answer as the model wrote it."""
    if not markers.values:
        return None
    written = dict.fromkeys(map(marker_in, MARKER_SHAPE.finditer(said)))
    named = [marker for marker in written if marker in markers.values][:LISTED]
    if calculation_failed:
        return Spoiled("calculation", say("A calculation on hidden values could not be done."), named)
    if markers.unknown_in(said):
        return Spoiled("unknown_marker", say("The model named a hidden value that does not exist."), named)
    if _CANNOT_SEE.search(said):
        return Spoiled("cannot_see", say("The model seems to have needed a hidden value."), named)
    return None


def reveal(conversation: Conversation, handles: Sequence[str], kinds: Sequence[Kind], rules: Rules) -> Conversation:
    if Kind.SECRET in kinds:
        raise SidekeepError(Fault.REFUSED, say("Credentials are revealed one by one. Pick the one that you mean."))
    secrecy = conversation.secrecy
    by_kind = (
        [handle_of(each.identity) for each in _still_hidden(secrecy, rules) if each.kind in kinds] if kinds else []
    )
    return replace(conversation, secrecy=replace(secrecy, revealed={*secrecy.revealed, *handles, *by_kind}))


def hidden_in(services: Services, id: str, offset: int) -> HiddenValues:
    conversation = services.history.load(id)
    missed = conversation.turns[-1].receipt.spoiled if conversation.turns else None
    first = set(missed.markers if missed else ())
    hidden = sorted(
        _still_hidden(conversation.secrecy, services.findings.rules()), key=lambda each: each.marker not in first
    )
    places = {each.marker: each.where for turn in reversed(conversation.turns) for each in turn.receipt.hidden}
    page = hidden[offset : offset + LISTED]
    return HiddenValues([replace(each.chip(), where=places.get(each.marker, "")) for each in page], len(hidden))


def _still_hidden(secrecy: Secrecy, rules: Rules) -> list[Sighting]:
    known, values = Known(rules, secrecy.revealed), marked(secrecy.markers)
    known.learn(values | secrecy.unsent)
    sightings: dict[str, Sighting] = {}
    for value in values:
        if not known.is_readable(kind := known.kinds[value], value):
            key = known.identity(kind, value)
            sightings.setdefault(key, Sighting(secrecy.markers.markers[value], kind, value, key))
    return list(sightings.values())
