"""A run's dealings with its user's words and memory, and with what the model has to say to the user."""

import asyncio
import re
from collections.abc import Sequence

from native_host.assistant import intake, remembering
from native_host.assistant.agent.homes import Homes
from native_host.assistant.agent.transcript import Result, Said
from native_host.assistant.answer.render import render
from native_host.assistant.listening import ReadAddresses
from native_host.assistant.services import Services
from native_host.assistant.sums.calculator import Calculator
from native_host.assistant.trail import Trail
from native_host.guards.flow import MEMORY, TYPED, TYPED_NAME
from native_host.guards.links import addresses_in
from native_host.guards.task import Task
from native_host.language import say
from native_host.privacy.gate import Gate
from native_host.privacy.markers import Markers
from native_host.privacy.redaction import redact_alone
from native_host.protocol.answer import Node
from native_host.protocol.turns import Receipt
from native_host.vault.audit import AuditEvent, AuditReason

SPACE = "agent"
_NAMES = ("person", "company")
# One word between an article and a noun is what is looked for, as in "the Birch teapot", though it could be a name.
_NAMES_A_THING = re.compile(r"\b(?:[Tt]he|[Aa]n?) (\w++) [a-z]")
_BARE_HOST = re.compile(r"(?<![\w@./-])(?:[a-z0-9-]++\.)++[a-z]{2,}+(?![\w@-])", re.IGNORECASE)


def taken_in(text: str, borrowed: Sequence[str]) -> Said:
    return Said(intake.take_message(text), tuple(filter(None, (intake.take_message(it).strip() for it in borrowed))))


class Conferring:
    def __init__(
        self, services: Services, task: Task, gate: Gate, markers: Markers, receipt: Receipt, trail: Trail
    ) -> None:
        self.homes = Homes(markers)
        self.unheard: list[Said] = []
        """What the user has said since the model was last asked."""
        self._services, self._task, self._gate, self._markers = services, task, gate, markers
        self._receipt, self._trail = receipt, trail
        # What stands as a tool's own text may repeat the model's arguments.
        self._read = ReadAddresses(gate, ignored="tool")
        self._invented: set[str] = set()

    def __contains__(self, address: object) -> bool:
        """Whether an answer may link to it."""
        return address in self._read and address not in self._invented

    async def hear(self, text: str, borrowed: Sequence[str]) -> None:
        """Only what the user typed names a site. None of it is remembered."""
        said = taken_in(text, borrowed)
        pasted = await asyncio.to_thread(intake.check_borrowed, borrowed, self._services)
        self._receipt.warnings += pasted.warnings
        self._receipt.unchecked += [say(intake.PASTED)] * pasted.failed
        rules = self._gate.known.rules
        _, sensitive = await asyncio.to_thread(redact_alone, said.text, "private" if said.borrowed else "typed", rules)
        own = intake.own_words(said.text, said.borrowed).text
        self._task.name([*addresses_in(own), *(f"https://{host}" for host in _BARE_HOST.findall(own))])
        things = {found.span(1) for found in _NAMES_A_THING.finditer(said.text)}
        names = [span for span in sensitive if span.kind in _NAMES and (span.start, span.end) in things]
        if sensitive:
            self._task.read(TYPED_NAME if len(names) == len(sensitive) else TYPED)
        for span in names:
            self.homes.note(said.text[span.start : span.end], [TYPED_NAME])
        self.homes.note(said.text, [TYPED])
        self.unheard.append(said)

    async def recall(self, query: str) -> Result:
        found = Receipt()
        material = await asyncio.to_thread(remembering.recall, self._services, SPACE, query, found)
        self._receipt.notes += found.notes
        # Finding nothing tells of the user too: a page could have one word tried after another.
        self._task.read(MEMORY)
        if not material:
            return Result("Nothing is remembered about that.")
        self.homes.note(material[0].outside.text, [MEMORY])
        self._receipt.recalled += [each for each in found.recalled if each not in self._receipt.recalled]
        self._trail.add(AuditEvent.RECALLED, AuditReason.TOOL, count=len(found.recalled))
        return Result("", material[0])

    def given_to_a_page(self, text: str) -> None:
        """An address that the model made up must not come back from the page as one that was read."""
        self._invented.update(address for address in addresses_in(text) if address not in self._read)

    def blocks(self, text: str) -> list[Node]:
        """The model's words as the user sees them: values restored, sums done and links filtered."""
        broken: set[str] = set()
        blocks = render(text, self._markers.restore_to_show, self, Calculator(self._markers), broken)
        self._trail.add(AuditEvent.UNLINKED, AuditReason.UNREAD_ADDRESS, count=len(broken))
        return blocks
