"""Drafts of the agent's last runs. They are kept in memory only, without anything that the agent entered."""

import threading

from native_host.assistant.agent.trace import Trace
from native_host.assistant.recipes.drafting import draft
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.recipes import Recipe
from native_host.vault.store import Vault

RUNS_KEPT = 10


class RecentRuns:
    def __init__(self, vault: Vault) -> None:
        self._vault, self._lock = vault, threading.Lock()
        self._drafts: dict[str, Recipe] = {}
        vault.on_lock(self._forget)

    def keep(self, run: str, trace: Trace) -> None:
        recipe = draft(trace.events, by_agent=True, private=trace.private)
        with self._lock:
            self._drafts = dict([*self._drafts.items(), (run, recipe)][-RUNS_KEPT:])
        if self._vault.state() != "open":
            self._forget()

    def draft_of(self, run: str) -> Recipe:
        if (recipe := self._drafts.get(run)) is None:
            message = say(
                "That task is not kept. Only the last {limit} are, until Sidekeep locks or closes, and none from a"
                " private window. Run it again.",
                limit=RUNS_KEPT,
            )
            raise SidekeepError(Fault.NOT_FOUND, message)
        if not recipe.steps:
            raise SidekeepError(
                Fault.BAD_INPUT, say("That task did nothing in the browser that a recipe could repeat.")
            )
        return recipe

    def _forget(self) -> None:
        with self._lock:
            self._drafts = {}
