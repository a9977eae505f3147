"""A run's tabs: opening, moving between them, and following a page that the blocking rules stopped."""

from collections.abc import Sequence
from typing import Literal

from native_host.assistant.agent.oversight import Oversight
from native_host.assistant.agent.sidebar import NotDoneError
from native_host.assistant.agent.trace import Trace
from native_host.guards.actions import Action, web_origin
from native_host.guards.addresses import parse_address
from native_host.language import say
from native_host.protocol.methods.browser import Go, Outcome, Tab

Restored = tuple[frozenset[str], ...]
_MOST_REDIRECTS = 5


class RunTabs:
    def __init__(self, oversight: Oversight, page_url: str) -> None:
        self._oversight, self._sidebar = oversight, oversight.sidebar
        self._page_url = page_url
        self._own: set[int] = set()
        self._following = ""
        self.trace = Trace()

    async def current(self) -> Tab:
        """As it is now. The first time, this opens the page that the user is on."""
        oversight = self._oversight
        if oversight.tab is None:
            if self._own or not web_origin(self._page_url):
                raise NotDoneError("failed", say("No page is open. Open an address."))
            await self.go("open_tab", self._page_url)
        elif (sight := await self._sidebar.look(oversight.tab.id, "address")).trouble and sight.trouble.kind == "gone":
            oversight.tab = None
            raise NotDoneError.of(sight.trouble)
        else:
            await self.arrive(Outcome(sight.tab, [], sight.trouble))
        if oversight.tab is None:
            raise NotDoneError("failed", say("The page did not open."))
        return oversight.tab

    async def find(self, id: int) -> Tab:
        sight = await self._sidebar.look(id, "address")
        if sight.tab is None:
            raise (
                NotDoneError.of(sight.trouble)
                if sight.trouble
                else NotDoneError("failed", say("There is no such tab."))
            )
        return sight.tab

    async def go(
        self, verb: Literal["open_tab", "navigate"], url: str, restored: Restored = (), data: Sequence[str] = ()
    ) -> None:
        await self.arrive(await self._load(verb, url, restored, data), "navigate")
        self.trace.note("navigate", url)

    async def switch(self, id: int) -> None:
        self._ensure_own(id)
        action = Action("switch_tab", frames=((await self.find(id)).url,))
        await self._order("switch_tab", id, action)

    async def close(self, id: int) -> None:
        self._ensure_own(id)
        was = self._oversight.tab
        url = (await self.find(id)).url
        await self._order("close_tab", id, Action("close_tab", frames=(url,) if web_origin(url) else ()))
        if was and was.id != id:
            self._oversight.tab = was
        elif self._oversight.tab == was:
            self._oversight.tab = None

    async def wait(self) -> None:
        await self._order("wait", (await self.current()).id, Action("wait"))

    async def arrive(self, outcome: Outcome, onward: Literal["open_tab", "navigate"] = "open_tab") -> None:
        """Goes on in the tab that an action led to. After a click, a stopped address may have been meant for a new
        tab, so it gets one, and a half-filled form stays."""
        for _ in range(_MOST_REDIRECTS):
            tabs = [tab for tab in (outcome.tab, *outcome.opened) if tab and tab.ours]
            self._own.update(tab.id for tab in tabs)
            self._oversight.tab = tabs[-1] if tabs else self._oversight.tab
            if (trouble := outcome.trouble) is None:
                return
            if trouble.kind != "blocked":
                raise NotDoneError.of(trouble)
            if (summary := self._sidebar.steps[-1].summary) != self._following:
                self._following = say("{step}, and follow where the page leads", step=summary)
                self._sidebar.update(summary=self._following)
            outcome, onward = await self._load(onward, trouble.url), "navigate"
        raise NotDoneError("failed", say("The page keeps redirecting."))

    async def leave_data_page_to_user(self, action: Action) -> None:
        """Browsers let a link save a `data:` address but not show it, so a yes could not be honoured."""
        oversight, address = self._oversight, parse_address(action.link or "")
        if not address or address.scheme != "data" or (action.target and action.target.download):
            return
        if oversight.task.judge(action).verdict != "deny":
            reason = say("The agent cannot open a data: address as a page. Open it yourself if you trust it.")
            self._sidebar.update(status="refused", detail=reason)
            await oversight.move("hand_over", reason)
            await oversight.wait_for_user()
            raise NotDoneError("refused", reason)

    async def _load(
        self, verb: Literal["open_tab", "navigate"], url: str, restored: Restored = (), data: Sequence[str] = ()
    ) -> Outcome:
        oversight = self._oversight
        # The browser gets the very address that was judged.
        action = Action(verb, address.href if (address := parse_address(url)) else url, restored=restored)
        await self.leave_data_page_to_user(action)
        await oversight.allow(action, data=data)
        tab = oversight.tab.id if oversight.tab and verb == "navigate" else None
        order = Go(self._sidebar.request, "open_tab" if tab is None else "navigate", tab, action.url or "")
        return await oversight.carry_out(order, action)

    async def _order(self, verb: Literal["switch_tab", "close_tab", "wait"], id: int, action: Action) -> None:
        await self._oversight.allow(action)
        await self.arrive(await self._oversight.carry_out(Go(self._sidebar.request, verb, id, ""), action))

    def _ensure_own(self, id: int) -> None:
        if id not in self._own:
            raise NotDoneError(
                "refused", say("The agent works only in tabs that it opened, and only reads the others.")
            )
