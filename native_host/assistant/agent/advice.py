"""What a run asks its decision model: which control is meant, and whether the task is done."""

import re
from collections.abc import Sequence
from dataclasses import replace

from native_host.assistant.agent.looking import Looking
from native_host.assistant.agent.sidebar import NotDoneError
from native_host.assistant.agent.transcript import Result, Transcript
from native_host.assistant.decisions.deciding import Decider
from native_host.assistant.decisions.state import State, nearest
from native_host.assistant.recipes.matching import takes
from native_host.language import say
from native_host.privacy.gate import Gate
from native_host.protocol.methods.browser import OutlineEntry

_REF = re.compile(r"[\[ ]*[a-z0-9]*[0-9][\] ]*")
_LOOKS_DONE = "A quick check finds that the page now shows the task as done. If you agree, call `done`."
_LOOKS_UNDONE = (
    "The task has not ended: a quick check finds that the page does not show it as done. "
    "Go on if something is left that you may do. Otherwise give your answer again."
)
_LONGEST_TASK = 2000


class UnpickedError(NotDoneError):
    """The model is shown the controls, and picks for itself."""

    def __init__(self, controls: Result) -> None:
        super().__init__("failed", say("No one control clearly fits the description."))
        self.result = replace(controls, words=f"Not done. {self.words} Give a ref. {controls.words}".strip())


class Advice:
    def __init__(self, decider: Decider, looking: Looking, gate: Gate, transcript: Transcript) -> None:
        self._decider, self._looking, self._gate, self._transcript = decider, looking, gate, transcript
        self._judged: tuple[State, bool | None] | None = None
        self._acted = self._objected = False

    async def ref_for(self, verb: str, given: str) -> str:
        """`given` is a ref already, or describes a control."""
        if not given or _REF.fullmatch(given):
            return given
        survey = await self._looking.survey("find")
        if ref := await self._pick(given, verb):
            return ref
        raise UnpickedError(await self._looking.show(survey, "", lambda outline, *shown: outline.whole(*shown)))

    async def find(self, query: str) -> Result:
        survey, words = await self._looking.survey("find"), query.casefold().split()
        is_plain = any(all(word in line.text.casefold() for word in words) for line in survey.lines)
        meant = "" if is_plain else await self._pick(query, "find")
        return await self._looking.show(
            survey, "", lambda outline, lines, room: outline.find(lines, query, room, meant)
        )

    async def hint(self, verbs: Sequence[str]) -> str:
        """Words for the model after these steps; one that was not done has no verb."""
        self._acted |= not {"click", "press", "fill", "fill_form", "select", "check"}.isdisjoint(verbs)
        # Filling a field seldom ends a task.
        return _LOOKS_DONE if verbs and verbs[-1] in ("click", "press") and await self._is_done() else ""

    async def objection(self) -> str:
        """To a `done` that comes too early. There is one in a run at most, so the model has the last word."""
        if not self._acted or self._objected or await self._is_done() is not False:
            return ""
        self._objected = True
        return _LOOKS_UNDONE

    async def _pick(self, wanted: str, verb: str) -> str:
        if (glimpse := self._looking.glimpse) is None:
            return ""
        offered = [
            (entry.ref, label) for entry, label in _labelled(glimpse.entries) if entry.ref and takes(verb, entry)
        ]
        offered = [offered[index] for index in nearest([label for _, label in offered], wanted)]
        labels, page = [label for _, label in offered], replace(glimpse.page, text="")
        index = await self._decider.pick(State(page, labels, wanted, values=self._looking.values), self._gate)
        return "" if index is None else offered[index][0]

    async def _is_done(self) -> bool | None:
        glimpse, said = self._looking.glimpse, self._transcript.said
        task = "\n\n".join(each.text for each in said)
        if glimpse is None or len(task) > _LONGEST_TASK:
            return None
        shown = sorted(glimpse.entries, key=lambda entry: "offscreen" in entry.states)
        labels, borrowed = list(map(_label, shown)), tuple(piece for each in said for piece in each.borrowed)
        state = State(glimpse.page, labels, "", f"My task: {task}", borrowed, frozenset(self._looking.values))
        if self._judged is None or self._judged[0] != state:
            self._judged = state, await self._decider.is_done(state, self._gate)
        return self._judged[1]


def _label(entry: OutlineEntry) -> str:
    return f'{entry.role or "text"} "{entry.name}"'


def _labelled(entries: Sequence[OutlineEntry]) -> list[tuple[OutlineEntry, str]]:
    """With the heading or text before it, which tells namesakes apart."""
    labelled, above = [], ""
    for entry in entries:
        labelled.append((entry, _label(entry) + above))
        above = above if entry.ref else f' after "{entry.name}"'
    return labelled
