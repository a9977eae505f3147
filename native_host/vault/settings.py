"""The user's choices. They name sites, so they are sealed like everything else."""

from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.vault.store import Vault

Checking = Literal["patterns", "model", "off"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    memory: bool = True
    """Whether chats read and write memory."""
    attach_page: bool = False
    """Whether the page's chip starts switched on."""
    attach_page_on: dict[str, bool] = {}
    """The same choice by host name, which wins over the general one."""
    flags: Checking = "patterns"
    """How outside text is checked for instructions. With `model`, a model also reads what the patterns let through."""
    welcomed: bool = False
    """Whether the first run is over."""


_KIND, _ID = "settings", "chosen"
# The user may have switched memory off, so lost settings must not switch it on.
_AFTER_DAMAGE: dict[str, Any] = {"memory": False, "welcomed": True}


def load_settings(vault: Vault) -> Settings:
    return Settings() if vault.state() == "missing" else _settings_of(_chosen(vault))


def update_settings(vault: Vault, changes: Mapping[str, object]) -> Settings:
    try:
        msgspec.convert(changes, Settings)
    except msgspec.ValidationError as error:
        raise SidekeepError(Fault.BAD_INPUT, say("No setting was changed: {cause}.", cause=error)) from None
    with vault.transaction():
        chosen = {**_chosen(vault), **changes}
        vault.table(_KIND, dict[str, Any]).put(_ID, chosen)
    return _settings_of(chosen)


def _chosen(vault: Vault) -> dict[str, Any]:
    """Only what the user chose is stored, so a default can change and a newer host's settings survive."""
    return vault.table(_KIND, dict[str, Any]).get_or(_ID, _AFTER_DAMAGE) or {}


def _settings_of(chosen: dict[str, Any]) -> Settings:
    return msgspec.convert({name: chosen[name] for name in Settings.__struct_fields__ if name in chosen}, Settings)
