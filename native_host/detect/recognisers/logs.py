"""User names and internal host names, known by their place in a log, a path or a shell's prompt."""

import re
from collections.abc import Iterator

from native_host.detect.folding import Folded, Pattern
from native_host.detect.spans import Kind, Span

# They are the same on every machine, or stand for any name in a manual, and a defender needs to read them.
_EVERYONES = re.compile(
    rb"root|admin|administrat(?:or|eur)|guest|nobody|daemon|bin|sys|sync|mail|news|backup|www(?:-data)?|apache2?|httpd?"
    rb"|nginx|postgres|mysql|oracle|redis|mongodb|tomcat|postfix|sshd|s?ftp|git|jenkins|docker|syslog|messagebus|gdm"
    rb"|lightdm|systemd-[\w-]+|_\w+|sa|pi|ubuntu|debian|centos|kali|ec2-user|vagrant|runner|node|app|linuxbrew|jovyan"
    rb"|system|local|network|anonymous|nt|builtin|workgroup|(?:dwm|umfd)-\d+|public|shared|default|all"
    rb"|(?:my|your|some)?[_-]?(?:user|host)?[_-]?(?:name)?|me|you|test|example|foo|unknown|null|none|true|false"
    rb"|localhost(?:\.localdomain)?|server|raspberrypi|(?:host|gateway)\.docker\.internal|[\d.]+|."
    rb"|trace|debug|info|notice|warn(?:ing)?|err(?:or)?|crit(?:ical)?|fatal|std(?:out|err)|ok|success|fail(?:ed|ure)"
)
WINDOWS_ACCOUNTS = frozenset(b"SYSTEM,NT AUTHORITY,LOCAL SERVICE,NETWORK SERVICE,ANONYMOUS LOGON,NULL SID".split(b","))
"""The name finder would take these for people and companies."""
_NAME = r"\w(?:[\w.-]{0,62}\w)?"
_VALUE = re.compile(rf"(?:\w+[\\/])?({_NAME})(?![\w@(\[]|\.\w)|({_NAME})(?=\(uid=)".encode())
_FOLDER = re.compile(_NAME.encode())
_REQUEST = re.compile(rb"(?:get|post|head|put) /\Z")
_LAST_NAME = re.compile(rf"({_NAME})\W*\Z".encode())
_TIME = Pattern(r'\d\d:\d\d:\d\d|audit\(|"(time|ts)\w*"')
_LINE_REACH = 400

_USER_AFTER = Pattern(
    r"\b((accepted|failed) (password|publickey|none|keyboard-interactive\S*|gssapi\S*) for (invalid user )?"
    r"|session (opened|closed) for user |session c?\d+ of user |new user: name=|cron\[\d+\]: \(|su\S*: \(to \S+\) "
    r"|(denied|failed) for user [\"']|uid=\d+\()"
)
_USER_AFTER_IN_A_LOG = Pattern(
    r"\b((invalid|illegal|authenticating|from) user |(password changed|failures) for |user [\"']"
    r"|(r?user|usr|(sasl_|remote_)?user(_?name)?|logname|acct|login)(=[\"'<]?|\": ?\"))"
)
_USER_BEFORE = Pattern(r" \[\d\d/[a-z]{3}/\d{4}:|\(uid=\d| \d+\.\d+\.\d+\.\d+ mozilla/| : ([\w ]+ ; )?tty=")
_WINDOWS_EVENT = (b"security id", b"account domain", b"logon", b"eventid", b"event id")
_WINDOWS_VALUE = r"(:[ \t]+|[\"']?>|\": ?\")"
_WINDOWS_USER = Pattern(
    rf"\b(account name|logon account|(target|subject)username){_WINDOWS_VALUE}", needs=_WINDOWS_EVENT
)
_WINDOWS_HOST = Pattern(
    rf"\b(account domain|(target|subject)domainname|workstation( ?name)?|computer( ?name)?){_WINDOWS_VALUE}",
    needs=_WINDOWS_EVENT,
)
_HOME = Pattern(r"(^|[^\w.)}-]|/var|/export|/usr|/c)/(home|Users)/", needs=(b"/home/", b"/Users/"))
# These read the source: in the view, the \n of \nina is a line break.
_WINDOWS_HOME = re.compile(rf"\\(?i:users)\\\\?({_NAME}(?: \w+(?=\\))?)")
_IN_A_DOMAIN = re.compile(r"\\(?<=[A-Z\d]{2}\\)\\?([A-Za-z][\w.-]{0,62}\w)(?![\w\\])")
_DOMAIN = re.compile(r"(?i:user\w*|account|id|name|by|for|as| 80| 443)[\"':=>\s]{1,9}([A-Z][A-Z\d-]{1,14})\Z")
_PROMPT = Pattern(rf"\b{_NAME}@{_NAME}(:[~/]\S*[$#]| \S+\][$#]| [~/]\S* [%$])|\bssh {_NAME}@{_NAME}", needs=(b"@",))
_USER_AT_HOST = re.compile(rf"(?:ssh )?({_NAME})@({_NAME})".encode())

_SYSLOG = Pattern(
    rf"(\b[a-z]{{3}} [ \d]?\d \d\d:\d\d:\d\d|\dt\d\d:\d\d:\d\d\S*) {_NAME} [\w./()-]+(\[\d+\])?: "
    rf"|<\d+>1 \S+ {_NAME} "
)
_BEFORE_ITS_HOST = re.compile(rb".*?:\d\d:\d\d\S* (?=\S+ (?:[a-z/(]|\S+\[|[A-Z]{4}))")
_HOST_AFTER_IN_A_LOG = Pattern(r"\b(r?host|hostname|computer|devname)(=[\"']?|\": ?\")")
_PRIVATE_ENDING = r"\.(internal|intranet|local|localdomain|lan|corp|home\.arpa)"
_INTERNAL = Pattern(
    rf"\b[a-z][a-z\d-]*(\.[a-z\d-]+)*{_PRIVATE_ENDING}\b",
    needs=(b".internal", b".intranet", b".local", b".lan", b".corp", b".arpa"),
)
_IS_PUBLIC = re.compile(rf"(?!.*{_PRIVATE_ENDING}\Z).*\..*".encode())
# The digit tells a machine from a module such as `threading.local`.
_NUMBERED = re.compile(rb"[a-z-]*\d")
_IN_AN_ADDRESS = re.compile(rb"(?://|@|\b(?:ssh|ping|host:?|server:?|by) )\Z")
_GOES_ON = re.compile(rb"[.-]\w|\(")


def _in_a_log(view: Folded, at: int) -> bool:
    first, last = max(0, at - _LINE_REACH), at + _LINE_REACH
    start, end = view.lower.rfind(b"\n", first, at), view.lower.find(b"\n", at, last)
    return _TIME.first(view.lower[max(first, start) : last if end < 0 else end], 0) is not None


def _values(view: Folded, cue: Pattern, *, in_a_log: bool = False) -> Iterator[tuple[int, int]]:
    if in_a_log and not _TIME.first(view.lower, 0):
        return
    for start, end in cue.spans(view.lower):
        if in_a_log and not _in_a_log(view, start):
            continue
        if value := _VALUE.match(view.lower, end):
            yield value.span(value.lastindex or 0)


def _prompts(view: Folded, group: int) -> Iterator[tuple[int, int]]:
    both = (_USER_AT_HOST.match(view.lower, start) for start, _ in _PROMPT.spans(view.lower))
    return (found.span(group) for found in both if found)


def _users(view: Folded) -> Iterator[tuple[int, int]]:
    yield from _values(view, _USER_AFTER)
    yield from _values(view, _USER_AFTER_IN_A_LOG, in_a_log=True)
    yield from _values(view, _WINDOWS_USER)
    yield from _prompts(view, 1)
    for start, _ in _USER_BEFORE.spans(view.lower):
        first = max(0, start - 64)
        word = max(first, view.lower.rfind(b" ", first, start) + 1)
        if (name := _LAST_NAME.search(view.lower, word, start)) and b"@" not in view.lower[word:start]:
            yield name.span(1)
    for start, end in _HOME.spans(view.cased):
        if (name := _FOLDER.match(view.lower, end)) and not view.before(start + len(b" /"), _REQUEST, 6):
            yield name.span()


def _hosts(view: Folded) -> Iterator[tuple[int, int]]:
    """Whether internal or not."""
    yield from _values(view, _HOST_AFTER_IN_A_LOG, in_a_log=True)
    yield from _values(view, _WINDOWS_HOST)
    yield from _prompts(view, 2)
    for start, end in _SYSLOG.spans(view.lower):
        if stamp := _BEFORE_ITS_HOST.match(view.cased, start, end + 20):
            yield stamp.end(), view.lower.index(b" ", stamp.end())


def _is_own(name: str) -> bool:
    return not _EVERYONES.fullmatch(name.lower().encode())


def find_users(view: Folded) -> Iterator[Span]:
    for start, end in _users(view):
        if not _EVERYONES.fullmatch(view.lower, start, end):
            yield view.span(start, end, Kind.PERSON)
    if "\\" not in view.source:
        return
    yield from (Span(*home.span(1), Kind.PERSON) for home in _WINDOWS_HOME.finditer(view.source) if _is_own(home[1]))
    for user in _IN_A_DOMAIN.finditer(view.source):
        if domain := _DOMAIN.search(view.source, max(0, user.start() - 40), user.start()):
            for found, kind in ((domain, Kind.IP), (user, Kind.PERSON)):
                if _is_own(found[1]):
                    yield Span(*found.span(1), kind)


def find_hosts(view: Folded) -> Iterator[Span]:
    for start, end in _hosts(view):
        if not _IS_PUBLIC.fullmatch(view.lower, start, end) and not _EVERYONES.fullmatch(view.lower, start, end):
            yield view.span(start, end, Kind.IP)
    for start, end in _INTERNAL.spans(view.lower):
        if _GOES_ON.match(view.lower, end) or _EVERYONES.fullmatch(view.lower, start, end):
            continue
        may_be_code = view.lower.endswith((b".local", b".internal"), start, end) and not (
            _NUMBERED.match(view.lower, start) or view.lower.find(b".corp.", start, end) >= 0
        )
        if not may_be_code or view.before(start, _IN_AN_ADDRESS, 10) or _in_a_log(view, start):
            yield view.span(start, end, Kind.IP)
