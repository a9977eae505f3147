"""Jev, a hosted model that answers typed questions with probabilities. It takes only a cleared request."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.address import Address
from native_host.net.http import Dropped, Rejection, Server
from native_host.net.metering import Bill
from native_host.privacy.cleared import Cleared
from native_host.privacy.transcript import Destination

_ID = "question"
_BUSY = (429, 529)
_Probability = Annotated[float, Meta(ge=0, le=1)]


class Verdict(Struct, frozen=True):
    choice: str
    confidence: _Probability


class _Odds(Struct):
    noul: _Probability


class _Usage(Struct):
    input_tokens: Annotated[int, Meta(ge=0, le=1 << 32)]
    output_tokens: Annotated[int, Meta(ge=0, le=1 << 32)] = 0


class Jev:
    provider_name = "Jev"
    destination = Destination("jev", "jev-latest", local=False)

    def __init__(self, url: str, key: str) -> None:
        self._server = Server(Address(url), {"authorization": f"Bearer {key}"})

    async def decide(self, request: Cleared, options: Mapping[str, str], seconds: float) -> Verdict:
        """The question is the request's system prompt. Without options, the choice is `yes` or `no`."""
        if not isinstance(request, Cleared) or request.destination != self.destination:
            raise TypeError("Jev accepts only a request that was cleared for it")
        state = "\n\n".join(message.text for message in request.messages)
        if not all(words in state or words in request.system for words in options.values()):
            raise ValueError("an option must quote the cleared request")
        kind = {"type": "choice", "criteria": options} if options else {"type": "noul"}
        questions = {_ID: {**kind, "instructions": request.system}}
        reply = await self._post({"model": self.destination.model, "state": state, "questions": questions}, seconds)
        try:
            answer = reply["answers"][_ID]
            if options:
                return msgspec.convert(answer, Verdict)
            yes = msgspec.convert(answer if isinstance(answer, dict) else {"noul": answer}, _Odds).noul
        except (TypeError, KeyError, msgspec.ValidationError):
            raise SidekeepError(Fault.PROVIDER_FAILED, say("Jev gave no usable answer.")) from None
        return Verdict("yes", yes) if yes >= 0.5 else Verdict("no", 1 - yes)

    async def _post(self, body: object, seconds: float, *, again: bool = True) -> Any:
        try:
            async with Bill(self.destination.model, cloud=True) as bill:
                reply = await self._server.fetch(self._server.address.url, body, seconds=seconds, bill=bill)
                with suppress(TypeError, KeyError, msgspec.ValidationError):
                    usage = msgspec.convert(reply["usage"], _Usage)
                    bill.report(usage.input_tokens, usage.output_tokens)
                return reply
        except Rejection as rejection:
            if not again or rejection.status not in _BUSY:
                kind = Fault.PROVIDER_KEY if rejection.status in (401, 403) else Fault.PROVIDER_FAILED
                raise SidekeepError(
                    kind, say("{name} failed with status {status}.", name="Jev", status=rejection.status)
                ) from None
        except Dropped:
            if not again:
                raise
        return await self._post(body, seconds, again=False)
