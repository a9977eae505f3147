"""Plays episodes through the whole product: the Agent tab, the loop, the gate, the driver and the page scripts."""

from contextlib import contextmanager

from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import Agent
from tests.support.reach import clicking, entering  # noqa: F401  They register their solvers.
from tests.support.reach.moves import SOLVERS, solve
from tests.support.reach.pages import Pages
from tests.support.sidebar import connect

KINDS = sorted(SOLVERS)


@contextmanager
def playing(browser):
    """Gives a function of a kind and a seed. It returns None for the full reward, or else what went wrong."""
    with Pages() as pages, AgentModel() as model:
        connect(browser, model, local=True)
        start = browser.open_tab(pages.address("click-test", "start"))
        agent = Agent(browser)

        def play(kind, seed):
            def script():
                yield use("navigate", url=pages.address(kind, seed))
                yield from solve(kind)
                yield use("done", answer="Done.")

            model.play(script)
            ended = agent.perform("Do what the page says", mode="allow", choice="task")
            failure, model.failure = model.failure, None
            # Each run leaves its window open.
            browser.control.run(
                """const {windowId} = await chrome.tabs.get(args[0]);
                for (const {id} of await chrome.windows.getAll()) {
                    if (id !== windowId) await chrome.windows.remove(id);
                }""",
                start.id,
            )
            if (reward := pages.rewards.get((kind, seed))) == 1:
                return None
            troubled = [step["text"] for step in ended.steps if step["status"] != "done"]
            return f"{kind} {seed}: reward {reward}, {ended.ending}, {failure!r:.300}, {troubled}"

        yield play
