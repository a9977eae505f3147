"""Notices logins in a connection's payloads. It keeps counts and our own words, never a byte of what it reads."""

import re

from msgspec import Struct

_LOOKED_AT = 4096
_TELNET_PORTS = (23, 2323)
_LDAP_PORTS = (389, 3268)
_REQUEST = re.compile(rb"(?:GET|POST|PUT|HEAD|DELETE|PATCH|OPTIONS|CONNECT|PROPFIND) \S+ HTTP/1")
_HEADER = re.compile(rb"\n(?:proxy-)?authorization: *(?:basic|bearer) +\S")
_FORM = re.compile(rb'(?:pass(?:word|wd)?|pwd)(?:(?:%5d)?=[^&\s]|" ?: ?"[^"]|"\r\n\r\n[^\r])')
_COMMANDS = {
    "a PASS command": rb"(?:user [^\n]*\n)?pass [^\r]",
    "an IMAP LOGIN command": rb"[\w.]{1,20} login \S",
    "SASL PLAIN or LOGIN": rb"(?:auth|[\w.]{1,20} authenticate) (?:plain|login)\b",
    "a Redis AUTH command": rb"\*[23]\r\n\$4\r\nauth\r\n",
}
_COMMAND = re.compile(b"|".join(b"(%b)" % each for each in _COMMANDS.values()), re.IGNORECASE)
_ANONYMOUS = re.compile(rb"user (?:anonymous|ftp)\r?\n", re.IGNORECASE)
_SIMPLE_BIND = re.compile(rb"\x30.{4,12}\x60.{1,5}\x02\x01\x03\x04.{2,300}?\x80[^\x00]", re.DOTALL)
_TELNET_PROMPT = re.compile(rb"[Pp]assword: ?\Z")
_TELNET_REFUSAL = re.compile(rb"(?i)login (?:incorrect|invalid|failed)|authentication failed")
_REFUSAL = re.compile(
    rb"53[05][ -]|-ERR|-WRONGPASS|[\w.]{1,20} NO |HTTP/1\.[01] 40[137]|\x30.{4,12}\x61.{1,5}\x0a\x01\x31", re.DOTALL
)
_GO_ON = (b"33", b"+ ", b"+\r", b"* ", b"HTTP/1.1 100")
FORM = "a password field over HTTP"


class Logins(Struct, gc=False):
    speech: str = ""
    """What the connection speaks, where its first bytes tell."""
    means: str = ""
    attempts: int = 0
    refusals: int = 0
    waiting: bool = False
    anonymous: bool = False

    def hear_client(self, payload: bytes, port: int) -> None:
        if self.speech in ("TLS", "SSH"):
            return
        head = payload[:_LOOKED_AT]
        if head.startswith(b"\x16\x03"):
            self.speech = "TLS"
        elif head.startswith(b"SSH-"):
            self.speech = "SSH"
        elif self.speech == "HTTP" or _REQUEST.match(head):
            self.speech, head = "HTTP", head.lower()
            if _HEADER.search(head):
                self._attempt("an HTTP Authorization header")
            elif b"pass" in head or b"pwd" in head:
                # A cookie or a referrer repeats with each request, and is no login.
                first_line, body = head.partition(b"\n")[0], head.partition(b"\r\n\r\n")[2]
                if _FORM.search(first_line) or _FORM.search(body):
                    self._attempt(FORM)
        elif _ANONYMOUS.match(head):
            self.anonymous = True
        elif (command := _COMMAND.match(head)) and command.lastindex and not self.anonymous:
            self._attempt(list(_COMMANDS)[command.lastindex - 1])
        elif port in _LDAP_PORTS and _SIMPLE_BIND.match(head):
            self._attempt("an LDAP simple bind")

    def hear_server(self, payload: bytes, port: int) -> None:
        if port in _TELNET_PORTS:
            self.refusals += bool(_TELNET_REFUSAL.search(payload))
            if _TELNET_PROMPT.search(payload):
                self._attempt("a Telnet password prompt")
        elif self.waiting and not payload.startswith(_GO_ON):
            self.waiting = False
            self.refusals += bool(_REFUSAL.match(payload))

    def _attempt(self, means: str) -> None:
        self.means, self.waiting = means, True
        self.attempts += 1
