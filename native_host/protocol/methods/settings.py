"""Reading and changing the user's choices."""

from msgspec import UNSET, UnsetType

from native_host.protocol.catalog import Empty, Method, Params
from native_host.vault.settings import Checking, Settings


class SettingsChange(Params):
    """Any of the settings. Each one given replaces its whole value."""

    memory: bool | UnsetType = UNSET
    attach_page: bool | UnsetType = UNSET
    attach_page_on: dict[str, bool] | UnsetType = UNSET
    flags: Checking | UnsetType = UNSET
    welcomed: bool | UnsetType = UNSET


METHODS = [
    Method("settings.get", Empty, Settings, "The settings; the defaults while there is no vault."),
    Method("settings.set", SettingsChange, Settings, "Changes some settings and returns them all."),
]
