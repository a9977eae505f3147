"""Model providers: connecting one, listing its models, and choosing the default."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from native_host.protocol.catalog import Empty, Method, Params

ProviderApi = Literal["openai", "anthropic", "ollama"]


class ProviderAdd(Params):
    name: str
    api: ProviderApi
    url: str
    """The server's base address, such as `https://api.openai.com/v1` or `http://127.0.0.1:11434`."""
    model: str
    key: str | None = None
    local: bool | None = None
    """The user's own word on whether the server runs its models itself. By default the server has to show it."""
    context: int | None = None
    """The window in tokens, prompt plus answer. By default it is looked up."""


class ProviderRef(Params):
    id: str


class ProviderUpdate(Params):
    """A field that is left out stays, and null clears it. A move to another server clears `key` and `local`."""

    id: str
    name: str | UnsetType = UNSET
    url: str | UnsetType = UNSET
    model: str | UnsetType = UNSET
    key: str | UnsetType | None = UNSET
    local: bool | UnsetType | None = UNSET
    context: int | UnsetType | None = UNSET


class ProviderChoose(Params):
    id: str
    model: str | None = None
    """By default the provider's present model."""


class ProviderInfo(Struct):
    id: str
    name: str
    api: ProviderApi
    url: str
    model: str
    has_key: bool
    local: bool | None
    """The user's own word, if they gave it. `provider.models` says where each model runs."""
    context: int | None
    default: bool
    """This provider's `model` answers unless a conversation names another."""


class ProviderList(Struct):
    providers: list[ProviderInfo]


class ProviderPreset(Struct):
    name: str
    api: ProviderApi
    url: str
    needs_key: bool
    key_prefix: str
    """How its keys usually begin, or empty. The longest prefix that matches a pasted key names its provider."""
    key_page: str
    """Where a key is made, or empty."""


class ProviderPresets(Struct):
    presets: list[ProviderPreset]


class ProviderModelsQuery(Params):
    """Either `id`, or `api` and `url` of a provider that is not stored."""

    id: str | None = None
    api: ProviderApi | None = None
    url: str | None = None
    key: str | None = None


class ProviderModel(Struct):
    id: str
    local: bool
    context: int | None
    """The window in tokens, if the list gives it."""


class ProviderModels(Struct):
    models: list[ProviderModel]
    """Chat models, the suggested one first."""


class ProviderDiscover(Params):
    addresses: list[str] | None = None
    """Loopback addresses to try. By default the usual ones of Ollama, LM Studio and llama.cpp."""


class ProviderFound(Struct):
    name: str
    api: ProviderApi
    url: str
    models: list[ProviderModel]
    """Empty when the server runs but has no chat model yet."""


class ProviderDiscovered(Struct):
    servers: list[ProviderFound]


METHODS = [
    Method(
        "provider.add",
        ProviderAdd,
        ProviderRef,
        "Stores a provider without calling it. The first is the default, until another takes its name or is chosen.",
    ),
    Method("provider.list", Empty, ProviderList, "The stored providers, without their keys. Empty with no vault."),
    Method("provider.update", ProviderUpdate, Empty, "Changes a stored provider."),
    Method("provider.remove", ProviderRef, Empty, "Forgets a provider and its key."),
    Method("provider.choose", ProviderChoose, Empty, "Sets the default provider and model."),
    Method("provider.presets", Empty, ProviderPresets, "The well-known providers. It needs no vault."),
    Method(
        "provider.models",
        ProviderModelsQuery,
        ProviderModels,
        "Asks a server for its chat models, which also tests the key. Without `id`, it works before there is a vault.",
    ),
    Method(
        "provider.discover",
        ProviderDiscover,
        ProviderDiscovered,
        "Looks for model servers on this computer. Call it only when the user asks.",
    ),
]
