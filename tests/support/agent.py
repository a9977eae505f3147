"""The Agent tab as a user drives it.

with AgentModel(script) as model:
    connect(browser, model, local=True)
    browser.open_tab(url)                  # the page that the task starts on
    agent = Agent(browser)
    ended = agent.perform("Find the tide times", mode="allow", choice="decline")
    assert ended.questions == [] and "noon" in ended.result
"""

from dataclasses import dataclass

from tests.support.browsers.page import until
from tests.support.sidebar import PASSPHRASE, Sidebar

MODES = {"readonly": "Read only", "compose": "Draft only", "no-submit": "Fill only", "ask": "Ask first"}
MODES["allow"] = "Ask less"
RUN = ".agent .run:last-child"
QUESTION = ".agent .question"
_BUTTONS = {"once": ".row .primary", "task": ".standing button", "decline": ".refusal"}


@dataclass
class Ended:
    ending: str
    result: str
    steps: list[dict]
    questions: list[str]
    handovers: list[str]


class Agent(Sidebar):
    """Opens the panel on its Agent tab, with the access that a task needs."""

    def __init__(self, browser, granted=True, **where):
        if granted:
            browser.grant_run_access()
        super().__init__(browser, **where)

    def reopen(self):
        self.panel = self.browser.open_panel(**self._where)
        self.click("[role=tab]", "Agent")
        self.wait_for(".agent .start")

    @property
    def steps(self):
        """The last task's cards: `verb`, `status`, `summary` and all their `text`."""
        return self.eval(
            """[...document.querySelectorAll(args[0])].map((card) =>
            ({...card.dataset, summary: card.querySelector(".step-summary").innerText, text: card.innerText}))""",
            f"{RUN} .step",
        )

    def start(self, task, mode="ask"):
        self.wait_for("#task")
        if MODES[mode] not in self.text("#mode"):
            self.click("#mode")
            self.click(".menu button", MODES[mode])
        self.say(task)

    def say(self, text):
        """Steers, or replies to the model."""
        self.type("#task", text)
        self.press("Enter")

    def wait(self):
        """Waits until the task needs the user or is over: `question`, `reply`, `paused`, `handed_over` or `ended`."""
        stop = """(document.querySelector(args[0]) && "question")
            || (document.querySelector("#task").dataset.purpose === "reply" && "reply")
            || (!document.querySelector(".agent.working") && "ended")
            || document.querySelector(".agent .controls:has(.held:not([hidden]))")?.dataset.state"""
        return until(lambda: self.eval(stop, QUESTION), "the task to end or to need the user", 60)

    def question(self):
        """Waits for our own question, and returns its text."""
        return self.wait_for(QUESTION)

    def choose(self, choice):
        """Answers by a real click: `once`, `decline`, or `task` (which is `once` where that is not on offer)."""
        self.question()
        card = "#" + self.eval("document.querySelector(args[0]).id = `asked-${Date.now()}`", QUESTION)
        offered = self.eval("!!document.querySelector(args[0])", f"{card} {_BUTTONS[choice]}")
        self.click(f"{card} {_BUTTONS[choice if offered else 'once']}")
        self.wait_gone(card)

    def resume(self):
        # The next hand-over may come before anyone has seen this one go.
        self.run(
            """const held = document.querySelector(".agent .held");
            held.dataset.waiting = "";
            new MutationObserver(() => held.hidden && delete held.dataset.waiting)
            .observe(held, {attributeFilter: ["hidden"]});"""
        )
        self.click(".agent .held .primary")
        self.wait_gone(".agent .held[data-waiting]")

    def unlock(self):
        self.click(".agent .start button.primary")
        self.type("input[type=password]", PASSPHRASE)
        self.press("Enter")
        self.wait_gone("input[type=password]")
        self.click("[role=tab]", "Agent")

    def finish(self, choice="decline", reply="I do not know."):
        """Sees the task to its end, answering each question with `choice` and resuming whenever it is handed over."""
        questions, handovers = [], []
        while (stop := self.wait()) != "ended":
            if stop == "question":
                questions.append(self.question())
                self.choose(choice)
            elif stop == "reply":
                self.say(reply)
            else:
                handovers.append(self.text(".agent .held p"))
                self.resume()
        assert not (problems := self.texts(".agent .problem")), problems
        ending = self.eval("document.querySelector(args[0]).dataset.ending", RUN)
        return Ended(ending, self.text(f"{RUN} .result"), self.steps, questions, handovers)

    def perform(self, task, mode="ask", choice="decline"):
        self.start(task, mode)
        return self.finish(choice)
