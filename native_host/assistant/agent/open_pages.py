"""Spares the consent question for what an open page publishes, or echoes of the task. It is hidden all the same."""

from msgspec.structs import replace

from native_host.assistant.agent.homes import Homes
from native_host.detect.spans import Kind
from native_host.guards.exposure import decide_exposure
from native_host.guards.flow import TYPED
from native_host.guards.provenance import Outside
from native_host.guards.task import Task
from native_host.privacy.gate import Gate
from native_host.privacy.showing import Sighting
from native_host.protocol.turns import Attachment

_PUBLISHED_KINDS = (Kind.AMOUNT, Kind.PERSON, Kind.COMPANY)


class OpenPages:
    def __init__(self, task: Task, gate: Gate, homes: Homes) -> None:
        self._task, self._gate, self._homes = task, gate, homes
        self._texts: set[str] = set()

    def note(self, page: Attachment, outside: Outside) -> None:
        """A page counts if only the lack of a published page's markup makes it private."""
        if page.signs is None:
            return
        signs = replace(page.signs, schema_types=[*page.signs.schema_types, "Article"])
        if decide_exposure(page.url, None, signs, self._gate.known.rules.choices.exposure_on).exposure == "public":
            self._texts |= {outside.title, outside.url, outside.text}

    def hold_all_new_values(self) -> bool:
        new = [each for key, each in self._gate.hidden.items() if key not in self._gate.secrecy.settled]
        return bool(new) and all(map(self._is_no_news, new))

    def _is_no_news(self, found: Sighting) -> bool:
        if found.passage is None or found.passage.text not in self._texts:
            return False
        homes = self._homes.of(found.value)
        if TYPED in homes:
            return found.kind is not Kind.SECRET
        return found.kind in _PUBLISHED_KINDS and bool(homes) and not any(map(self._task.is_private, homes))
