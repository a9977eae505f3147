"""Credentials that give themselves away: vendors' shapes, JWTs, private keys and long random strings."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

_VENDOR_SHAPES = (
    r"(gh[pousr]_|github_pat_|gl(pat|dt|rt|ptt)-)[\w-]{8,}",  # GitHub, GitLab
    r"sk-[\w-]{16,}|(gsk_|xai-|pplx-|hf_|r8_|nvapi-)[A-Za-z0-9]{20,}",  # model providers
    r"([sr]k_(live|test)_|whsec_|sq0(atp|csp)-|shp(at|ss|ca|pa)_)[\w-]{8,}",  # Stripe, Square, Shopify
    r"(AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{12,}",  # AWS
    r"(AIza|GOCSPX-|ya29\.|1//0)[\w-]{16,}(\.[\w-]{16,})*",  # Google
    r"(xox[abeoprs]|xapp)-[\w-]{10,}",  # Slack
    r"SG\.[\w-]{16,}\.[\w-]{16,}|(SK|AC|key-)[0-9a-f]{32}|[0-9a-f]{32}-us\d\d?",  # SendGrid, Twilio, Mailgun, Mailchimp
    r"(npm_|do[opr]_v1_|dapi|lin_api_|ntn_|sbp_|PMAK-)[A-Za-z0-9-]{28,}",
    r"(pypi-Ag|dckr_pat_|hv[sb]\.|AGE-SECRET-KEY-1|ATATT|tskey-|sntry[su]_|glsa_)[\w=-]{20,}",
    r"(bot)?\d{8,10}:AA[\w-]{30,}",  # Telegram
)
_SHAPES = (
    Pattern(
        rf"(\b|_)({'|'.join(_VENDOR_SHAPES)})|\$(2[aby]|argon2i?d?|[156y])\$[\w$=,+/.]{{20,}}"
    ),  # password hashes too
    Pattern(r"\beyJ[\w-]{8,}(\r?\n[\w-]+)*\.[\w-]*(\r?\n)?[\w-]{3,}((\r?\n[\w-]+)*\.[\w-]+)*"),  # JWT
)
_CLASS_NAME = re.compile(rb"sk(?:-[a-z]+\d?){2,}")
_KEY_HEAD = Pattern(r"-* ?BEGIN [A-Z0-9 ]*PRIVATE KEY( BLOCK)? ?-*|Private-Lines: \d+")
_KEY_LINES = re.compile(rb"(?:[\s>]*+(?:(?:Proc-Type|DEK-Info): \S+|[A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/]++=+))*+")
_KEY_END = re.compile(rb"""[\s>]*+(?:[A-Za-z0-9+/=]++[\s>]*+){0,3}-++ ?END [A-Z0-9 ]{0,40}-*""")

_LONG_WORD = Pattern(r"[\w+/-]{20,}=*")
_PIECE = re.compile(rb"[A-Z]?[a-z]+|[A-Z]+|\d+")
_SEGMENT = re.compile(rb"[A-Za-z0-9]+")
_HEX = re.compile(rb"(?:0x)?[0-9a-f]+")
_WORD = re.compile(rb"[A-Za-z][a-z]{3,}")
_CAMEL_CASE = re.compile(rb"[a-z]*+(?:[A-Z][a-z]++)++\d{0,4}")
_NEXT_LINE = re.compile(rb" ?\r?\n[ >]{0,8}([\w+/-]{4,}+=*+)(?![:=@(\w\"']|\.\w)")
_PUBLIC = re.compile(
    rb"(?:base64,|\b(?:ssh-\w+|nistp\d+|h1:) ?|begin [a-z ]*(?:certificate|public key|signature)[a-z ]*-+"
    rb"\s*(?:\w+: .*\s+)*"
    rb"|(?:\b|_)(?:[cu]?id|nonce|integrity|etag|boundary|checksum)\W{1,5})\Z"
)
# Digests, publishable keys, and PNG, JPEG and GIF pictures.
_PUBLIC_START = re.compile(rb"sha\d+-|pk_(?:live|test)_|ivborw0kggo|/9j/|r0lgod")
_IN_ADDRESS = re.compile(rb"(?:https?:|www\.)\S*\Z")
_SAMPLE = 200


def _looks_random(word: bytes) -> bool:
    """Random text changes between capitals, small letters and digits far more often than any identifier."""
    segments = [part for part in _SEGMENT.findall(word[:_SAMPLE]) if not _HEX.fullmatch(part.lower())]
    if max(map(len, segments), default=0) < 12 or _CAMEL_CASE.fullmatch(word):
        return False
    sample = b" ".join(segments)
    changes = len(_PIECE.findall(sample)) - len(segments)
    return changes >= 0.22 * len(sample) and sum(map(len, _WORD.findall(sample))) < 0.5 * len(sample)


def _wrapped_end(view: Folded, end: int) -> int:
    while (line := _NEXT_LINE.match(view.cased, end)) and len(_PIECE.findall(line[1])) > 1 + len(line[1]) // 5:
        if not _WORD.sub(b"", line[1]).strip(b"-_/") or any(next(s.spans(line[1]), None) for s in _SHAPES):
            break
        end = line.end()
    return end


def _private_keys(view: Folded) -> Iterator[Span]:
    for start, head_end in _KEY_HEAD.spans(view.cased):
        # A key that was cut short has no closing line, and is still a key.
        lines = _KEY_LINES.match(view.cased, head_end)
        end = lines.end() if lines else head_end
        if closing := _KEY_END.match(view.cased, end):
            end = closing.end()
        if end > head_end:
            yield view.span(start + view.cased.startswith(b" ", start), end, Kind.SECRET)


def _is_public(view: Folded, start: int) -> bool:
    if _PUBLIC_START.match(view.lower, start) or view.before(start, _PUBLIC, 160):
        return True
    # Which part of a link is secret is for the recogniser of links to say.
    return view.before(start, _IN_ADDRESS, 400)


def _shaped(view: Folded, shape: Pattern) -> Iterator[Span]:
    done = 0
    for start, end in shape.spans(view.cased):
        start += view.cased.startswith(b"_", start)
        if end > done and not _CLASS_NAME.fullmatch(view.cased, start, end):
            done = _wrapped_end(view, end)
            yield view.span(start, done, Kind.SECRET)


def _random(view: Folded) -> Iterator[Span]:
    done = 0
    for start, end in _LONG_WORD.spans(view.cased):
        if end > done and _looks_random(view.cased[start:end]):
            done = _wrapped_end(view, end)
            if not _is_public(view, start):
                yield view.span(start, done, Kind.SECRET)


def find(view: Folded) -> Iterator[Span]:
    yield from _private_keys(view)
    for shape in _SHAPES:
        yield from _shaped(view, shape)
    yield from _random(view)
