"""Puts the privacy gate's question to the user, and keeps an answer that is meant to last."""

import asyncio
from dataclasses import dataclass
from typing import Protocol

from native_host.assistant.services import Services
from native_host.assistant.trail import Trail
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.privacy.choices import add_consents
from native_host.privacy.gate import Choice, Question
from native_host.protocol.methods.consent import ConsentAnswer
from native_host.providers.model import Model


class Consenter(Protocol):
    async def consent(self, conversation: str, provider: str, question: Question) -> ConsentAnswer: ...


@dataclass(frozen=True)
class Consenting:
    services: Services
    model: Model
    user: Consenter
    trail: Trail
    conversation: str
    temporary: bool

    async def __call__(self, question: Question) -> Choice:
        if question.pictures and not self.model.takes_images:
            raise SidekeepError(
                Fault.BAD_INPUT,
                say(
                    "{model} takes no pictures, and this chat holds one. Nothing was sent. "
                    "Pick a model that takes them, or ask without the picture.",
                    model=self.model.destination.model,
                ),
            )
        if self.model.destination.local:
            return "markers"
        # A temporary conversation leaves nothing behind, not even a site's name.
        question = question._replace(sites=[]) if self.temporary else question
        answer = await self.user.consent(self.conversation, self.model.provider_name, question)
        for_sites = (answer.choice, answer.scope) == ("always", "site") and bool(question.sites)
        self.trail.answered(answer.choice, question.sites, for_sites)
        if not for_sites:
            return answer.choice
        await asyncio.to_thread(add_consents, self.services.vault, question.sites, self.model.destination.provider)
        return "markers"
