"""What a server's error means: the fault to show, whether to wait and retry, or how to rephrase the request."""

import re
import time
from email.utils import parsedate_to_datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.net.http import Rejection
from native_host.providers.presets import Quirks
from native_host.providers.provider import MAX_CONTEXT, MIN_CONTEXT

FIRST_WAIT_SECONDS = 0.5
_LONGEST_WAIT_SECONDS = 20
_READ_CHARACTERS, _QUOTED_CHARACTERS = 8000, 300

_STATUS_OF_TYPE = {"overloaded_error": 529, "rate_limit_error": 429, "api_error": 500, "server_error": 500}
_BAD_KEY = re.compile(r"api[ _]key[ _](not valid|invalid|expired)|(invalid|incorrect|valid)[ _]api[ _]key")
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance|usage limits?|spend(ing)? limit")
_NO_MODEL = re.compile(r"model_not_found|invalid[ _]model|not a valid model|model.{0,200}(not found|not exist)|model: ")
_OVERFLOW = re.compile(
    r"context[ _](length|size)|exceeds the context window|prompt is too long|input token count|exceed_context_size"
)
_WINDOW = re.compile(
    r'(?:n_ctx\\?": ?|maximum context length is |context length of (?:only )?'
    r"|tokens allowed \(|context size \()(\d{3,9})"
    r"|(\d{3,9}) maximum"
)
# An error's words, and the quirks that they reveal.
_LESSONS: dict[str, dict[str, bool]] = {
    "must alternate": {"join_messages": True, "bridge_after_tool": True},
    "stream_options": {"usage_option": False},
    # A server may also refuse the option itself, which says nothing of tools.
    "tools with reasoning_effort": {"tools_without_reasoning": True},
    "after role 'tool'": {"bridge_after_tool": True},
    "length of 9": {"short_call_ids": True},
    "with length 9": {"short_call_ids": True},
}
_CAUSES = {
    Fault.PROVIDER_KEY: later("{name} did not accept the key. Paste a current one in the model settings."),
    Fault.PROVIDER_QUOTA: later(
        "{name} reports no credit or a spent limit. Check your account, or pick another model."
    ),
    Fault.PROVIDER_BUSY: later("{name} is busy or is limiting requests. Try again in a minute."),
    Fault.CONTEXT_OVERFLOW: later("{name} cannot fit this in the model's window. Attach less, or start a new chat."),
    Fault.UNKNOWN_MODEL: later("{name} has no such model. Pick another one."),
    Fault.PROVIDER_FAILED: later("{name} failed."),
}


class Refusal(SidekeepError):
    """A server's error, with what a caller needs to try the request in another form."""

    bad_request: bool
    said: str


class Failure:
    def __init__(self, rejection: Rejection, key: str) -> None:
        body = (rejection.body.replace(key, "[key]") if key else rejection.body)[:_READ_CHARACTERS]
        error = _error_in(body)
        self._words = body.lower()
        self._headers = rejection.headers
        self._status = rejection.status
        if self._status == 200:
            code = error.get("code")
            self._status = code if isinstance(code, int) else _STATUS_OF_TYPE.get(str(error.get("type")), 200)
        said = str(error.get("message") or error.get("detail") or "")
        # Some servers quote a key with its middle starred out, and JSON escapes can hide one from the first pass.
        words = ("[key]" if key and (key[:8] in word or key[-8:] in word) else word for word in said.split())
        self._said = " ".join(words)[:_QUOTED_CHARACTERS]
        self._anthropic_cap = error.get("type") == "rate_limit_error" and rejection.status == 429
        self.kind = self._kind()

    def _kind(self) -> Fault:
        status, words = self._status, self._words
        if status == 401 or _BAD_KEY.search(words):
            return Fault.PROVIDER_KEY
        if status == 402 or _NO_CREDIT.search(words) or (self._anthropic_cap and "retry-after" not in self._headers):
            return Fault.PROVIDER_QUOTA
        if status in (429, 503, 529):
            return Fault.PROVIDER_BUSY
        if status == 413 or _OVERFLOW.search(words):
            return Fault.CONTEXT_OVERFLOW
        if status in (200, 400, 404) and _NO_MODEL.search(words):
            return Fault.UNKNOWN_MODEL
        return Fault.PROVIDER_FAILED

    @property
    def window(self) -> int | None:
        """The window that an overflow names."""
        found = _WINDOW.search(self._words) if self.kind is Fault.CONTEXT_OVERFLOW else None
        return tokens if found and MIN_CONTEXT <= (tokens := int(found[1] or found[2])) <= MAX_CONTEXT else None

    @property
    def blames_signatures(self) -> bool:
        return self._status == 400 and ("signature" in self._words or "thinking" in self._words)

    def lesson(self, quirks: Quirks) -> Quirks:
        """The quirks with those added that this error reveals."""
        for words, revealed in _LESSONS.items():
            if words in self._words:
                quirks = replace(quirks, **revealed)
        return quirks

    def wait(self, retries: int) -> float | None:
        """The seconds until another try, or None if there should be none."""
        passing = self._status in (408, 409, 429) or self._status >= 500
        worthwhile = passing and self.kind in (Fault.PROVIDER_BUSY, Fault.PROVIDER_FAILED)
        if not {"true": True, "false": False}.get(self._headers.get("x-should-retry", ""), worthwhile):
            return None
        asked = self._asked_wait()
        seconds = FIRST_WAIT_SECONDS * 2**retries if asked is None else asked
        return max(seconds, 0.0) if seconds <= _LONGEST_WAIT_SECONDS else None

    def _asked_wait(self) -> float | None:
        try:
            if "retry-after-ms" in self._headers:
                return float(self._headers["retry-after-ms"]) / 1000
            after = self._headers.get("retry-after", "")
            return float(after) if after[:1].isdigit() else parsedate_to_datetime(after).timestamp() - time.time()
        except ValueError:
            return None

    def error(self, name: str) -> Refusal:
        sentences = [say(_CAUSES[self.kind], name=name)]
        if self.kind is Fault.PROVIDER_FAILED:
            if self._status != 200:
                sentences = [say("{name} failed with status {status}.", name=name, status=self._status)]
            unplaced = 300 <= self._status < 400 or self._status in (404, 405)
            sentences.append(
                say("Check the provider's address.") if unplaced else say("Try again, or pick another model.")
            )
        if self._said and self.kind is not Fault.PROVIDER_KEY:
            sentences.append(say("It said: {words}", words=self._said))
        details = {"context": window} if (window := self.window) else {}
        refusal = Refusal(self.kind, " ".join(sentences), **details)
        refusal.bad_request, refusal.said = self._status in (400, 422), self._said
        return refusal


def _error_in(body: str) -> dict[str, Any]:
    """The error's own object, from any of the wrappings in use. A web page gives none."""
    try:
        found = msgspec.json.decode(body)
    except (msgspec.DecodeError, RecursionError):
        return {} if body.lstrip().startswith(("<", "{", "[")) else {"message": body}
    if isinstance(found, list) and found:
        found = found[0]
    if isinstance(found, dict):
        found = found.get("error") or found
    return found if isinstance(found, dict) else {"message": found}
