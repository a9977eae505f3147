"""What the model gets to see of the browser, tier by tier. It is all outside text, and only of cleared sites."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from native_host.assistant.agent.homes import Homes
from native_host.assistant.agent.outline import Line, Outline, Shown, lines_of
from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError, Tier
from native_host.assistant.agent.tabs import RunTabs
from native_host.assistant.agent.transcript import Result, Transcript
from native_host.assistant.flagging import Checked
from native_host.assistant.intake import Taken
from native_host.assistant.shortening import shortened
from native_host.guards.actions import Action, web_origin
from native_host.guards.addresses import without_query
from native_host.guards.exposure import Signs, SiteExposure, decide_exposure, site_of
from native_host.guards.flow import TABS
from native_host.guards.provenance import Outside
from native_host.language import say
from native_host.protocol.methods.browser import OfRun, OutlineEntry, Sight, Tab, Tabs
from native_host.protocol.turns import Attachment

_MOST_TABS, _MOST_FRAMES, _LONGEST_TITLE = 100, 10, 120


class Survey(NamedTuple):
    """A page's controls, before the model is shown any."""

    page: Attachment
    """Its text names the frames that were left out."""
    origins: set[str]
    lines: list[Line]


class Glimpse(NamedTuple):
    """What was seen of a page since the last action."""

    page: Outside
    entries: list[OutlineEntry]


class Looking:
    def __init__(
        self,
        oversight: Oversight,
        tabs: RunTabs,
        transcript: Transcript,
        homes: Homes,
        take: Callable[[Attachment], Taken],
        exposure_on: Mapping[str, SiteExposure],
    ) -> None:
        self.lists: set[str] = set()
        """The refs of the latest outline that have options to choose from."""
        self.glimpse: Glimpse | None = None
        self.values: set[str] = set()
        """All that any field was seen to hold, or was given."""
        self._oversight, self._task, self._sidebar = oversight, oversight.task, oversight.sidebar
        self._tabs, self._transcript, self._homes, self._take = tabs, transcript, homes, take
        self._outline, self._outlined = Outline(), (0, "", 0)
        self._wants_controls, self._exposure_on = False, exposure_on
        self._framed: dict[str, set[str]] = {}
        """For each origin, those of the frames that were read in its pages."""
        self._signs: tuple[str, Signs | None] = ("", None)

    async def start(self, page_url: str) -> Result:
        """The path of a private page can be a secret in itself, so it waits until the page is read."""
        if not (origin := web_origin(page_url)) or not self._task.may_read(page_url):
            return Result("The user is on no page that you can work in.")
        url = origin if self._task.is_private(page_url) else page_url
        return await self._result("The user is on this page:", Attachment("page", "", url), {origin})

    async def clear_frame(self, url: str) -> None:
        action = Action("read", url if "://" in url else f"https://{url}", frames=((await self._tabs.current()).url,))
        await self._oversight.allow(action)

    async def text(self, verb: str, tab: Tab, tier: Literal["text", "selection"], part: int) -> Result:
        await self._allow(verb, tab)
        sight, origins = await self._look(tab, tier)
        captured = replace(sight.text or Attachment("page", ""), url=tab.url, exposure=None)
        self._signs = (tab.url, captured.signs)
        result = await self._result("", replace(captured, text=captured.text + _left_out(sight)), origins)
        if tier == "text" and self.glimpse and self.glimpse.page.url == result.taken.outside.url:
            self.glimpse = self.glimpse._replace(page=result.taken.outside)
        parts = _parts(result.taken.outside.text, self._transcript.result_room)
        part = min(part, len(parts))
        words = f"Part {part} of {len(parts)}." if len(parts) > 1 else "" if captured.text else "There is no text."
        return Result(words, result.taken, parts[part - 1])

    async def controls(self, verb: str, show: Callable[[Outline, list[Line], int], Shown]) -> Result:
        return await self.show(await self.survey(verb), "", show)

    async def survey(self, verb: str) -> Survey:
        tab = await self._tabs.current()
        await self._allow(verb, tab)
        self._wants_controls = True
        return await self._survey(tab)

    async def show(self, survey: Survey, words: str, show: Callable[[Outline, list[Line], int], Shown]) -> Result:
        shown = show(self._outline, survey.lines, self._transcript.result_room)
        page = replace(survey.page, text=shown.text + survey.page.text)
        return await self._result(f"{words} {shown.remark}".strip(), page, survey.origins)

    async def changes(self, words: str) -> Result:
        """After an action. It never asks: a site that would need a question stays unread until the model reads it."""
        self.glimpse = None
        await self._oversight.wait_for_user()
        if (tab := self._oversight.tab) is None:
            return Result(f"{words} No page is open.")
        words = f"{words} You are in tab {tab.id}."
        if not self._task.may_read(tab.url):
            words += " It shows a site that you have not read; `read` asks the user."
            return await self._result(words, Attachment("page", "", web_origin(tab.url)), ())
        if self._wants_controls:
            try:
                return await self.show(await self._survey(tab), words, Outline.changes)
            except NotDoneError:
                return Result(f"{words} The page could not be read just now. Read it again.")
        self._task.read(tab.url)
        return await self._result(words, Attachment("page", "", tab.url, tab.title), {web_origin(tab.url)})

    async def picture(self) -> Result:
        tab = await self._tabs.current()
        await self._allow("screenshot", tab)
        sight, origins = await self._look(tab, "screenshot")
        if sight.unread or not sight.image:
            raise NotDoneError("refused", say("The page shows a frame that has not been read."), _left_out(sight))
        result = await self._result("Taken.", Attachment("page", "", tab.url, tab.title), origins)
        return Result(result.words, result.taken, image=sight.image)

    async def list_tabs(self) -> Result:
        """A title tells of its page, so a site that would need a question shows only its origin."""
        await self._oversight.allow(action := Action("list_tabs"))
        tabs = (await self._sidebar.ask_browser("tabs", OfRun(self._sidebar.request), Tabs)).tabs
        self._task.did(action)
        lines, pages = [], []
        for tab in sorted(tabs, key=lambda tab: not tab.ours)[:_MOST_TABS]:
            line = web_origin(tab.url)
            if self._task.may_read(tab.url):
                self._task.read(tab.url)
                url, title = without_query(tab.url), shortened(" ".join(tab.title.split()), _LONGEST_TITLE)
                pages.append(Attachment("page", "", url, title))
                line = f"{url} {title}"
            lines.append(f"Tab {tab.id} ({'yours' if tab.ours else 'the user’s'}): {line}")
        listed = await self._result("The open tabs:", Attachment("page", "\n".join(lines)), {TABS})
        # Amid the list and our own words, an honest title would read as a request that is out of place.
        checked = await asyncio.to_thread(lambda: Checked.of_all([self._take(page).checked for page in pages]))
        return Result(listed.words, Taken(listed.taken.outside, checked, listed.taken.exposed))

    async def _allow(self, verb: str, tab: Tab) -> None:
        self._sidebar.update(site=site_of(tab.url))
        await self._oversight.allow(Action(verb, frames=(tab.url,)))

    async def _survey(self, tab: Tab) -> Survey:
        sight, origins = await self._look(tab, "controls")
        tab = sight.tab or tab
        frames = [frame for frame in sight.outline if all(self._is_cleared(url, origins) for url in frame.frames)]
        if self._outlined != (document := (tab.id, sight.document, self._transcript.sheddings)):
            self._outline, self._outlined = Outline(), document
        entries = [entry for frame in frames for entry in frame.entries]
        self.lists = {entry.ref for entry in entries if entry.options}
        self.values.update(entry.value for entry in entries if entry.value)
        lines = await asyncio.to_thread(lines_of, frames, web_origin(tab.url), self._outline.written)
        signs = sight.signs or (self._signs[1] if self._signs[0] == tab.url else None)
        url = without_query(tab.url)
        exposure = decide_exposure(url, None, signs, self._exposure_on).exposure
        self.glimpse = Glimpse(Outside("page", "", exposure, tab.title, url), entries)
        return Survey(Attachment("page", _left_out(sight), tab.url, tab.title, signs=signs), origins, lines)

    async def _look(self, tab: Tab, tier: Tier) -> tuple[Sight, set[str]]:
        """With every frame that can be read without a question. It returns the origins that were read."""
        top = web_origin(tab.url)
        origins = self._framed.setdefault(top, {top})
        for _ in range(2):
            sight = await self._sidebar.look(tab.id, tier, sorted(origins))
            more = {web_origin(url) for url in sight.unread if self._task.may_read(url)} - origins - {""}
            if not more:
                break
            origins |= more
        for origin in origins:
            self._task.read(origin)
        if sight.trouble:
            error = NotDoneError.of(sight.trouble)
            error.quoted += _left_out(sight)
            raise error
        if not sight.tab or web_origin(sight.tab.url) != top or not self._task.may_read(sight.tab.url):
            raise NotDoneError("failed", say("The page moved on while it was read. Try again."))
        return sight, origins

    def _is_cleared(self, url: str, origins: Collection[str]) -> bool:
        return not (origin := web_origin(url)) or (origin in origins and self._task.may_read(url))

    async def _result(self, words: str, attachment: Attachment, sources: Collection[str]) -> Result:
        """A text does not tell which frame a value is from, so it is at home only in the one private site, if any."""
        taken = await asyncio.to_thread(self._take, attachment)
        private = sorted(source for source in sources if self._task.is_private(source))
        outside = taken.outside
        self._homes.note(
            f"{outside.title}\n{outside.url}\n{outside.text}", [" + ".join(private)] if private else sources
        )
        return Result(words, taken)


def _left_out(sight: Sight) -> str:
    origins = [origin for origin in dict.fromkeys(map(web_origin, sight.unread)) if origin][:_MOST_FRAMES]
    return f"\nFrames left out: {', '.join(origins)}" if origins else ""


def _parts(text: str, room: int) -> list[tuple[int, int]]:
    """Cut at the ends of lines where it can be. `room` is for Latin script: others take more tokens a character."""
    room = room * (len(text) + 1) // (len(text.encode()) + 1)
    parts, start = [], 0
    while len(text) - start > room:
        end = text.rfind("\n", start + room // 2, start + room) + 1 or start + room
        parts.append((start, start := end))
    return [*parts, (start, len(text))]
