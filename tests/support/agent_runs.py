"""A real host between a scripted model and a fake browser."""

from dataclasses import dataclass

from native_host.harness.agent_model import AgentModel
from native_host.harness.browser import FakeBrowser
from native_host.harness.wire import Host

SHOP = "https://shop.example/"


@dataclass
class Agent:
    host: Host
    model: AgentModel
    browser: FakeBrowser

    def run(self, script, pages, task="Look at the kettles", start=SHOP, **params):
        self.model.play(script)
        self.browser.pages = pages
        ended = self.browser.run(task, start, **params)
        if failure := self.model.failure:
            self.model.failure = None
            raise failure
        return ended


def statuses(ended):
    return [step["status"] for step in ended["steps"]]
