"""Credentials known by what stands before them: in prose, .env files, JSON and headers."""

import re
from collections.abc import Iterator
from functools import partial

from native_host.detect.echoes import Echoes
from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_PASSWORD_WORDS = (
    r"pass(word|wort|wd|phrase|code)|(seed|recovery) phrase|kennwort|mots? de passe"
    r"|contrasena|(store|key)pass|(\b|_)(pass|pwd|pw|mdp|psk|clave)"
    r"|(\b|_)(pin|otp)([ _-]?code)?|geheim(zahl|nummer)"
    r"|\bidentified by|(security|secret)[ _-]?answer"
    r"|code (secret|confidentiel|d'acces|de verification|de confirmation|du portail|(de la )?porte|de l'alarme)"
    r"|digicode|\b(lockbox|padlock|keybox|key safe)[ _-]?(combination|code)"
    r"|(door|gate|alarm|tur)[ _-]?code|codigo (del portal|de la (puerta|alarma))"
    r"|(verification|backup|access|recovery|one-time|login|2fa|zugangs|bestatigungs|sicherheits|einmal)[ _-]?codes?"
    r"|codigo (secreto|de acceso|de verificacion)"
)
_KEY_WORDS = (
    r"secret([ _-]?key(_base)?)?|token|jeton|credentials?|bearer|authorization|(\b|_)(auth"
    r"|sig|key|cle|cookie)|_(salt|pepper)"
    r"|(api|access|account|private|licen[cs]e|master|signing|encryption)[ _-]?key|session[_-]?id|[?&](sid|code)"
    r"|(cle|clave) (d'|de |de la )?(api|acces|acceso|secrete|secreta|privee|privada)|schlussel"
)
_CUE = Pattern(rf"({_KEY_WORDS}|{_PASSWORD_WORDS})(_?\d|_prod|_dev|_hash)?\b")
_COOKIES = Pattern(r"""\bcookie(: |": ?")[\w.-]+=[^\s;"']+(; [\w.-]+=[^\s;"']+)*""", needs=(b"cookie",))
_AUTHORIZATION = Pattern(
    r"""authorization(: |": ?")((bearer|basic|token|ntlm|negotiate) [\w+/.~-]*\d[\w+/.~-]{5,}=*"""
    r"""|(ntlm|negotiate) [\w+/]{12,}=*|digest \w+=[^\r\n]+)""",
    needs=(b"authorization",),
)
_HEADER_NAME = re.compile(rb'cookie[": ]+|authorization[": ]+\w+ ')
_IS_PASSWORD = re.compile(_PASSWORD_WORDS.encode())
# These name so much else that the value has to look like a key by itself.
_IS_VAGUE = re.compile(rb"_?(?:key|cle|auth|sig|cookie|schlussel)")
_IS_CODE = re.compile(rb"pin|otp|code|codigo|geheim")

_SCHEME = rb"(?:(?:bearer|basic|token|bot) +)?"
# A setting may be written as a name and a value, each under a key of its own.
_THEN_VALUE = rb"""(?:["']?,?(?:\s{1,20}(?:name|id)="\w{1,30}")?\s{1,20}"?value)?"""
_ASSIGNED = re.compile(
    _THEN_VALUE
    + rb"""["'`*\]]{0,3}[ \t]{0,40}(?:(?::=|=>|[=>|\t])(?!=)|:(?![:=])(?:\*\*)?( ?\r?\n\s{0,9})?)[ \t]{0,40}"""
    + _SCHEME
)
_STATED = re.compile(
    rb"(?: [\w'@.-]{1,40}){0,6}?(?: ?:|\s(?:is|was|to|est|sera|etait|ist|war|lautete?|es|era)\b"
    rb"(?: (?:now|still|maintenant|jetzt|ahora|set to|just|\w+ly|ubrigens|nun|desormais|toujours"
    rb"|(?:le|el)(?= \d)))?(?: ?:)?)\s{1,9}"
)
_CHANGED = re.compile(rb"(?:set|chang|updat)\w* ")
_BESIDE = re.compile(
    rb"""(?: (?:der|de la|of the|for the) \w{1,12}| provis\w{4,5}| tempora\w{1,3})?["']?,?(?: -)?\s{1,9}"""
)
_QUOTED = re.compile(
    r'\\"(.{1,300}?)\\"|"((?:[^"\\\n]|\\.){1,4000})"|\'([^\'\n]{1,4000})\'|`([^`\n]{1,300})`'
    r"|[“„«‘]\s?([^“”»’\n]{1,300}?)\s?[“”»’]"
)
_BARE = re.compile(r"""(?:[^\s&;<\\"']++|(?!</|\\[n"]|[&;][A-Za-z_ ]{1,30}=|["'](?:,["']|/?>))\S)+""")
_WORDS_OF_A_PHRASE = re.compile(r"\w+(?: \w+){2,23}(?=\.?[ \t]*(?:\r?\n|\Z))")
_DIGITS_OF_A_CODE = re.compile(r"\d{1,4}(?:[^\S\n]\d{1,4}){1,5}\b")
_PUNCTUATION_AFTER = ".,;:)]}\"'`"
# A value is judged by its start, so that a run of cues with no space in it is not read once for each.
_SAMPLE = 120
# Past the longest quoted value.
_REACH = 4500
_END_OF_FIELD = re.compile(r"[.,;]?[ \t]{0,40}(?:\r?\n|\Z|#)|[&;<]| \w{1,20}=")
PLACEHOLDER = re.compile(
    r"[\W_]+|[xX]+|\$[{(].*|\$[A-Z_]+|\$[a-z_]+|\{.*|<[\w -]*>?|\[[\w -]*\]?|%\(?\w+\)?[s%]|⟦.*|\w+://.*"
    r"|(?:~|\.\.?)?/[a-z_./-]+|--?[a-z-]+|```\w*"
    r"|(?i:(?:your|my|the|path)[_/ -][a-z_/ .-]+|null|none|nil|true|false|yes|no|str|string|required|optional|undefined"
    r"|password|passwort|token|include|bytes|forgot\w*|reset|hidden|redacted|(?:in)?correct|invalid|expired|wrong)"
)
_CODE = re.compile(
    r"[(\[]['\"].*|[&*]?[A-Za-z_]+(?:(?:\.|::"
    r"|->)[A-Za-z_]+)*[(\[<][A-Za-z_\"'&. ,()\[\]<>]*|[a-z_]+\[\d\]|[a-z_]+(?:\.[a-zA-Z_]+)+"
    r"|\w+\.[a-z]{1,4}:\d+"
)
_WORDS = re.compile(r"[^\W\d_]+(?:[-'’/_][^\W\d_]+)*[!?]?|\d{1,4}-?[a-z]+(?:-[a-z]+)*|[(*_]+[^\W\d]+[)*_]*")
_VARIABLE = re.compile(r"[a-z_]+(?:_(?:password|pass|token|secret|key)|Password|Token|Secret|Key)")
_SETTING_NAME = re.compile(r"[A-Z_]+_(?:PASSWORD|PASS|TOKEN|SECRET|KEY)")
_NAME_OR_PATH = re.compile(r"(?:(?:[A-Za-z]+\d?|\d{1,4})(?:[-_/.:]+|\Z))+|\d+")
_THE = re.compile(
    rb"\b(?:my|our|his|her|the|your|mon|notre|le|ton|votre|mein|unser|das|dein|ihr|mi|tu|su|la) [\w-]* ?\Z"
)
_END_OF_CLAUSE = re.compile(r"[.,;]|[ \t]*(?:\r?\n|\Z)| (?:and|et|und|y) ")
# What is said about a password, as opposed to what it is.
_REMARK = re.compile(
    r"\w+(?:ed|ing|ly|[ai]ble|ive|ory|ary|ique|oire|ée?|ad[ao]|id[ao]|ig|lich"
    r"|bar)|(?:ab|ver)?ge\w+(?:t|en)|.*-.*|\w{1,4}"
    r"|(?:in|un)?(?:secure|safe|known|valid[ea]?|válida|correcte?a?|sicher|segura"
    r"|bekannt|korrekt)|strong|short|empty|blank"
    r"|given|shown|hidden|stolen|broken|written|right|wrong|simple|public|private|secret[ae]?|different|present|enough"
    r"|important|better|weaker|there|yours|falsch|schwach|stark|faible|perdu|requis|obligatoria|necesaria|débil|fuerte"
)
_COMPOUND = re.compile(
    rb" (?:managers?|polic(?:y|ies)|fields?|hints?|length|strength|rules?|generator|vault|app|box|prompt|form|page"
    rb"|expiry|format|hashing|requirements?|provider|type)\b"
)
_IN_A_HEADER = re.compile(rb'[,;\t]"?\Z')
_COMPOUND_BEFORE = re.compile(rb"\b(?:gestionnaire|gestor|politique|politica|generateur|generador) de \Z")
_TAKES_WORDS = re.compile(rb"pass(?:wor[dt]|phrase|code)|\w+ phrase|kennwort|mot de passe|contrasena")
_MY = re.compile(rb"\b(?:my|our|mon|ma|notre|meine?|unsere?|mi|nuestra) (?:[\w-]+ ){0,2}[\w-]*\Z")
_CLAUSE = re.compile(
    r"[^\W\d_](?:(?![.,;!?:](?:\s|\Z)| [(-]| (?:and|but|so|et|mais|und|aber|y|pero)"
    r" (?:[Ii]|it|my|the|je|mon|le|ich|mein|das|mi|el|la)\b)[^\n]){2,200}(?<!\s)"
)
_OPENS_A_REMARK = re.compile(
    r"not|no|too|very|so|quite|really|still|now|also|always|never|about|an?|the|in"
    r"|on|at|for|by|to|with|from|of|over|being"
    r"|what|that|just|only|weak|long|old|safe|lost|gone|good|bad|fine|ok|kept|set|due|same|something|it|again"
    r"|trop|très|pas|dans|sur|une?|toujours|bien|zu|nicht|sehr|im|auf|ein|das|schon|noch|weg|alt|muy|demasiado|una|en"
)
_USER_BEFORE = re.compile(
    rb"\b(?:user(?:name)?|login|benutzer(?:name)?|identifiant|usuario)(?: is| ?:)? (?!and|or|und|et|y)[\w.@-]+[ ,/]+\Z"
)
_AFTER_A_USER = Pattern(r"\b(login|credentials|creds|zugang\w*|identifiants|acceso) ?: [\w.@-]+ ?/ ?|/user:\S+ ")
_NAMED_AFTER = Pattern(r"\S{6}\S* (as (the|my|your) password|comme mot de passe|als passwort|como contrasena)")


def _is_made_up(value: str) -> bool:
    """Whether the value could be no word of the sentence around it."""
    return not _WORDS.fullmatch(value) or sum(map(str.isupper, value[1:])) in range(2, len(value) - 2)


def _is_credential(cue: bytes, value: str, *, stated: bool, certain: bool) -> bool:
    """`stated`: after a colon or a verb. `certain`: quoted, or the whole of a field, so even a plain word counts."""
    if PLACEHOLDER.fullmatch(value) or _SETTING_NAME.fullmatch(value):
        return False
    has_digit = any(map(str.isdigit, value))
    if _IS_CODE.search(cue):
        return len(value) >= 4 and has_digit and _is_made_up(value)
    if _IS_PASSWORD.fullmatch(cue.rstrip(b"_0123456789")):
        if certain and stated:
            return len(value) >= 3
        # "Pass" is mostly a verb or a ticket.
        shortest = 4 if stated else 6
        return len(value) >= shortest and _is_made_up(value) and (cue != b"pass" or (stated and " " not in value))
    if " " in value:
        return False
    if _IS_VAGUE.fullmatch(cue) or not stated:
        return len(value) >= 16 and has_digit and not _NAME_OR_PATH.fullmatch(value)
    if certain and len(value) >= 12:
        return True
    return len(value) >= (6 if certain and cue != b"token" else 8) and _is_made_up(value)


def _read_value(source: str, at: int, cue: bytes, *, assigned: bool) -> tuple[int, int] | None:
    """From the source, since a password may well hold what the view would decode, such as %20."""
    if quoted := _QUOTED.match(source, at):
        return quoted.span(quoted.lastindex or 0)
    is_phrase = assigned and b"phrase" in cue
    spaced = _WORDS_OF_A_PHRASE if is_phrase else _DIGITS_OF_A_CODE if _IS_CODE.search(cue) else _BARE
    bare = spaced.match(source, at, at + 2 * _SAMPLE) or _BARE.match(source, at, at + 2 * _SAMPLE)
    if not bare:
        return None
    length = len(bare[0].rstrip(_PUNCTUATION_AFTER))
    closes_its_own = bare[0][length : length + 1] in (")", "]", "}") and any(c in bare[0] for c in "([{")
    return at, at + length + closes_its_own


def _phrase(view: Folded, start: int, at: int) -> Span | None:
    """The writer's own password may be any words at all, so it is hidden unless they read as a remark."""
    if not (view.before(start, _MY, 30) or view.before(start, _USER_BEFORE)) or not (
        phrase := _CLAUSE.match(view.source, at)
    ):
        return None
    first, *rest = phrase[0].lower().split()
    if _OPENS_A_REMARK.fullmatch(first) or _is_made_up(phrase[0].split()[0]) or PLACEHOLDER.fullmatch(phrase[0]):
        return None
    if (
        len(first) > 4
        and _REMARK.fullmatch(first)
        and first.count("-") < 2
        and (len(rest) < 2 or any(map(_OPENS_A_REMARK.fullmatch, rest)))
    ):
        return None
    return Span(*phrase.span(), Kind.SECRET)


def _ends_a_login(view: Folded, start: int, cue: bytes, value: str, last: int) -> bool:
    """In "user admin, password tulip" even a plain word is the password."""
    is_last = (
        len(value) > 4 and _END_OF_FIELD.match(view.source, last) and not _REMARK.fullmatch(value.replace("-", ""))
    )
    return bool(is_last and _IS_PASSWORD.fullmatch(cue)) and view.before(start, _USER_BEFORE)


def _value_after(view: Folded, start: int, end: int) -> Span | None:
    cue = view.lower[start:end]
    if _COMPOUND.match(view.lower, end) or view.before(start, _COMPOUND_BEFORE, 20):
        return None
    for link in (_ASSIGNED, _BESIDE, _STATED):
        if not (joint := link.match(view.lower, end)) or (b"\n" in joint[0] and view.before(start, _IN_A_HEADER, 2)):
            continue
        if joint[0].rstrip().endswith(b" to") and not view.before(joint.end(), _CHANGED, 80):
            continue
        at = view.origin(joint.end())
        is_told = link is not _BESIDE and _TAKES_WORDS.fullmatch(cue) and joint[0].strip()[-1:] not in b"=>|"
        if is_told and (phrase := _phrase(view, start, at)):
            return phrase
        if not (place := _read_value(view.source, at, cue, assigned=link is _ASSIGNED)):
            continue
        first, last = place
        value, is_quoted = view.source[first:last][:_SAMPLE], first > at
        if " " in value and view.source[at] == "`":
            continue  # A command in Markdown.
        if not is_quoted and (_CODE.fullmatch(value) or _VARIABLE.fullmatch(value)):
            continue
        if link is _STATED:
            # "La clave es practicar" is advice.
            is_told = cue != b"clave" and bool(_IS_PASSWORD.fullmatch(cue)) and view.before(start, _THE)
            is_whole = is_told and not _REMARK.fullmatch(value) and _END_OF_CLAUSE.match(view.source, last)
        else:
            is_whole = link is _ASSIGNED and not joint[1] and _END_OF_FIELD.match(view.source, last)
        is_login = _ends_a_login(view, start, cue, value, last)
        certain = is_quoted or bool(is_whole) or is_login
        if _is_credential(cue, value, stated=link is not _BESIDE or is_login, certain=certain):
            if not is_quoted and last - first > _SAMPLE and (whole := _BARE.match(view.source, first)):
                last = max(last, whole.end())
            return Span(first, last, Kind.SECRET)
    return None


def find(view: Folded) -> Iterator[Span]:
    done, values = 0, Echoes(view.source, _REACH, partial(_value_after, view))
    for start, end in _CUE.spans(view.lower):
        if (at := view.origin(start)) >= done and (span := values.verdict(at, start, end)):
            done = span.end
            yield span
    for start, _ in _NAMED_AFTER.spans(view.lower):
        span = view.span(start, view.lower.index(b" ", start), Kind.SECRET)
        if _is_credential(b"password", view.source[span.start : span.end][:_SAMPLE], stated=False, certain=False):
            yield span
    for _, end in _AFTER_A_USER.spans(view.lower):
        place = _read_value(view.source, view.origin(end), b"password", assigned=False)
        if place and _is_credential(b"password", view.source[slice(*place)], stated=False, certain=False):
            yield Span(*place, Kind.SECRET)
    for start, end in (*_COOKIES.spans(view.lower), *_AUTHORIZATION.spans(view.lower)):
        if name := _HEADER_NAME.match(view.lower, start):
            yield view.span(name.end(), end, Kind.SECRET)
