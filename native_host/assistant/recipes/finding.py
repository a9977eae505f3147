"""Looks at a replay's page: for a step's control, for what to extract, and for what the user did at a checkpoint."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Literal

from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError, in_quotes
from native_host.assistant.agent.tabs import RunTabs
from native_host.assistant.recipes import rules
from native_host.assistant.recipes.matching import candidates, match, plain
from native_host.assistant.recipes.repair import Repair
from native_host.guards.actions import Action, web_origin
from native_host.guards.cleaning import clean
from native_host.guards.flow import namesakes
from native_host.language import say
from native_host.protocol.methods.agent import Extracted
from native_host.protocol.methods.browser import Described, ElementRef, OutlineEntry, Sight
from native_host.protocol.recipes import RecipeStep

_MOST_WAITS, _PATIENCE_SECONDS, _SECOND_LOOK_SECONDS = 30, 10, 0.15
_WORDS_ABOVE = 30
_HEADING_MARK = re.compile(r"^#{1,6} ", re.MULTILINE)
_TABLE = re.compile(r"^(\|.*)\n\|[-:| ]+\n((?:\|.*\n?)*)", re.MULTILINE)
_CELL_WALL = re.compile(r"(?<!\\)\|")
_TABLE_ROLES = ("table", "grid", "treegrid")


@dataclass(frozen=True)
class View:
    """The controls of one site in the tab, at one moment."""

    place: tuple[int, str, str]
    """The tab, its document and its address."""
    entries: list[OutlineEntry]

    @property
    def wording(self) -> list[tuple[str, str]]:
        return [(each.role, each.name) for each in self.entries]

    def shows_sent(self, before: "View", step: RecipeStep) -> bool:
        """Whether the form in `before` has been sent since: it has gone, been loaded again, or been emptied."""
        if not (was := match(step, before.entries)):
            return False
        now = match(step, self.entries)
        if self.place != before.place or not now or "disabled" in set(now.entry.states) - set(was.entry.states):
            return True
        filled = {each.ref for each in before.entries if each.value and each.role == "textbox"}
        return bool(filled) and not any(each.value for each in self.entries if each.ref in filled)


class Finding:
    def __init__(self, oversight: Oversight, tabs: RunTabs, repair: Repair) -> None:
        self._oversight, self._sidebar, self._tabs, self._repair = oversight, oversight.sidebar, tabs, repair

    async def view(self, step: RecipeStep) -> View:
        sight, sites = await self._look(step, "cues")
        frames = [frame for frame in sight.outline if Action("read", frames=tuple(frame.frames)).site in sites]
        place = (sight.tab.id, sight.document, sight.tab.url.partition("#")[0]) if sight.tab else (0, "", "")
        return View(place, [entry for frame in frames for entry in frame.entries])

    async def before_submit(self, step: RecipeStep) -> View | None:
        """The page, if this step would submit it. A link that a sign-in page shows too is still to be clicked after."""
        if step.do != "click" or self._oversight.tab is None:
            return None
        view = await self.view(step)
        if step.submits:
            return view
        if (found := match(step, view.entries)) is None:
            return None
        asked = ElementRef(self._sidebar.request, view.place[0], found.entry.ref)
        element = (await self._sidebar.ask_browser("describe", asked, Described)).element
        return view if element and rules.submits(element, view.place[2]) else None

    async def locally(self, step: RecipeStep) -> OutlineEntry | None:
        """A page may still be loading, so anything but a sure match has to hold at a second look."""
        found = None
        async for _ in self._moments():
            found = match(step, (await self.view(step)).entries)
            if found and not found.is_sure:
                await asyncio.sleep(_SECOND_LOOK_SECONDS)
                found = found if found == match(step, (await self.view(step)).entries) else None
            if found and "disabled" not in found.entry.states:
                break
        return found.entry if found else None

    async def control(self, step: RecipeStep) -> OutlineEntry:
        if entry := await self.locally(step):
            return entry
        site = web_origin(step.url) or web_origin((await self._tabs.current()).url)
        picked = await self._repair.pick(step, candidates(step, (await self.view(step)).entries), site)
        if picked is None:
            raise NotDoneError("failed", say("No one control on the page fits this step. Record the recipe again."))
        reason = say("The page has changed, and a model picked this control in place of the recorded one.")
        # Its name alone does not tell one row's button from another's.
        rows = [say("Under {heading}", heading=in_quotes(cue.text)) for cue in picked.cues if cue.by == "question"]
        await self._oversight.ask([reason], site, [f"{picked.role} {in_quotes(picked.name)}", *rows], picked.ref, "")
        return picked

    async def extract(self, step: RecipeStep) -> list[Extracted]:
        if step.cues and not any(cue.role in _TABLE_ROLES for cue in step.cues):
            entry = await self.control(step)
            return [
                Extracted([clean(entry.name) if entry.value else say("Text")], [[clean(entry.value or entry.name)]])
            ]
        async for _ in self._moments():
            sight, _ = await self._look(step, "text")
            text = clean(sight.text.text).strip() if sight.text else ""
            if text and not step.cues:
                return _whole(text)
            if table := _table_for(step, text):
                return [table]
        raise NotDoneError("failed", say("The page does not show what this step extracts. Record the recipe again."))

    async def _moments(self) -> AsyncIterator[None]:
        """Now, and each time that the page has stirred and settled."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        yield
        for _ in range(_MOST_WAITS):
            if time.monotonic() > deadline:
                return
            await self._tabs.wait()
            yield

    async def _look(self, step: RecipeStep, tier: Literal["cues", "text"]) -> tuple[Sight, set[str]]:
        """With the origins that the step may be taken in. A page of a site that was not named is left unread."""
        tab = await self._tabs.current()
        top = web_origin(tab.url)
        sites = namesakes(step.url or top)
        if not self._oversight.task.may_read(tab.url):
            return Sight(tab), sites
        await self._oversight.allow(Action("read", frames=(tab.url,)))
        origins = sorted(site for site in {top, *sites} if self._oversight.task.may_read(site))
        sight = await self._sidebar.look(tab.id, tier, origins)
        if sight.trouble and sight.trouble.kind in ("no_access", "refused"):
            raise NotDoneError.of(sight.trouble)
        return (Sight(tab) if tier == "text" and top not in sites else sight), sites


def _tables(markdown: str) -> list[tuple[str, Extracted]]:
    """Each with the words above it, among which are its caption and heading."""

    def cells(line: str) -> list[str]:
        return [cell.strip().replace("\\|", "|") for cell in _CELL_WALL.split(line.strip())[1:-1]]

    tables, end = [], 0
    for found in _TABLE.finditer(markdown):
        columns, above = cells(found[1]), " ".join(markdown[end : found.start()].split()[-_WORDS_ABOVE:])
        rows = [(cells(line) + [""] * len(columns))[: len(columns)] for line in found[2].splitlines()]
        tables.append((above, Extracted(columns, rows)))
        end = found.end()
    return tables


def _whole(markdown: str) -> list[Extracted]:
    """Each table, and then the text around them."""
    rest = _HEADING_MARK.sub("", _TABLE.sub("", markdown))
    text = "\n\n".join(filter(None, (part.strip("\n") for part in rest.split("\n\n"))))
    tables = [table for _, table in _tables(markdown)]
    return [*tables, Extracted([say("Text")], [[text]])] if text or not tables else tables


def _table_for(step: RecipeStep, markdown: str) -> Extracted | None:
    """The one whose heading and columns have the most words of the cues."""
    said = {word for cue in step.cues if cue.by != "selector" for word in plain(cue.text).split()}
    rated = [
        (len(said.intersection(plain(" ".join([above, *table.columns])).split())), table)
        for above, table in _tables(markdown)
    ]
    most = max((shared for shared, _ in rated), default=0)
    left = [table for shared, table in rated if shared == most and 2 * shared >= len(said)]
    return left[0] if len(left) == 1 else None
