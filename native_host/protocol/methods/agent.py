"""An agent's run."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.answer import Node
from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.chat import SentMessage
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.methods.core import RequestId
from native_host.protocol.turns import ModelChoice, Problem, Receipt, Warned

Mode = Literal["readonly", "compose", "no-submit", "ask", "allow"]


class AgentRun(Params):
    task: str
    page_url: str
    """The page that the user is on. The run opens it in a tab of its own when it needs it."""
    page_tab: int | None = None
    """That page's tab, for reading its selection."""
    mode: Mode = "ask"
    borrowed: list[str] = []
    model: ModelChoice | None = None
    temporary: bool = False
    max_steps: Annotated[int, Meta(ge=1, le=1000)] = 100
    max_seconds: Annotated[float, Meta(gt=0, le=7200)] = 1200
    """Time spent waiting for the user does not count."""


class Step(Struct):
    """A card. It is sent again, whole, whenever it changes."""

    index: int
    verb: str
    summary: str
    """In our words; a control's name in it is in quotation marks."""
    site: str
    status: Literal["running", "asking", "done", "refused", "declined", "failed"]
    detail: str
    """Why it was refused or failed, or what came of it."""
    warnings: list[Warned]


class Stepped(Struct):
    request: RequestId
    step: Step


class RunState(Struct):
    request: RequestId
    state: Literal["thinking", "acting", "paused", "handed_over"]
    reason: str
    """For `handed_over`: what the user is to do before resuming."""
    tab: int | None


class Approval(Struct):
    """Written by the host alone. Questions that fall together are one."""

    request: RequestId
    title: str
    reasons: list[str]
    destination: str
    """The real origin or address."""
    data: list[str]
    """What would be entered or carried, with its values restored."""
    tab: int | None
    ref: str
    """The element to highlight while the question is open."""
    rest_of_task: str
    """What "for the rest of this task" would grant; empty if that is not on offer."""


class ApprovalAnswer(Params):
    choice: Literal["once", "task", "decline"]


class ModelQuestion(Struct):
    """The model's own question, filtered like an answer and shown as the model's."""

    request: RequestId
    blocks: list[Node]


class UserReply(Params):
    text: str
    borrowed: list[str] = []


class RunControl(Params):
    request: RequestId
    command: Literal["pause", "take_over", "resume", "steer"]
    text: str = ""
    """For `steer`."""
    borrowed: list[str] = []


class Extracted(Struct):
    columns: list[str]
    rows: list[list[str]]


class RunEnded(Struct):
    run: str
    ending: Literal["done", "stopped", "budget", "loop", "failed"]
    problem: Problem | None
    blocks: list[Node]
    answer: str
    steps: list[Step]
    extracted: list[Extracted]
    receipt: Receipt
    model: str = ""
    local: bool = False
    sent: list[SentMessage] = []
    """The last request, for the receipt: a run is not stored, so it cannot be asked for later."""


class ExtractedExport(Params):
    table: Extracted
    format: Literal["csv", "json"]


METHODS = [
    Method("agent.run", AgentRun, RunEnded, "Runs a task. Cancelled, it returns what it has done."),
    Method("agent.control", RunControl, Empty, "Pauses, hands over, resumes or steers a run."),
    Method("agent.export", ExtractedExport, Exported, "Extracted data as a file, with formulas inert."),
    Method("agent.step", Stepped, None, "A step began or changed.", from_host=True),
    Method("agent.state", RunState, None, "What the run is doing.", from_host=True),
    Method("agent.approve", Approval, ApprovalAnswer, "An error or no reply is `decline`.", from_host=True),
    Method("agent.question", ModelQuestion, UserReply, "The model asks the user.", from_host=True),
]
