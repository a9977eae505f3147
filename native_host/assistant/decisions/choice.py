"""Which decision model the user has chosen, if any."""

from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.address import Address
from native_host.protocol.methods.decision import JevSetup
from native_host.protocol.turns import ModelChoice
from native_host.vault.store import Vault

JEV_URL = "https://api.typesafe.ai/v1/systemone"
_KIND, _ONLY = "decision", "model"
_MAX_FIELD = 4096


class Chosen(Struct, frozen=True):
    """A configured model, or Jev, or neither."""

    model: ModelChoice | None = None
    jev_url: str | None = None
    key: str = ""

    def __repr__(self) -> str:
        return "Chosen()"


class DecisionChoice:
    def __init__(self, vault: Vault) -> None:
        self._vault, self._table = vault, vault.table(_KIND, Chosen)

    def get(self) -> Chosen:
        """With none stored, it needs no key."""
        return (self._table.get(_ONLY) if self._vault.holds(_KIND) else None) or Chosen()

    def use_model(self, model: ModelChoice) -> None:
        self._table.put(_ONLY, Chosen(model))
        self._vault.scrub()

    def use_jev(self, setup: JevSetup) -> None:
        if max(len(setup.url), len(setup.key or "")) > _MAX_FIELD:
            raise SidekeepError(
                Fault.TOO_LARGE, say("Keep the address and the key under {limit:,} characters.", limit=_MAX_FIELD)
            )
        address = Address(setup.url.strip() or JEV_URL)
        key = self._key_for(address) if setup.key is None else setup.key.strip()
        if not key:
            raise SidekeepError(Fault.BAD_INPUT, say("Jev needs a key for this address. Paste one."))
        address.check_key(key)
        url = address.url + "/v1/systemone" * (address.url == address.origin)
        self._table.put(_ONLY, Chosen(None, url, key))
        self._vault.scrub()

    def remove(self) -> None:
        if self._vault.holds(_KIND) and self._table.delete(_ONLY):
            self._vault.scrub()

    def _key_for(self, address: Address) -> str:
        """A key was given for one server only."""
        stored = self.get()
        return stored.key if stored.jev_url and Address(stored.jev_url).origin == address.origin else ""
