"""One run: ask the model, take its steps, and ask again until the task is done or a budget is spent."""

import asyncio
import re
import secrets
from collections.abc import Sequence
from contextlib import aclosing
from dataclasses import replace
from typing import Literal

import msgspec

from native_host.assistant import intake
from native_host.assistant.agent import verbs
from native_host.assistant.agent.acting import Acting
from native_host.assistant.agent.advice import Advice, UnpickedError
from native_host.assistant.agent.budget import Budget, SpentError
from native_host.assistant.agent.conferring import SPACE, Conferring, taken_in
from native_host.assistant.agent.journal import Journal, UnfinishedTask
from native_host.assistant.agent.looking import Looking
from native_host.assistant.agent.open_pages import OpenPages
from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError, Sidebar
from native_host.assistant.agent.steps import Steps, summary_of
from native_host.assistant.agent.tabs import RunTabs
from native_host.assistant.agent.transcript import Result, Transcript
from native_host.assistant.answer.markdown import to_markdown
from native_host.assistant.consenting import Consenter, Consenting
from native_host.assistant.decisions.deciding import Decider, decider_for
from native_host.assistant.prompts import agent_prompt
from native_host.assistant.receipts import note_hidden, note_usage
from native_host.assistant.recipes.composing import RecentRuns
from native_host.assistant.rounds import Asking
from native_host.assistant.screening import Screening
from native_host.assistant.services import Services
from native_host.assistant.shortening import shortened
from native_host.assistant.trail import Trail
from native_host.assistant.turn import despite_stop
from native_host.assistant.web_sites import own_sites
from native_host.errors import Fault, SidekeepError
from native_host.guards.cleaning import clean
from native_host.guards.provenance import Outside
from native_host.guards.task import Task
from native_host.language import say
from native_host.net.metering import patience
from native_host.privacy.cleared import Cleared
from native_host.privacy.exchange import Secrecy
from native_host.privacy.gate import Choice, Gate, Question
from native_host.privacy.known import Rules
from native_host.privacy.markers import Markers
from native_host.privacy.transcript import Message, ToolCall
from native_host.protocol.methods.agent import AgentRun, RunControl, RunEnded
from native_host.protocol.methods.browser import Cookies, OfRun
from native_host.protocol.methods.chat import SentMessage
from native_host.protocol.turns import Attachment, Problem, Read, Receipt
from native_host.providers.adapter import arguments_object
from native_host.providers.events import Finished
from native_host.providers.model import Model

Ending = Literal["done", "stopped", "budget", "loop", "failed"]
_FITTING_TRIES, _LONGEST_DIARY_LINE = 3, 200
_STATUS_WORDS = {"refused": "Refused.", "declined": "Not done: the user declined.", "failed": "It failed."}
_SKIPPED = Result("Not done, because the call before it was not.")
_NO_CALL = Result("Your reply was empty or too long. Call one tool.")
# A ref starts with letters that change with each load of a page.
_DOCUMENT_LETTERS = re.compile(r'(?<=[\["])[a-z]+(?=\d)')


async def prepare(services: Services, params: AgentRun, sidebar: Sidebar, user: Consenter) -> "Run":
    if not intake.take_message(params.task).strip():
        raise SidekeepError(Fault.BAD_INPUT, say("The task is empty. Say what the agent should do."))
    choice = params.model
    model = await services.providers.resolve(*((choice.provider, choice.model) if choice else (None, None)))
    if model is None:
        raise SidekeepError(Fault.UNKNOWN_MODEL, say("The agent needs a model. Set one up in the options."))
    cookies = await sidebar.ask_browser("cookies", OfRun(sidebar.request), Cookies)
    decider = await decider_for(services, model.destination, receipt := Receipt())
    return await asyncio.to_thread(Run, services, params, model, cookies.hosts, sidebar, user, receipt, decider)


def public_sites(rules: Rules) -> list[str]:
    marked = [site for site, exposure in rules.choices.exposure_on.items() if exposure == "public"]
    return [*marked, *(f"www.{site}" for site in marked)]


class Run:
    def __init__(
        self,
        services: Services,
        params: AgentRun,
        model: Model,
        cookie_hosts: list[str] | None,
        sidebar: Sidebar,
        user: Consenter,
        receipt: Receipt,
        decider: Decider | None,
    ) -> None:
        self._id, self._services, self._params, self._model = secrets.token_hex(8), services, params, model
        self._sidebar, self._receipt = sidebar, receipt
        self._trail = trail = Trail(services.vault, SPACE, params.temporary)
        self._budget = budget = Budget(params.max_steps, params.max_seconds)
        self._diary: list[str] = []
        self._last_request: Cleared | None = None

        rules = services.findings.rules()
        self._gate = gate = Gate((), (), Secrecy(Markers()), rules, model.destination.local)
        system, tools = agent_prompt(), verbs.tools(model.takes_images, descriptions=decider is not None)
        self._consenting = Consenting(services, model, user, trail, self._id, params.temporary)
        self._screening = Screening(services, model, self._receipt, lambda: self._looking.values)
        self._asking = Asking(model, gate, system, self._consent, tools, self._screening)
        self._transcript = Transcript(gate, system, tools, model.context)

        task = Task(params.mode, params.page_url, (), cookie_hosts, public_sites(rules), own_sites(services.vault))
        entry = UnfinishedTask(services, taken_in(params.task, params.borrowed), model)
        self._oversight = oversight = Oversight(task, sidebar, budget, Journal(services, params.temporary, entry))
        self._conferring = conferring = Conferring(services, task, gate, self._asking.markers, self._receipt, trail)
        self._open_pages = OpenPages(task, gate, conferring.homes)
        tabs = RunTabs(oversight, params.page_url)
        looking = Looking(oversight, tabs, self._transcript, conferring.homes, self._take, rules.choices.exposure_on)
        self._looking: Looking = looking
        self._advice = Advice(decider, looking, gate, self._transcript) if decider else None
        self._steps = Steps(
            model, oversight, budget, tabs, looking, Acting(oversight, tabs), conferring,
            params.page_tab, agreed_images=gate.agreed_images, advice=self._advice,
        )  # fmt: skip

    async def perform(self) -> RunEnded:
        ending: Ending
        answer, problem = "", None
        try:
            answer, ending = await self._loop(), "done"
        except asyncio.CancelledError:
            ending = "stopped"
        except SpentError as spent:
            ending, problem = spent.ending, spent.problem
        except SidekeepError as error:
            ending = "stopped" if error.kind is Fault.CANCELLED else "failed"
            problem = Problem(error.kind, error.message)
        if (steps := self._sidebar.steps) and steps[-1].status in ("running", "asking"):
            self._sidebar.update(status="failed", detail=say("The task ended during this step."))
        return await despite_stop(asyncio.to_thread(self._ended, ending, problem, answer))

    async def control(self, control: RunControl) -> None:
        if control.command != "steer":
            await self._oversight.move(control.command)
        elif control.text.strip():
            await self._conferring.hear(control.text, control.borrowed)
            self._oversight.helm.overtaken = True

    async def _loop(self) -> str:
        oversight = self._oversight
        oversight.announce("thinking")
        await self._conferring.hear(self._params.task, self._params.borrowed)
        results = [("", await self._looking.start(self._params.page_url))]
        while True:
            reply = await self._think(results)
            await oversight.wait_for_user()
            if not reply.tool_calls and reply.text.strip() and not oversight.helm.overtaken:
                if not (objection := await self._objection()):
                    return reply.text
                results = [("", Result(objection))]
                continue
            results, answer = await self._take_steps(reply.tool_calls)
            if answer is not None:
                return answer

    async def _objection(self) -> str:
        """A model that gives up after a refusal, or the user's no, is not urged on."""
        is_unhindered = all(step.status not in ("refused", "declined") for step in self._sidebar.steps)
        return await self._advice.objection() if self._advice and is_unhindered else ""

    async def _think(self, results: list[tuple[str, Result]]) -> Message:
        oversight, said = self._oversight, self._conferring.unheard
        await oversight.wait_for_user()
        if oversight.handed_back:
            oversight.handed_back = False
            self._steps.tabs.trace.note("sensitive")
            results.append(("", await self._looking.changes("The user had the browser, and has handed it back.")))
        await oversight.journal.bring_up_to_date(self._sidebar.steps)
        await oversight.confine()
        oversight.helm.overtaken = False
        for _, result in results:
            self._note_read(result)
        oversight.helm.move("think")
        self._transcript.add(results, said)
        said.clear()
        tries = _FITTING_TRIES
        while True:
            self._transcript.fit(self._diary)
            try:
                reply = await self._reply()
                break
            except SidekeepError as error:
                if error.kind is not Fault.CONTEXT_OVERFLOW or not (tries := tries - 1):
                    raise
                self._transcript.tighten()
        # Some servers refuse a transcript that holds a call whose arguments are no JSON object.
        calls = [each if arguments_object(each) else ToolCall(each.id, each.name, "{}") for each in reply.tool_calls]
        self._gate.record(msgspec.structs.replace(reply, tool_calls=tuple(calls)))
        return reply

    async def _reply(self) -> Message:
        asking, reply = self._asking, Message("assistant", "")
        request = self._last_request = await asking.clear()
        try:
            async with patience(self._budget.seconds_left), aclosing(asking.step(request)) as events:
                async for event in events:
                    if asking.plain:
                        raise SidekeepError(Fault.UNKNOWN_MODEL, say("This model cannot call tools. Pick another."))
                    if not isinstance(event, Finished):
                        continue
                    asking.usages += [event.usage] if event.usage else []
                    if event.ending == "refused":
                        raise SidekeepError(Fault.REFUSED, say("The model declined. Reword the task, or pick another."))
                    reply = event.message if event.ending == "done" else reply
        except TimeoutError:
            raise self._budget.out_of_time() from None
        return reply

    async def _take_steps(self, calls: Sequence[ToolCall]) -> tuple[list[tuple[str, Result]], str | None]:
        """A result for each call, or the answer. The calls after one that was not done were planned on it."""
        if not calls:
            self._budget.note_reply(usable=self._oversight.helm.overtaken)
            return [] if self._oversight.helm.overtaken else [("", _NO_CALL)], None
        results: list[tuple[str, Result]] = []
        usable = False
        for call in calls:
            if call.name != verbs.Done.name:
                self._budget.take_step()
            name = call.name if call.name in verbs.VERBS else "unknown"
            self._sidebar.begin(name, summary_of(name), self._oversight.site)
            try:
                verb, usable = self._steps.parse(call), True
                await self._oversight.proceed()
                if isinstance(verb, verbs.Done):
                    if objection := await self._objection():
                        self._sidebar.update(
                            status="failed", detail=say("The page does not show the task as done yet.")
                        )
                        results.append((call.id, Result(objection)))
                        break
                    self._sidebar.update(status="done")
                    return results, verb.answer
                result = await self._steps.take(verb, call.arguments)
                self._sidebar.update(status="done", warnings=list(result.taken.checked.warnings))
            except UnpickedError as error:
                self._sidebar.update(status=error.status, detail=error.words)
                result = error.result
            except NotDoneError as error:
                result = await self._not_done(error)
            except SidekeepError as error:
                if error.kind not in (Fault.BAD_INPUT, Fault.REFUSED, Fault.TOO_LARGE):
                    raise
                result = await self._not_done(NotDoneError("failed", error.message))
            results.append((call.id, self._noted(call, result)))
            if self._sidebar.steps[-1].status != "done":
                break
        self._budget.note_reply(usable)
        taken = [step.verb if step.status == "done" else "" for step in self._sidebar.steps[-len(results) :]]
        if self._advice and (hint := await self._advice.hint(taken)):
            id, last = results[-1]
            results[-1] = id, replace(last, words=f"{last.words} {hint}")
        return results + [(call.id, _SKIPPED) for call in calls[len(results) :]], None

    async def _not_done(self, error: NotDoneError) -> Result:
        self._sidebar.update(status=error.status, detail=f"{error.words} {error.quoted}".strip())
        words = f"{_STATUS_WORDS[error.status]} {error.words}".strip()
        if not error.quoted:
            return Result(words)
        return Result(words, intake.Taken(Outside("tool", clean(error.quoted), "private")))

    def _noted(self, call: ToolCall, result: Result) -> Result:
        """Enters a step in the diary, and warns a model that repeats itself."""
        step = self._sidebar.steps[-1]
        arguments = shortened(clean(self._asking.markers.restore(call.arguments)), _LONGEST_DIARY_LINE)
        self._diary.append(f"{step.verb} {arguments}: {step.status}")
        if call.name == verbs.Wait.name:
            return result
        place = self._oversight.tab.url if self._oversight.tab else ""
        seen = _DOCUMENT_LETTERS.sub("", call.arguments + result.taken.outside.text)
        return replace(result, words=f"{result.words} {self._budget.note_step((call.name, place, seen))}".strip())

    def _note_read(self, result: Result) -> None:
        receipt, taken, outside = self._receipt, result.taken, result.taken.outside
        receipt.warnings += [each for each in taken.checked.warnings if each not in receipt.warnings]
        receipt.unchecked += intake.unchecked_in([taken])
        if result.part:
            words = len(outside.text[slice(*result.part)].split()), len(outside.text.split())
            receipt.read.append(Read(outside.source, outside.title, outside.url, *words, taken.exposed))

    def _take(self, attachment: Attachment) -> intake.Taken:
        sites = self._gate.known.rules.choices.exposure_on
        [taken] = intake.take_attachments([attachment], sites, self._services, self._trail)
        self._open_pages.note(attachment, taken.outside)
        return taken

    async def _consent(self, question: Question) -> Choice:
        if self._open_pages.hold_all_new_values():
            return "markers"
        with self._budget.waiting_for_user():
            return await self._consenting(question)

    def _ended(self, ending: Ending, problem: Problem | None, answer: str) -> RunEnded:
        receipt, gate = self._receipt, self._gate
        blocks = self._conferring.blocks(answer)
        note_hidden(receipt, gate)
        note_usage(receipt, self._model, (*self._screening.usages, *self._asking.usages))
        self._trail.worded(gate, gate.exchanges, receipt.warnings)
        self._trail.write()
        self._oversight.journal.close(was_cancelled=ending == "stopped")
        if not self._params.temporary:
            self._services.part(RecentRuns).keep(self._id, self._steps.tabs.trace)
        steps, tables = self._sidebar.steps, self._steps.tables
        to, sent = self._model.destination, _shown(self._last_request) if self._last_request else []
        return RunEnded(
            self._id, ending, problem, blocks, to_markdown(blocks), steps, tables, receipt, to.model, to.local, sent
        )


def _shown(request: Cleared) -> list[SentMessage]:
    shown = [SentMessage("system", request.system)]
    for message in request.messages:
        calls = (f"{call.name} {call.arguments}" for call in message.tool_calls)
        shown.append(SentMessage(message.role, "\n".join(filter(None, (message.text, *calls)))))
    return shown
