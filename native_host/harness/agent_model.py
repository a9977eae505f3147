"""A model that drives the agent from a Python generator, which sees only what a real model would.

def script():
    seen = yield use("read", what="controls")
    seen = yield use("fill", ref=seen.ref("textbox", "Email"), text="ann@mail.example")
    yield use("done", answer="Filled in.")

with AgentModel(script) as model: ...
"""

import json
import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, field

from native_host.assistant.agent.outline import CHANGES, FOUND, WHOLE
from native_host.harness.calling_model import CallingModel, Calls
from native_host.harness.model import Reply, text_of
from native_host.harness.wire import Json

_STRING = r'"(?:[^"\\]|\\.)*"'
_LINE = re.compile(
    rf"(?:\[(?P<ref>[^\] ]+)\] )?(?P<role>\S+) (?P<name>{_STRING})(?:: (?P<value>{_STRING}))?(?P<states>.*?)"
    r"(?: options (?P<options>\[.*\]))?(?: -> (?P<href>\S*))?"
)
_FENCED = re.compile(r"⟦begin-outside-text:.*?⟧\n(.*?)\n⟦end-outside-text:", re.DOTALL)


@dataclass(frozen=True)
class Control:
    """A line of the outline. Plain text has no `ref`."""

    ref: str
    role: str
    name: str
    value: str
    states: tuple[str, ...]
    options: tuple[str, ...]
    href: str


@dataclass
class Seen:
    text: str = ""
    """All that the model was sent since its last call: the result, and whatever the user said."""
    controls: list[Control] = field(default_factory=list)
    """The latest outline with the changes since. New lines stand last; reading the controls restores the order."""

    @property
    def page(self) -> str:
        """The part of `text` inside fences."""
        return "\n".join(_FENCED.findall(self.text))

    def all(self, role: str = "", name: str = "") -> list[Control]:
        """Those with exactly this name, or failing that, those whose name holds it in any case."""
        of_role = [each for each in self.controls if role in ("", each.role)]
        exact = [each for each in of_role if name and each.name == name]
        return exact or [each for each in of_role if name.casefold() in each.name.casefold()]

    def ref(self, role: str = "", name: str = "") -> str:
        if refs := [each.ref for each in self.all(role, name) if each.ref]:
            return refs[0]
        raise LookupError(f"no {role} {name!r} among {self.controls} after: {self.text}")


Script = Callable[[], Generator[Reply, Seen, object]]


def use(tool: str, /, **arguments: object) -> Calls:
    return Calls(tool=tool, arguments=arguments)


class AgentModel(CallingModel):
    """A script that runs out answers "Finished."; one that raises ends the run, and the error comes out on exit."""

    def __init__(self, script: Script | None = None) -> None:
        super().__init__(chunk=1000)
        self.failure: Exception | None = None
        self.play(script)

    def __exit__(self, *raised: object) -> None:
        super().__exit__(*raised)
        if self.failure:
            raise self.failure

    def play(self, script: Script | None) -> None:
        """The script of the next run. `seen` then holds what it was last sent, from the task on."""
        self.seen = Seen()
        self._steps, self._begun = script() if script else None, False

    def reply_to(self, request: Json) -> Reply:
        if self._steps is None or self._queued or not request.get("tools"):
            return super().reply_to(request)
        self.requests.append(request)
        messages = request["messages"]
        since = max(index for index, each in enumerate(messages) if each["role"] in ("system", "assistant")) + 1
        self.seen = Seen("\n".join(map(text_of, messages[since:])), self.seen.controls)
        self.seen.controls = updated(self.seen.controls, self.seen.page)
        begun, self._begun = self._begun, True
        try:
            return self._steps.send(self.seen) if begun else next(self._steps)
        except StopIteration:
            return Reply("Finished.")
        except Exception as error:
            self.failure = error
            return Reply("The script failed.")


def updated(controls: list[Control], page: str) -> list[Control]:
    controls, section = list(controls), ""
    for line in page.split("\n"):
        if line in (WHOLE, CHANGES, FOUND):
            controls, section = [] if line == WHOLE else controls, line
        elif section == CHANGES and line.startswith("- "):
            gone = _control(line[2:]) or next((each for each in controls if f"[{each.ref}]" == line[2:]), None)
            if gone in controls:
                controls.remove(gone)
        elif section and (control := _control(line.removeprefix("+ "))):
            place = next((at for at, each in enumerate(controls) if each.ref and each.ref == control.ref), None)
            if place is None:
                controls.append(control)
            else:
                controls[place] = control
    return controls


def _control(line: str) -> Control | None:
    if not (found := _LINE.fullmatch(line)):
        return None
    name, value, options = (
        json.loads(text, strict=False) for text in (found["name"], found["value"] or '""', found["options"] or "[]")
    )
    states = tuple(found["states"].split())
    return Control(found["ref"] or "", found["role"], name, value, states, tuple(options), found["href"] or "")
