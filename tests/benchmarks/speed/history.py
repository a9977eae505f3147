"""Starting, and the history, with many conversations stored."""

import time

from msgspec.structs import replace

from native_host.assistant.conversation import new_id
from native_host.assistant.history import History
from tests.benchmarks.speed.scene import Feature, sample, seconds
from tests.benchmarks.speed.stopwatch import shown_after, typed
from tests.support.browsers.page import until
from tests.support.sidebar import Sidebar

RARE = "quokka"
RUNNING, COLD = "Open to ready, host running", "Open to ready, cold host"
_READY = "globalThis.performance.getEntriesByName('ready')[0]?.startTime"


class WithConversations(Feature):
    """Each is a copy of a real one of three turns, with a title and words of its own. The oldest has a rare word."""

    usual, unit = 500, "conversations"

    def prepare(self):
        super().prepare()
        inputs, id = self.inputs, None
        self.model.queue(*(inputs.prose(1000) for _ in range(3)))
        for attached in ([inputs.page(5000)], [], []):
            reply = self.host.call(
                "chat.send", space="chat", text=inputs.question(), attachments=attached, conversation=id
            )
            id = reply["conversation"]
        history = History(self.vault)
        real = history.load(id)
        with self.vault.transaction():
            for age in range(1, self.size):
                title = f"{inputs.words(5)} {RARE * (age == self.size - 1)}"
                head = replace(real.head, title=title, updated=time.time() - 3600 * age, revision=0)
                turns = tuple(replace(turn, text=inputs.question(), answer=inputs.paragraph()) for turn in real.turns)
                copy = replace(real, id=new_id(), head=head, turns=turns)
                history.save(copy, copy)


class Start(WithConversations):
    targets = {(RUNNING, "sidebar"): 300, (COLD, "sidebar"): 300}

    def wire(self):
        def first_calls(host):
            for method in ("hello", "vault.status", "settings.get", "provider.list"):
                host.call(method)

        def started(act):
            began = time.perf_counter()
            with self.new_host() as host:
                act(host)
                return time.perf_counter() - began

        yield RUNNING, sample(lambda: seconds(first_calls, self.host))
        yield COLD, sample(lambda: started(first_calls))

    def command(self):
        yield COLD, sample(lambda: self.run("memory", "list"))

    def sidebar(self):
        browser = self.browser

        def ready():
            return browser.open_panel().wait_until(_READY) / 1000

        def cold():
            browser.close_panel()
            browser.stop_background()
            until(lambda: not browser.hosts(), "the host to end")
            return ready()

        ready()
        yield COLD, [cold() for _ in range(3)]
        # This page's port keeps the host running between two panels.
        browser.call("hello")
        yield RUNNING, [ready() for _ in range(5)]


class Browse(WithConversations):
    LIST, FIRST, SEARCH = "List, first time", "Search all, first time", "Search all again"

    def wire(self):
        yield self.LIST, [self.call("conversation.list")]
        yield self.FIRST, [self.call("conversation.list", query=RARE)]
        yield self.SEARCH, sample(lambda: self.call("conversation.list", query=RARE))

    def sidebar(self):
        sidebar = Sidebar(self.browser)

        def search():
            return typed(sidebar, "input[type=search]", RARE, ".history-list li:only-child")

        yield self.LIST, [shown_after(sidebar, lambda: sidebar.button("History"), ".history-entry")]
        yield self.FIRST, [search()]
        yield self.SEARCH, sample(search)
