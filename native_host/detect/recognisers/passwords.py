"""Credentials known by what stands before them: in prose, .env files, JSON, headers, commands and addresses."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_PASSWORD_WORDS = (
    r"pass(word|wort|wd|phrase|code)|kennwort|mots? de passe|contrasena|(\b|_)(pass|pwd|pw|mdp|psk|clave)"
    r"|\b(pin|otp)([ _-]?code)?|geheim(zahl|nummer)|code (secret|d'acces|de verification|de confirmation)"
    r"|(verification|access|recovery|one-time|login|2fa|zugangs|bestatigungs|sicherheits|einmal)[ _-]?code"
    r"|codigo (secreto|de acceso|de verificacion)"
)
_KEY_WORDS = (
    r"secret([ _-]?key(_base)?)?|token|jeton|credentials?|bearer|authorization|(\b|_)(auth|sig|key|cle|cookie)"
    r"|(api|access|account|private|licen[cs]e|master|signing|encryption)[ _-]?key|session[_-]?id"
    r"|(cle|clave) (d'|de |de la )?(api|acces|acceso|secrete|secreta|privee|privada)|schlussel"
)
_CUE = Pattern(rf"({_KEY_WORDS}|{_PASSWORD_WORDS})(_?\d|_prod|_dev|_hash)?\b")
_IS_PASSWORD = re.compile(_PASSWORD_WORDS.encode())
# These name so much else that the value has to look like a key by itself.
_IS_VAGUE = re.compile(rb"_?(?:key|cle|auth|sig|cookie|schlussel)")
_IS_CODE = re.compile(rb"pin|otp|code|codigo|geheim")

_SCHEME = rb"(?:(?:bearer|basic|token|bot) +)?"
_ASSIGNED = re.compile(
    rb"""["'`*\]]{0,3}[ \t]{0,40}(?::=|=>|[:=>|\t](?![:=]))(?:\*\*)?[ \t]{0,40}(\r?\n\s{0,9})?""" + _SCHEME
)
_STATED = re.compile(
    rb"(?: [\w'@.-]{1,40}){0,6}?(?: ?:|\s(?:is|was|to|est|sera|ist|lautet|es|sera|era)\b"
    rb"(?: (?:now|still|maintenant|jetzt|ahora|set to|just))?(?: ?:)?)\s{1,9}"
)
_BESIDE = re.compile(rb",?\s{1,9}")
_QUOTED = re.compile(
    r'\\"(.{1,300}?)\\"|"((?:[^"\\\n]|\\.){1,4000})"|\'([^\'\n]{1,4000})\'|`([^`\n]{1,300})`'
    r"|[“„«‘]\s?([^“”»’\n]{1,300}?)\s?[“”»’]"
)
_BARE = re.compile(r"\S+?(?=[.,;:)\]}\"'`]{0,4}(?:\s|\Z)|</|\\n|[&;][A-Za-z_ ]{1,30}=|[\"'],[\"']|\"/?>)")
_LONGEST_BARE = 4000
_END_OF_FIELD = re.compile(r"[.,;]?[ \t]{0,40}(?:\r?\n|\Z|#)|[&;<]")
_PLACEHOLDER = re.compile(
    r"[\W_]+|x+|\$\{.*|\$\(.*|\$[A-Z_]+|\$[a-z_]+|\{.*|<[^>]*>?|\[.*|%\(?\w+\)?[s%]|⟦.*|\w+://.*|(?:~|\.\.?)?/[a-z_./-]+"
    r"|(?i:(?:your|my|the|path)[_/ -][a-z_/ .-]+|null|none|nil|true|false|yes|no|str|string|required|optional|undefined"
    r"|password|passwort|token|include|bytes|forgot\w*|reset|hidden|redacted|(?:in)?correct|invalid|expired|wrong)"
)
_CODE = re.compile(
    r"[&*]?[A-Za-z_]+(?:(?:\.|::|->)[A-Za-z_]+)*[(\[<](?:[A-Za-z_\"'&. ,()\[\]<>]*)|[a-zA-Z_]+(?:\.[a-zA-Z_]+)+"
)
_WORDS = re.compile(r"[^\W\d_]+(?:[-'’/_][^\W\d_]+)*[!?]?|\d{1,4}-?[a-z]+(?:-[a-z]+)*|[(*_]+[^\W\d]+[)*_]*")
_IDENTIFIER = re.compile(r"[A-Za-z]+(?:_[A-Za-z]+)+|\w*(?i:password|token|secret|key)")
_OWNED = re.compile(rb"\b(?:my|our|his|her|mon|notre|mein|unser|mi|nuestra|wi-?fi|wlan|admin|root)[ -](?:\w+ )?\Z")
_ADJECTIVE = re.compile(
    r"\w+(?:ed|ing|ly|ée?|ada|ida)|weak|strong|safe|secure|long|short|good|bad|falsch|sicher|faible"
)

_LOGIN = Pattern(r"://[^\s/:@]*:[^\s/]+@|\b(curl [^\n]*(-u|--user) ?[^\s:]+:|mysql\w* [^\n]* -p|sshpass -p ?)\S+")
_AFTER_THE_USER = re.compile(
    rb"""://[^:]*:(.+)@|curl .*(?:-u|--user) ?[^\s:]+:([^\s"']+)["']?|.* -p ?["']?([^\s"']+)["']?"""
)


def _is_made_up(value: str) -> bool:
    """Whether the value could be no word of the sentence around it."""
    return not _WORDS.fullmatch(value) or sum(map(str.isupper, value[1:])) in range(2, len(value) - 2)


def _is_credential(cue: bytes, value: str, *, stated: bool, certain: bool) -> bool:
    """`stated`: after a colon or a verb. `certain`: quoted, or the whole of a field, so even a plain word counts."""
    if _PLACEHOLDER.fullmatch(value) or _CODE.fullmatch(value):
        return False
    has_digit = any(map(str.isdigit, value))
    if _IS_CODE.search(cue):
        return len(value) >= 4 and has_digit and _is_made_up(value)
    if _IS_PASSWORD.fullmatch(cue.rstrip(b"_0123456789")):
        if certain and stated:
            return len(value) >= 3 and not _IDENTIFIER.fullmatch(value)
        return len(value) >= (4 if stated else 6) and _is_made_up(value) and b"pass" != cue
    if " " in value:
        return False
    if _IS_VAGUE.fullmatch(cue) or not stated:
        return len(value) >= 16 and has_digit and not value.isdigit() and value.count("/") < 2
    if certain and len(value) >= 12 and not _IDENTIFIER.fullmatch(value):
        return True
    return len(value) >= 8 and _is_made_up(value)


def _value_after(view: Folded, start: int, end: int) -> Span | None:
    cue = view.lower[start:end]
    for link in (_ASSIGNED, _BESIDE, _STATED):
        if not (joint := link.match(view.lower, end)):
            continue
        # Read from the source: a password may well hold what the view would decode, such as %20.
        at = view.origin(joint.end())
        if quoted := _QUOTED.match(view.source, at):
            first, last = quoted.span(quoted.lastindex or 0)
        elif bare := _BARE.match(view.source, at, at + _LONGEST_BARE):
            first, last = bare.span()
        else:
            continue
        value = view.source[first:last]
        is_field = link is _ASSIGNED and not joint[1]
        is_owned = link is _STATED and view.before(start, _OWNED) and not _ADJECTIVE.fullmatch(value)
        certain = bool(quoted or ((is_field or is_owned) and _END_OF_FIELD.match(view.source, last)))
        if _is_credential(cue, value, stated=link is not _BESIDE, certain=certain):
            return Span(first, last, Kind.SECRET)
    return None


def find(view: Folded) -> Iterator[Span]:
    done = 0
    for start, end in _CUE.spans(view.lower):
        if view.origin(start) >= done and (span := _value_after(view, start, end)):
            done = span.end
            yield span
    for start, end in _LOGIN.spans(view.lower):
        if login := _AFTER_THE_USER.fullmatch(view.lower, start, end):
            span = view.span(*login.span(login.lastindex or 0), Kind.SECRET)
            if not _PLACEHOLDER.fullmatch(view.source, span.start, span.end):
                yield span
