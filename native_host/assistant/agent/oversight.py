"""Stands between a run and the browser: the action gate's rulings, the user's say, and the blocking rules."""

import asyncio
from collections.abc import Sequence

from native_host.assistant.agent.budget import Budget
from native_host.assistant.agent.journal import Journal
from native_host.assistant.agent.sidebar import NotDoneError, Sidebar
from native_host.assistant.agent.states import Cause, Helm, State
from native_host.guards.actions import Action, Effect
from native_host.guards.exposure import site_of
from native_host.guards.task import Task
from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.agent import Approval, ApprovalAnswer, RunState
from native_host.protocol.methods.browser import Act, Confine, Go, Outcome, Tab
from native_host.vault.audit import AuditEvent, AuditReason

_ANSWERS = {
    "once": (AuditEvent.APPROVED, AuditReason.THIS_STEP),
    "task": (AuditEvent.APPROVED, AuditReason.FOR_TASK),
    "decline": (AuditEvent.BLOCKED, AuditReason.DECLINED),
}


class Oversight:
    def __init__(self, task: Task, sidebar: Sidebar, budget: Budget, journal: Journal) -> None:
        self.task, self.sidebar = task, sidebar
        self.helm = Helm(self.announce)
        self.tab: Tab | None = None
        """The tab that the run works in, as last seen."""
        self.handed_back = False
        """Whether the user has had the browser, and the model is yet to be told."""
        self._budget, self.journal = budget, journal
        self._rules: Confine | None = None
        self._acting = asyncio.Lock()
        self._lent = False

    @property
    def site(self) -> str:
        return site_of(self.tab.url) if self.tab else ""

    def announce(self, state: State, reason: str = "") -> None:
        tab = self.tab.id if self.tab else None
        self.sidebar.line.notify("agent.state", RunState(self.sidebar.request, state, reason, tab))

    async def allow(self, *actions: Action, data: Sequence[str] = (), ref: str = "") -> None:
        """It returns only if the step may be taken."""
        ruling = self.task.judge(*actions)
        reasons = " ".join(ruling.reasons)
        if ruling.verdict == "deny":
            why = AuditReason.LEFT_TO_USER if ruling.hand_over else AuditReason.OFF_LIMITS
            self.journal.note(AuditEvent.BLOCKED, why, self.site)
            if ruling.hand_over:
                self.sidebar.update(status="refused", detail=reasons)
                await self.move("hand_over", reasons)
                await self.wait_for_user()
            raise NotDoneError("refused", reasons)
        if ruling.verdict == "ask":
            for_task = await self.ask(ruling.reasons, ruling.destination, data, ref, ruling.rest_of_task)
            self.task.approve(ruling, for_task)

    async def ask(self, reasons: Sequence[str], destination: str, data: Sequence[str], ref: str, rest: str) -> bool:
        """Whether the yes holds for the rest of the task. It raises on a no."""
        sidebar, tab = self.sidebar, self.tab.id if self.tab else None
        title = say("{step}?", step=sidebar.steps[-1].summary)
        question = Approval(sidebar.request, title, list(reasons), destination, list(data), tab, ref, rest)
        sidebar.update(status="asking")
        with self._budget.waiting_for_user():
            answer = await sidebar.ask_user("agent.approve", question, ApprovalAnswer)
        choice = answer.choice if answer else "decline"
        self.journal.note(*_ANSWERS[choice], self.site)
        if choice == "decline":
            raise NotDoneError("declined", "")
        sidebar.update(status="running")
        return choice == "task" and bool(rest)

    async def carry_out(self, order: Act | Go, action: Action) -> Outcome:
        """Under the blocking rules, which a user who takes over cannot lift until the action has ended."""
        while True:
            await self.proceed()
            async with self._acting:
                await self._confine()
                if self.helm.held or self.helm.overtaken:
                    continue
                self.journal.note(AuditEvent.ACTED, AuditReason.PASSED, self.site)
                if action.effect in (Effect.NAVIGATE, Effect.FILL, Effect.PRESS):
                    await self.journal.write(self.sidebar.steps)
                try:
                    return await self.sidebar.ask_browser("act" if isinstance(order, Act) else "go", order, Outcome)
                finally:
                    self.task.did(action)

    async def proceed(self) -> None:
        """What the model planned before the user steered or took over is not done."""
        await self.wait_for_user()
        if self.helm.overtaken:
            raise NotDoneError("declined", say("The user stepped in first."))
        self.helm.move("act")

    async def move(self, cause: Cause, reason: str = "") -> None:
        self.helm.move(cause, reason)
        self._lent |= self.helm.state == "handed_over"
        await self.confine()

    async def wait_for_user(self) -> None:
        while self.helm.held or self._lent:
            with self._budget.waiting_for_user():
                await self.helm.released()
            if self._lent:
                self._lent = False
                await self._take_back()

    async def confine(self) -> None:
        async with self._acting:
            await self._confine()

    async def _confine(self) -> None:
        bounds, lifted = self.task.confinement(), self.helm.state == "handed_over"
        rules = Confine(self.sidebar.request, bounds.only_origins, bounds.web_chats, bounds.private_origin, lifted)
        if rules != self._rules:
            self._rules = None
            await self.sidebar.ask_browser("confine", rules, Empty)
            self._rules = rules

    async def _take_back(self) -> None:
        self.handed_back = True
        if self.tab and (tab := (await self.sidebar.look(self.tab.id, "address")).tab):
            self.tab = tab
            self.task.handed_back(tab.url)
        await self.confine()
