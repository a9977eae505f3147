"""What is on disk before an action is taken, so that a host that dies in the middle of a run leaves an account."""

import asyncio
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from native_host.assistant.agent.conferring import SPACE
from native_host.assistant.agent.transcript import Said
from native_host.assistant.answer.markdown import to_markdown
from native_host.assistant.conversation import Conversation, title_for
from native_host.assistant.prompts import system_prompt
from native_host.assistant.services import Services
from native_host.assistant.trail import Trail
from native_host.errors import SidekeepError
from native_host.guards.fence import new_nonce
from native_host.language import later, say
from native_host.privacy.exchange import Exchange, Window
from native_host.protocol.answer import Node
from native_host.protocol.methods.agent import Step
from native_host.protocol.turns import ModelChoice, Receipt, Turn
from native_host.providers.model import Model
from native_host.vault.audit import AuditEvent, AuditReason

_HOST_EXITS_WITHIN_SECONDS = 2
_OUTCOMES = {
    "running": later("Begun, and may have happened: {step}"),
    "done": later("Done: {step}"),
    "failed": later("Failed, perhaps partway: {step}"),
}


class UnfinishedTask:
    """A run's entry in the history. It is taken out when the run ends, so only an interrupted run leaves one."""

    def __init__(self, services: Services, task: Said, model: Model) -> None:
        self._history, self._model, self._task = services.history, model, task
        self._lock, self._ended = threading.Lock(), False
        self._stored: Conversation | None = None

    def write(self, steps: Sequence[Step]) -> None:
        with self._lock, suppress(SidekeepError):
            if not self._ended:
                old = self._stored or Conversation.start("chat", system_prompt("chat"), temporary=False)
                self._stored = self._history.save(old, self._entry(old, steps))

    def remove(self) -> None:
        with self._lock, suppress(SidekeepError):
            self._ended = True
            # The user may have gone on in it as a chat.
            if self._stored and len(self._history.shown(self._stored.id)[1]) == 1:
                self._history.delete(self._stored.id, scrub=False)

    @property
    def exists(self) -> bool:
        return self._stored is not None

    def _entry(self, old: Conversation, steps: Sequence[Step]) -> Conversation:
        task, to, now = self._task, self._model.destination, time.time()
        notice = say(
            "This task was interrupted, unless it is still running in the Agent tab. Nothing is repeated by itself."
            " Check the site before you run it again."
        )
        blocks = [Node("p", [notice]), Node("ol", [Node("li", [Node("p", [_line(step)])]) for step in steps])]
        turn = Turn(0, now, task.text, blocks, to_markdown(blocks), "", "done", None, to.model, to.local, Receipt())
        # The steps quote pages, so a chat that goes on from here is given the notice alone.
        exchange = Exchange(new_nonce(), (), task.text, task.borrowed, Window(), notice)
        title = title_for(say("Unfinished task: {task}", task=task.text), ())
        choice = ModelChoice(to.provider, to.model)
        head = replace(old.head, title=title, titled_by="user", updated=now, model=choice, read_outside=True)
        return replace(old, head=head, exchanges=(exchange,), turns=(turn,))


class Journal:
    def __init__(self, services: Services, temporary: bool, entry: UnfinishedTask | None = None) -> None:
        """A replay needs no `entry`: the sidebar knows how far it is, and goes on with it."""
        self._vault, self._temporary = services.vault, temporary
        self._entry = None if temporary else entry
        self._unwritten = Trail(self._vault, SPACE, temporary)

    def note(self, event: AuditEvent, reason: AuditReason, site: str) -> None:
        self._unwritten.add(event, reason, site)

    async def write(self, steps: Sequence[Step]) -> None:
        trail, self._unwritten = self._unwritten, Trail(self._vault, SPACE, self._temporary)
        await asyncio.to_thread(self._write, trail, list(steps))

    async def bring_up_to_date(self, steps: Sequence[Step]) -> None:
        if self._entry and self._entry.exists:
            await self.write(steps)

    def close(self, was_cancelled: bool = False) -> None:
        """A browser that quits cancels the run just as Stop does. Only then is the host gone a moment later."""
        self._unwritten.write()
        if self._entry and was_cancelled:
            removal = threading.Timer(_HOST_EXITS_WITHIN_SECONDS, self._entry.remove)
            removal.daemon = True
            removal.start()
        elif self._entry:
            self._entry.remove()

    def _write(self, trail: Trail, steps: Sequence[Step]) -> None:
        trail.write()
        if self._entry:
            self._entry.write(steps)


def _line(step: Step) -> str:
    """Without its detail, which holds what was entered."""
    words = f"{step.summary} ({step.site})" if step.site else step.summary
    return say(_OUTCOMES[step.status], step=words) if step.status in _OUTCOMES else say("Not done: {step}", step=words)
