"""The undotted methods. The detectors are imported late, so that `hello` waits for none of them."""

from native_host import __version__
from native_host.language import speak
from native_host.protocol.catalog import PROTOCOL, Empty
from native_host.protocol.methods.core import Cancel, Greeting, Hello, Redact, Redacted, Scan, Scanned
from native_host.server.call import Call


async def hello(call: Call, params: Greeting) -> Hello:
    if params.language:
        speak(params.language)
    return Hello(PROTOCOL, __version__, call.services.vault.state())


async def cancel(call: Call, params: Cancel) -> Empty:
    call.peer.cancel(params.request)
    return Empty()


def redact(call: Call, params: Redact) -> Redacted:
    from native_host.privacy.redaction import redact_alone

    return Redacted(*redact_alone(params.text, params.exposure, call.services.findings.rules_alone()))


def scan(_: Call, params: Scan) -> Scanned:
    from native_host.detect.flags import find_flags

    return Scanned(find_flags(params.text))
