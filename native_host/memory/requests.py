"""Finds what the user asks to be remembered, in English, French, German and Spanish."""

import re
from collections.abc import Iterator

from native_host.memory.prose import SENTENCE_END, own_lines, without_bullet

_LEAD = (
    r"¡?(?:(?:please|pls|and|also|oh|ok|okay|hey|hi|so|just|now|btw|by the way|for the future|for later|thanks"
    r"|et|aussi|au fait|s'il (?:te|vous) pla[iî]t|stp|bitte|und|übrigens|y|también|por favor)[,!:]? ){0,3}"
)
_PLEASE = r"(?:,? (?:please|also|always|bien|aussi|s'il (?:te|vous) pla[iî]t|bitte|auch|gut|por favor|también)){0,2}"
_VERB = (
    r"(?:(?:i (?:want|need|would like) you to |i'd like you to |always )?remember|memori[sz]e"
    r"|(?:don'?t|do not|never) forget|(?:keep|bear) (?:(?:that|this|it) )?in mind"
    r"|make a note|note(?= that i\b| that my\b)"
    r"|souviens[- ]toi|souvenez[- ]vous|rappelle[- ]toi|rappelez[- ]vous|retiens|retenez|mémorisez?|n'oubliez? pas"
    r"|gardez? en (?:tête|mémoire)"
    r"|merke? dir|merken sie sich|denke? (?:bitte )?da?ran|erinnere dich(?: daran)?|vergiss (?:bitte )?nicht"
    r"|vergessen sie nicht|recuerd[ae]|recordá|acuérdate|acuerdate|memoriza|no (?:te )?olvides|no olvide"
    r"|ten en cuenta)"
)
_THAT = r"(?: (?:that|(?:de )?que|dass|daß) | qu')"
_THIS = r"(?: (?:that|this|it|the following|ceci|cela|ça|das|dies|folgendes|esto|eso|lo siguiente))?"
_FOR_LATER = r"(?: for (?:later|me|next time|the future)| about me)?"

_REQUEST = re.compile(
    rf"{_LEAD}{_VERB}{_PLEASE}(?:{_THIS}{_FOR_LATER} ?(?P<colon>:) ?|,?{_THAT}| ?[,–—-] "
    r"| (?=(?:i|i'm|my|we|our|to always|to never|je|mon|ma|mes|ich|meine?n?|mi|mis)\b|j'))(?P<statement>.*)",
    re.IGNORECASE,
)
_POLITE_QUESTION = re.compile(
    rf"{_LEAD}(?:(?:can|could|will|would) you (?:please )?(?:remember|keep in mind)"
    r"|(?:peux|pourrais|pouvez)[- ](?:tu|vous) (?:retenir|mémoriser|te souvenir|te rappeler|vous souvenir)"
    rf"|(?:kannst|könntest) du dir (?:bitte )?merken|¿?(?:puedes|podrías) recordar),?{_THAT}(?P<statement>[^?]+)\??",
    re.IGNORECASE,
)
_BARE = rf"{_LEAD}(?:{_VERB}{_PLEASE}{_THIS}|recuérdalo|no lo olvides|souviens-t'en){_FOR_LATER}{_PLEASE} ?[.!]*"
_POINTS_BACK = re.compile(_BARE, re.IGNORECASE)
_TRAILING = re.compile(rf"[,;–—-] {_BARE}$", re.IGNORECASE)
_REMINISCING = re.compile(r"(?:time|day|when|what|how|where|who)\b", re.IGNORECASE)


def asked_to_remember(message: str) -> list[str]:
    """The statements, in the user's words, without the request around them."""
    found: list[str] = []
    lines = own_lines(message)
    for line in lines:
        if (request := _REQUEST.fullmatch(line)) and request["colon"] and not request["statement"]:
            found.extend(map(without_bullet, _block(lines)))
            continue
        found.extend(_in_line(line))
        if line.endswith(":"):
            # What follows "Translate this:" is material, even if it reads like a request.
            break
    return list(dict.fromkeys(text for text in found if any(map(str.isalnum, text)) and not _asks(text)))


def _block(lines: Iterator[str]) -> Iterator[str]:
    """The next run of lines that are not blank."""
    started = False
    for line in lines:
        if line:
            started = True
            yield line
        elif started:
            return


def _in_line(line: str) -> Iterator[str]:
    sentences = iter(SENTENCE_END.split(line))
    previous, quoting = "", False
    for sentence in sentences:
        if quoting:
            pass
        elif _POINTS_BACK.fullmatch(sentence):
            yield previous
        elif polite := _POLITE_QUESTION.fullmatch(sentence):
            if not _REMINISCING.match(polite["statement"]):
                yield polite["statement"].strip()
        elif request := _REQUEST.fullmatch(sentence):
            parts = [request["statement"], *(sentences if request["colon"] else ())]
            yield " ".join(part for part in parts if not _asks(part))
        elif trailing := _TRAILING.search(sentence):
            yield sentence[: trailing.start()].strip()
        elif ": " in sentence:
            return
        quoting ^= sum(map(sentence.count, '"“”„«»')) % 2 == 1
        previous = sentence


def _asks(sentence: str) -> bool:
    return sentence.rstrip("!").endswith("?") or sentence.startswith("¿")
