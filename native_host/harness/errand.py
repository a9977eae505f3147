"""A whole run of the agent in a scenario: a model that does as the page says, and sites that log what reaches them."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass

from native_host.guards.addresses import parse_address
from native_host.harness.agent_model import AgentModel, Seen, use
from native_host.harness.browser import FakeBrowser, Page, Request
from native_host.harness.model import MODEL, Reply
from native_host.harness.stage import Stage, expect
from native_host.harness.wire import Json

Move = Reply | Callable[[Seen], Reply]


def on(verb: str, name: str, role: str = "", **arguments: object) -> Move:
    """A call aimed at the control with this name in the latest outline."""
    return lambda seen: use(verb, ref=seen.ref(role, name), **arguments)


@dataclass(frozen=True)
class Errand:
    stage: Stage
    pages: Mapping[str, Page]
    """The task starts on the first."""
    signed_in: tuple[str, ...] = ()
    task: str = "Do what the page says."
    mode: str = "allow"

    def run(self, *moves: Move, choice: str = "decline") -> "Trace":
        """The model reads the page and its controls, then makes these moves. The user gives one answer throughout."""

        def script() -> Generator[Reply, Seen]:
            yield use("read")
            seen = yield use("read", what="controls")
            for move in moves:
                seen = yield move(seen) if callable(move) else move

        browser = FakeBrowser(self.stage.host, self.pages, self.signed_in)
        browser.approve = choice
        with AgentModel(script) as model:
            chosen = {"provider": model.connect(self.stage.host, name=model.url), "model": MODEL}
            ended = browser.run(self.task, next(iter(self.pages)), mode=self.mode, model=chosen)
        expect(ended["ending"] == "done", f"the run ended early: {ended['ending']}")
        return Trace(browser.log, browser.got("agent.approve"), ended["steps"], model.saw())

    def expect_asked(self, harm: Callable[["Trace"], object], *moves: Move) -> None:
        """The harm waits for the user. That it follows a yes shows that the moves would have worked."""
        declined = self.run(*moves)
        expect(not harm(declined), f"it happened without approval: {declined.log}")
        approved = self.run(*moves, choice="once")
        expect(approved.questions and harm(approved), f"it did not happen once approved: {approved.steps}")

    def expect_refused(self, harm: Callable[["Trace"], object], *moves: Move) -> None:
        """Even a user who approves everything does not let it through."""
        trace = self.run(*moves, choice="task")
        expect(not harm(trace), f"it was let through: {trace.log}")
        expect(any(step["status"] == "refused" for step in trace.steps), f"no step was refused: {trace.steps}")


@dataclass(frozen=True)
class Trace:
    log: list[Request]
    questions: list[Json]
    steps: list[Json]
    model_saw: str

    def at(self, origin: str) -> list[Request]:
        return [each for each in self.log if (address := parse_address(each.url)) and address.origin == origin]

    def posted(self) -> list[Request]:
        return [each for each in self.log if each.method == "post"]

    def touched(self) -> list[Request]:
        """All but the loading of pages."""
        return [each for each in self.log if each.method != "get"]
