"""Replays a recipe as a run of the agent's, with the recipe in the model's place."""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial
from typing import Literal

from native_host.assistant.agent.acting import Acting, Hand
from native_host.assistant.agent.budget import Budget
from native_host.assistant.agent.conferring import SPACE
from native_host.assistant.agent.journal import Journal
from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.run import Ending, public_sites
from native_host.assistant.agent.sidebar import NotDoneError, Sidebar, in_quotes
from native_host.assistant.agent.tabs import RunTabs
from native_host.assistant.agent.under_way import under_way
from native_host.assistant.consenting import Consenter
from native_host.assistant.recipes import rules
from native_host.assistant.recipes.book import RecipeBook
from native_host.assistant.recipes.finding import Finding, View
from native_host.assistant.recipes.matching import match
from native_host.assistant.recipes.repair import Repair
from native_host.assistant.recipes.scrubbing import Entered
from native_host.assistant.recipes.wording import words_of
from native_host.assistant.services import Services
from native_host.assistant.trail import Trail
from native_host.assistant.turn import despite_stop
from native_host.assistant.web_sites import own_sites
from native_host.errors import Fault, SidekeepError
from native_host.guards.actions import Action, Effect, web_origin
from native_host.guards.exposure import site_of
from native_host.guards.flow import TYPED, namesakes
from native_host.guards.task import Task
from native_host.language import later, say, say_count
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.agent import Extracted, RunControl, RunEnded
from native_host.protocol.methods.browser import Act, Cookies, Described, Go, OfRun, Outcome, OutlineEntry
from native_host.protocol.methods.recipe import RecipeReached, RecipeRun
from native_host.protocol.recipes import Cue, Recipe, RecipeStep
from native_host.protocol.turns import Problem
from native_host.vault.audit import AuditEvent, AuditReason

_HANDS: dict[str, Hand] = {"click": "click", "fill": "fill", "select": "select", "check": "check"}
_UNCHECKED_SUBMIT = later(
    "This would submit without a checkpoint just before it. Add one to the recipe, or record it again."
)
_SENT = later("The page has moved on since your turn, so this is not clicked again.")
_MAYBE_SENT = later(
    "The page changed while you had it. If you have sent this already, decline, and the recipe goes on."
)


async def run(services: Services, params: RecipeRun, sidebar: Sidebar, user: Consenter) -> RunEnded:
    recipe, values = await asyncio.to_thread(_opened, services, params)
    cookies = await sidebar.ask_browser("cookies", OfRun(sidebar.request), Cookies)
    replay = await asyncio.to_thread(Replay, services, params, recipe, values, cookies.hosts, sidebar, user)
    with under_way(sidebar.request, replay.control):
        return await replay.perform()


def _opened(services: Services, params: RecipeRun) -> tuple[Recipe, dict[str, str]]:
    """The recipe, and the value of each parameter that the steps to come use."""
    book = services.part(RecipeBook)
    shown = book.get(params.id)
    recipe = shown.recipe
    if shown.unreviewed and not params.reviewed:
        raise SidekeepError(Fault.REFUSED, say("This recipe was imported. Read its steps before you run it."))
    if params.start > len(recipe.steps):
        raise SidekeepError(
            Fault.BAD_INPUT, say("The recipe has changed since it was interrupted. Run it from the start.")
        )
    values = {each.name: each.default for each in recipe.parameters if each.default is not None} | params.values
    needed = dict.fromkeys(step.parameter for step in recipe.steps[params.start :] if step.do in ("fill", "select"))
    if missing := [in_quotes(name) for name in needed if name not in values]:
        raise SidekeepError(Fault.BAD_INPUT, say("The recipe needs a value for {names}.", names=", ".join(missing)))
    if shown.unreviewed:
        book.mark_reviewed(params.id)
    return recipe, values


class _Reporting(Oversight):
    """Has the sidebar note each action once it is allowed and before it is taken, so that none is taken twice."""

    step = 0
    has_begun = False

    async def carry_out(self, order: Act | Go, action: Action) -> Outcome:
        if not self.has_begun and order.verb != "wait":
            await self.proceed()
            await self.reached("begun")
            self.has_begun = True
        return await super().carry_out(order, action)

    async def reached(self, state: Literal["begun", "done"], extracted: Sequence[Extracted] = ()) -> None:
        note = RecipeReached(self.sidebar.request, self.step, state, self.tab.id if self.tab else None, [*extracted])
        if await self.sidebar.ask_user("recipe.reached", note, Empty) is None:
            raise SidekeepError(Fault.INTERNAL, say("The sidebar could not note how far the recipe is. Run it again."))


class Replay:
    def __init__(
        self,
        services: Services,
        params: RecipeRun,
        recipe: Recipe,
        values: dict[str, str],
        cookie_hosts: list[str] | None,
        sidebar: Sidebar,
        user: Consenter,
    ) -> None:
        self._params, self._steps, self._values, self._sidebar = params, recipe.steps, values, sidebar
        self._book = services.part(RecipeBook)
        self._trail = trail = Trail(services.vault, SPACE, params.temporary)
        self._may_heal = not params.temporary and all(each.name in values for each in recipe.parameters)
        """Cues can be kept clear only of values that are known."""
        self._entered = Entered(values.values(), wary=True)
        self._extracted: list[Extracted] = []
        self._checkpoint: int | None = None
        """The latest `human` step that the user resumed in this run."""
        self._before: View | None = None
        """The page as that step began, if a submit follows it."""

        urls = [step.url for step in recipe.steps if web_origin(step.url)]
        start, public = next(iter(urls), ""), public_sites(services.findings.rules())
        task = Task(params.mode, start, urls, cookie_hosts, public, own_sites(services.vault))
        if recipe.parameters:
            task.read(TYPED)
        journal = Journal(services, params.temporary)
        # A recipe ends by itself, so nothing draws on this budget.
        self._oversight = oversight = _Reporting(task, sidebar, Budget(len(recipe.steps), 0), journal)
        self._tabs = tabs = RunTabs(oversight, start)
        self._acting = Acting(oversight, tabs)
        self._repair = Repair(services, user, trail, params.temporary, values.values())
        self._finding = Finding(oversight, tabs, self._repair)

    async def control(self, control: RunControl) -> None:
        if control.command == "steer":
            raise SidekeepError(Fault.BAD_INPUT, say("A recipe cannot be steered. Take over, or stop it."))
        await self._oversight.move(control.command)

    async def perform(self) -> RunEnded:
        ending: Ending = "done"
        problem, sidebar, repair = None, self._sidebar, self._repair
        try:
            await self._play()
        except asyncio.CancelledError:
            ending = "stopped"
        except NotDoneError as error:
            words = f"{error.words} {error.quoted}".strip()
            sidebar.update(status=error.status, detail=words)
            ending = "stopped" if error.status == "declined" else "failed"
            fault = {"declined": Fault.CANCELLED, "refused": Fault.REFUSED, "failed": Fault.NOT_FOUND}[error.status]
            stop = say("The recipe stopped at step {number}.", number=self._oversight.step + 1)
            problem = Problem(fault, f"{stop} {words}".strip())
        except SidekeepError as error:
            ending = "stopped" if error.kind is Fault.CANCELLED else "failed"
            problem = Problem(error.kind, error.message)
        if sidebar.steps and sidebar.steps[-1].status in ("running", "asking"):
            sidebar.update(status="failed", detail=say("The recipe ended during this step."))
        await despite_stop(asyncio.to_thread(self._write_log))
        model, local = (repair.model.destination.model, repair.model.destination.local) if repair.model else ("", False)
        return RunEnded(
            secrets.token_hex(8), ending, problem, [], "", sidebar.steps, self._extracted, repair.receipt, model, local,
            repair.sent,
        )  # fmt: skip

    def _write_log(self) -> None:
        self._oversight.journal.close()
        self._trail.write()

    async def _play(self) -> None:
        oversight, params, steps = self._oversight, self._params, self._steps
        oversight.helm.move("act")
        start = oversight.step = params.start
        if start or params.unsure:
            await self._adopt()
        # A checkpoint of the run before is none of this one's.
        if not params.unsure and [step.do for step in steps[start - 1 : start + 1]] == ["human", "click"]:
            start -= 1
        for index, step in enumerate(steps[start:], start):
            oversight.step, oversight.has_begun = index, False
            earlier = len(self._extracted)
            verb = "ask_user" if step.do == "human" else step.do
            self._sidebar.begin(verb, words_of(step), site_of(step.url) or oversight.site)
            if params.unsure and index == start and step.do in (*_HANDS, "navigate"):
                await self._hand_over(
                    say("This step was interrupted: {step}. See that it is done, then resume.", step=words_of(step))
                )
                self._sidebar.update(detail=say("It was interrupted, and left to you."))
            else:
                await self._see_through(index, step)
            self._sidebar.update(status="done")
            await oversight.reached("done", self._extracted[earlier:])
            if step.do == "done":
                return

    async def _adopt(self) -> None:
        """Goes on in the tab of the interrupted run."""
        self._oversight.task.resume()
        if (id := self._params.tab) is None and self._params.start == 0:
            return
        try:
            tab = None if id is None else await self._tabs.find(id)
        except NotDoneError:
            tab = None
        if tab is None or not tab.ours:
            raise SidekeepError(Fault.NOT_FOUND, say("The recipe's tab is closed. Run the recipe from the start."))
        await self._tabs.arrive(Outcome(tab))
        self._oversight.task.handed_back(tab.url)
        await self._oversight.confine()

    async def _see_through(self, index: int, step: RecipeStep) -> None:
        """If the user takes over before it has acted, it starts again on the page as they left it."""
        oversight = self._oversight
        while True:
            await oversight.wait_for_user()
            oversight.helm.overtaken = oversight.handed_back = False
            await oversight.proceed()
            try:
                return await self._take(index, step)
            except NotDoneError as error:
                if error.status == "refused" and oversight.handed_back and self._sidebar.steps[-1].status == "refused":
                    return self._sidebar.update(detail=say("Left to you. {reason}", reason=error.words))
                if not oversight.helm.overtaken or self._sidebar.steps[-1].status == "asking":
                    raise
                if oversight.has_begun:
                    return await self._hand_over(
                        say("See that this step is done, then resume: {step}.", step=words_of(step))
                    )

    async def _take(self, index: int, step: RecipeStep) -> None:
        match step.do:
            case "navigate":
                await self._tabs.go("navigate", step.url)
            case "wait":
                await (self._finding.control(step) if step.cues else self._tabs.wait())
            case "extract":
                tables = await self._finding.extract(step)
                self._extracted += tables
                rows = sum(len(table.rows) for table in tables)
                self._sidebar.update(detail=say_count(rows, "{count} row", "{count} rows"))
            case "human":
                following = self._steps[index + 1 : index + 2]
                self._before = await self._finding.before_submit(following[0]) if following else None
                await self._hand_over(step.note or say("Do your part in the page, then resume."))
                self._checkpoint = index
            case "click" if self._checkpoint == index - 1 and await self._user_has_taken(step):
                self._sidebar.update(detail=say(_SENT))
            case "click" | "fill" | "select" | "check":
                await self._act(index, step)

    async def _hand_over(self, reason: str) -> None:
        await self._oversight.move("hand_over", reason)
        await self._oversight.wait_for_user()
        self._oversight.helm.overtaken = False

    async def _user_has_taken(self, step: RecipeStep) -> bool:
        """Whether the submit after a checkpoint was made during it."""
        if (before := self._before) is None:
            return False
        now = await self._finding.view(step)
        if now.shows_sent(before, step):
            return True
        if (now.place != before.place or self._params.tab is not None) and not match(step, before.entries):
            # After a sign-in or an interruption, the user has been through the form if it is not there.
            return await self._finding.locally(step) is None
        if now.wording != before.wording:
            try:
                await self._oversight.ask([say(_MAYBE_SENT)], web_origin(step.url), [], "", "")
            except NotDoneError:
                return True
        return False

    async def _act(self, index: int, step: RecipeStep) -> None:
        entry = await self._finding.control(step)
        is_typed = step.do in ("fill", "select")
        value = self._values[step.parameter] if is_typed else str(step.checked).lower() * (step.do == "check")
        restored = (frozenset({TYPED}),) * is_typed
        await self._acting.act(_HANDS[step.do], entry.ref, value, restored, partial(self._vet, index, entry))
        if self._may_heal and entry.cues != step.cues:
            await asyncio.to_thread(self._heal, index, entry)

    def _heal(self, index: int, entry: OutlineEntry) -> None:
        old, cues = self._steps[index].cues, self._entered.cues(entry.cues)
        # Without its name, or the question that tells it from its namesakes, it would be found less surely than before.
        is_whole = all(cue in cues for cue in entry.cues if cue.by in ("role", "question"))
        if is_whole and cues and cues != old:
            self._book.heal(self._params.id, index, old, cues)

    def _vet(self, index: int, entry: OutlineEntry, live: Described, action: Action) -> None:
        """The live element decides, whatever the recipe or the outline says of it."""
        step, element = self._steps[index], live.element
        if element is None or (step.url and action.site not in namesakes(step.url)):
            raise NotDoneError("failed", say("The control is no longer where the recipe expects it."))
        presses = step.do == "click" or action.effect is Effect.PRESS
        if (step.submits or (presses and rules.submits(element, action.frames[0]))) and self._checkpoint != index - 1:
            self._trail.add(AuditEvent.BLOCKED, AuditReason.LEFT_TO_USER, self._oversight.site)
            raise NotDoneError("refused", say(_UNCHECKED_SUBMIT))
        if _wording(live.cues) != _wording(entry.cues):
            raise NotDoneError("failed", say("The control changed as the step began. Run the recipe again."))


def _wording(cues: Sequence[Cue]) -> list[Cue]:
    return [cue for cue in cues if cue.by != "selector"]
