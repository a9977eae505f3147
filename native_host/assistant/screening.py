"""The checks that run while a turn is under way: on tool results, and the model's own. They fill in the receipt."""

from collections.abc import Callable, Collection, Sequence

from native_host.assistant.decisions.deciding import Decider, decider_for
from native_host.assistant.flagging import Checked, Flagging, Place
from native_host.assistant.second_opinion import SecondOpinion
from native_host.assistant.services import Services
from native_host.guards.cleaning import clean
from native_host.guards.provenance import Outside, Source
from native_host.privacy.gate import Gate
from native_host.privacy.passages import name_of
from native_host.protocol.turns import Receipt
from native_host.providers.events import Usage
from native_host.providers.model import Model
from native_host.vault.settings import load_settings


class Screening:
    def __init__(
        self, services: Services, model: Model, receipt: Receipt, values: Callable[[], Collection[str]] | None = tuple
    ) -> None:
        """`values` gives what fields hold, to keep it from a decision model. With None, that model is not asked."""
        self._services, self._values = services, values
        self._decider: Decider | None = None
        self.usages: list[Usage] = []
        self._flagging, self._receipt = services.part(Flagging), receipt
        self._model = model if load_settings(services.vault).flags == "model" else None

    def add_results(self, gate: Gate, source: Source, results: Sequence[tuple[str, str]]) -> None:
        """Checks and cleans the result for each call's id, and opens the turn's next step with them."""
        cleaned = [Outside(source, clean(text), "private") for _, text in results]
        excerpts = []
        for index, ((call, text), outside) in enumerate(zip(results, cleaned, strict=True), len(gate.sources)):
            name = name_of(outside)
            # Memory holds no outside text.
            checked = Checked() if source == "memory" else self._flagging.check({"text": text}, Place(name))
            self._receipt.warnings = [*self._receipt.warnings, *checked.warnings]
            self._receipt.unchecked = self._receipt.unchecked + [name] * checked.failed
            excerpts.append(checked.excerpt(index, ((0, len(outside.text)),), call))
        gate.add_step(cleaned, tuple(excerpts))

    async def review(self, gate: Gate) -> bool:
        """Has a model check the last exchange, if the user wants that. True if a fence has more to say now."""
        if self._model is None:
            return False
        if self._values and not self._decider:
            self._decider = await decider_for(self._services, self._model.destination, self._receipt)
        opinion = SecondOpinion(self._model, self._decider, self._values() if self._values else ())
        excerpts = await opinion.review(gate)
        failed = [name_of(gate.sources[each.source]) for each in excerpts if each.failed_check == "model"]
        self.usages += opinion.usages
        self._receipt.warnings = self._receipt.warnings + opinion.warnings
        self._receipt.unchecked = self._receipt.unchecked + failed
        if changed := excerpts != gate.exchanges[-1].excerpts:
            gate.remark(excerpts)
        return changed
