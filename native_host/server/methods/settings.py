"""The `settings.*` methods."""

import msgspec

from native_host.protocol.catalog import Empty
from native_host.protocol.methods.settings import SettingsChange
from native_host.server.call import Call
from native_host.vault.settings import Settings, load_settings, update_settings


def get(call: Call, _: Empty) -> Settings:
    return load_settings(call.services.vault)


def set_(call: Call, params: SettingsChange) -> Settings:
    return update_settings(call.services.vault, msgspec.to_builtins(params))
