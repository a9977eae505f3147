"""The handshake, cancelling, progress, and the two checks that need no model."""

from typing import Literal

from msgspec import Struct

from native_host.detect.spans import Flag, Span
from native_host.guards.provenance import Exposure
from native_host.protocol.catalog import Empty, Method, Params

RequestId = int | str


class Greeting(Struct):
    """Unknown fields are accepted here alone, so that any version can learn of a mismatch."""

    language: str | None = None
    """`en` or `fr`: the language of errors, questions and steps from now on. Without it, nothing changes."""


class Hello(Struct):
    protocol: int
    version: str
    vault: Literal["missing", "locked", "open"]


class Cancel(Params):
    request: RequestId


class Progress(Struct):
    request: RequestId
    label: str
    done: int
    total: int


class Redact(Params):
    text: str
    exposure: Exposure = "private"


class Redacted(Struct):
    text: str
    spans: list[Span]


class Scan(Params):
    text: str


class Scanned(Struct):
    flags: list[Flag]


METHODS = [
    Method("hello", Greeting, Hello, "The versions and the vault's state. It waits for no keyring or model."),
    Method("cancel", Cancel, Empty, "Stops a running request, which then fails as `cancelled` or returns what it has."),
    Method("progress", Progress, None, "How far a long request has come.", from_host=True),
    Method("redact", Redact, Redacted, "The text as a cloud model would get it, with the user's terms, and the spans."),
    Method("scan", Scan, Scanned, "The passages that read like instructions to a model."),
]
