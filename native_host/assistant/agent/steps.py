"""One tool call, from the model's JSON to its result and its card."""

import asyncio
import re
from dataclasses import dataclass, field
from urllib.parse import unquote

from native_host.assistant.agent import verbs
from native_host.assistant.agent.acting import Acting, Hand
from native_host.assistant.agent.advice import Advice
from native_host.assistant.agent.budget import Budget
from native_host.assistant.agent.conferring import Conferring
from native_host.assistant.agent.looking import Looking
from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError, in_quotes
from native_host.assistant.agent.tables import add_rows
from native_host.assistant.agent.tabs import Restored, RunTabs
from native_host.assistant.agent.transcript import Result
from native_host.assistant.sums.notation import calculation_at
from native_host.errors import Fault, SidekeepError
from native_host.guards.actions import Action
from native_host.guards.exposure import site_of
from native_host.language import later, say, say_count
from native_host.privacy.arguments import restore_arguments
from native_host.privacy.transcript import ToolCall
from native_host.protocol.methods.agent import Extracted, ModelQuestion, UserReply
from native_host.providers.model import Model

_SUMMARIES = {
    "read": later("Read the page"),
    "read_selection": later("Read your selection"),
    "read_tab": later("Read another tab"),
    "find": later("Look for controls"),
    "list_tabs": later("List the open tabs"),
    "open_tab": later("Open a page in a new tab"),
    "switch_tab": later("Switch to another tab"),
    "close_tab": later("Close a tab"),
    "navigate": later("Open a page"),
    "click": later("Click a control"),
    "fill": later("Fill a field"),
    "fill_form": later("Fill a form"),
    "select": later("Choose an option"),
    "check": later("Tick or clear a box"),
    "press": later("Press a key"),
    "scroll": later("Scroll"),
    "wait": later("Wait for the page"),
    "extract": later("Extract a table"),
    "screenshot": later("Take a screenshot"),
    "recall": later("Look in your memory"),
    "ask_user": later("Ask you"),
    "done": later("Finish"),
}


def summary_of(name: str) -> str:
    return say(_SUMMARIES[name]) if name in _SUMMARIES else say("Use a tool that does not exist")


@dataclass
class Steps:
    model: Model
    oversight: Oversight
    budget: Budget
    tabs: RunTabs
    looking: Looking
    acting: Acting
    conferring: Conferring
    page_tab: int | None
    tables: list[Extracted] = field(default_factory=list)
    agreed_images: set[str] = field(default_factory=set)
    advice: Advice | None = None
    _any_image: bool = False

    def parse(self, call: ToolCall) -> verbs.Verb:
        """With its values restored. Words for the user keep their markers, for the answer filter."""
        written = verbs.parse(call.name, call.arguments)
        if isinstance(written, verbs.Done | verbs.AskUser):
            return written
        verb = verbs.parse(call.name, restore_arguments(call.arguments, self.conferring.homes.to_type()))
        if self.conferring.homes.values_in(text := call.arguments) and any(
            calculation_at(text, braces.start(), len(text)) for braces in re.finditer(r"\{\{", text)
        ):
            raise SidekeepError(Fault.BAD_INPUT, say("A formula works only in your answer."))
        if isinstance(written, verbs.Navigate | verbs.OpenTab):
            return type(written)(self.conferring.homes.address(written.url))
        return verb

    async def take(self, verb: verbs.Verb, arguments: str) -> Result:
        values = self.conferring.homes.values_in(arguments)
        self.tabs.trace.private += dict.fromkeys([*values, *map(unquote, values)])
        restored = tuple(map(self.conferring.homes.of, values))
        if result := await self._inform(verb):
            return result
        match verb:
            case verbs.Navigate(url) | verbs.OpenTab(url):
                self.oversight.sidebar.update(site=site_of(url))
                self.conferring.given_to_a_page(unquote(url.partition("?")[2]))
                await self.tabs.go(
                    "navigate" if isinstance(verb, verbs.Navigate) else "open_tab", url, restored, values
                )
            case verbs.SwitchTab(tab):
                await self.tabs.switch(tab)
            case verbs.CloseTab(tab):
                await self.tabs.close(tab)
            case verbs.Wait():
                await self.tabs.wait()
            case _:
                await self._act(verb, restored)
        return await self.looking.changes("Done.")

    async def _act(self, verb: verbs.Verb, restored: Restored) -> None:
        order: tuple[Hand, str, str]
        match verb:
            case verbs.FillForm(entries):
                fields = [(each.ref, str(each.value)) for each in entries]
                self.conferring.given_to_a_page("\n".join(value for _, value in fields))
                self.looking.values.update(each.value for each in entries if isinstance(each.value, str))
                return await self.acting.fill_form(fields, self.looking.lists, restored)
            case verbs.Click(ref):
                order = "click", ref, ""
            case verbs.Fill(ref, text):
                self.conferring.given_to_a_page(text)
                self.looking.values.add(text)
                order = "fill", ref, text
            case verbs.Select(ref, option):
                order = "select", ref, option
            case verbs.Check(ref, checked):
                order = "check", ref, str(checked).lower()
            case verbs.Press(key, ref):
                order = "press", ref, key
            case verbs.Scroll(to, ref):
                order = "scroll", ref, to
        hand, ref, value = order
        ref = await self.advice.ref_for(hand, ref) if self.advice else ref
        return await self.acting.act(hand, ref, value, restored)

    async def _inform(self, verb: verbs.Verb) -> Result | None:
        """The verbs that change nothing in the browser; None for any other."""
        looking, sidebar = self.looking, self.oversight.sidebar
        match verb:
            case verbs.Read(what, part, frame):
                if frame:
                    await looking.clear_frame(frame)
                if what == "text":
                    return await looking.text(verb.name, await self.tabs.current(), "text", part)
                sidebar.update(summary=say("Read the page’s controls"))
                return await looking.controls(verb.name, lambda outline, lines, room: outline.whole(lines, room, part))
            case verbs.ReadSelection():
                if self.page_tab is None:
                    raise NotDoneError("failed", say("There is no selection."))
                return await looking.text(verb.name, await self.tabs.find(self.page_tab), "selection", 1)
            case verbs.ReadTab(tab, part):
                return await looking.text(verb.name, await self.tabs.find(tab), "text", part)
            case verbs.Find(query):
                sidebar.update(summary=say("Look for {words}", words=in_quotes(query)))
                if self.advice:
                    return await self.advice.find(query)
                return await looking.controls(verb.name, lambda outline, lines, room: outline.find(lines, query, room))
            case verbs.ListTabs():
                return await looking.list_tabs()
            case verbs.Screenshot():
                return await self._screenshot()
            case verbs.Extract(_, rows):
                await self.oversight.allow(Action(verb.name))
                table = add_rows(self.tables, verb)
                self.tabs.trace.note("extract")
                sidebar.update(detail=say_count(len(rows), "{count} row", "{count} rows"))
                return Result(f"The user has the table. Its rows now number {len(table.rows)}.")
            case verbs.Recall(query):
                await self.oversight.allow(Action(verb.name))
                sidebar.update(site="", detail=query)
                return await self.conferring.recall(query)
            case verbs.AskUser(question):
                return await self._ask(question)
        return None

    async def _screenshot(self) -> Result:
        """It is taken first, so that what the user agrees to is the page as they see it now."""
        if not self.model.takes_images:
            raise NotDoneError("refused", say("This model takes no images."))
        result = await self.looking.picture()
        if not self.model.destination.local and not self._any_image:
            provider = self.model.provider_name
            reason = say(
                "This sends a picture of the page to {provider}. Nothing in a picture can be hidden.", provider=provider
            )
            rest = say("Until this task ends, the agent may send screenshots to {provider}.", provider=provider)
            self._any_image = await self.oversight.ask([reason], self.model.provider.url, [], "", rest)
        self.agreed_images.add(result.image)
        return result

    async def _ask(self, question: str) -> Result:
        sidebar = self.oversight.sidebar
        await self.oversight.allow(Action(verbs.AskUser.name))
        asked = ModelQuestion(sidebar.request, await asyncio.to_thread(self.conferring.blocks, question))
        sidebar.update(status="asking")
        with self.budget.waiting_for_user():
            reply = await sidebar.ask_user("agent.question", asked, UserReply)
        if reply is None or not reply.text.strip():
            raise NotDoneError("declined", say("The user gave no reply."))
        await self.conferring.hear(reply.text, reply.borrowed)
        return Result("The user's reply follows.")
