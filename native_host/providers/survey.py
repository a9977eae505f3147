"""What a server says of its models: which chat, where they run, and how much they read."""

import asyncio
import re
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.http import Rejection
from native_host.providers.presets import LLAMA_CPP, LM_STUDIO, OLLAMA, Preset, preset_at
from native_host.providers.provider import Connection

Shape = TypeVar("Shape")

LOOK_SECONDS = 5.0
# What Ollama is asked to hold, unless the model or the user says otherwise. A window costs memory.
OLLAMA_CONTEXT = 16_384
_LM_STUDIO_CONTEXT = 4096
_SMALLEST_WEIGHTS = 1 << 20
_NOT_CHAT = re.compile(
    r"embed|rerank|whisper|moderation|dall-e|davinci|babbage|transcribe|realtime|computer-use|deep-research|"
    r"(^|[-/])(tts|audio|image|imagen|veo|sora|lyria|live|ocr|aqa|bge|codex)($|[-:])|turbo-instruct|^(gpt|o)[-\d.]+-pro"
)
# For a server that does not say which of its models take images.
_TAKES_IMAGES = re.compile(
    r"claude|gemini|gpt-(?:4o|4\.\d|4-turbo|[5-9])|(?:^|/)o[34](?!-mini$)|grok-[4-9]|pixtral|llava|vision|[-\d]vl\b"
)


class Offer(Struct, frozen=True):
    """One model of a server."""

    id: str
    runs_here: bool | None = None
    """True if the server shows that it runs the model, False if it shows that it does not."""
    context: int | None = None
    chat: bool = True
    created: float = 0
    images: bool | None = None
    """Whether it takes images, if the server says."""

    @property
    def takes_images(self) -> bool:
        return bool(_TAKES_IMAGES.search(self.id.lower())) if self.images is None else self.images


class Survey(Struct, frozen=True):
    kind: Preset
    offers: list[Offer]

    def find(self, model: str) -> Offer:
        names = (model.lower(), f"{model.lower()}:latest") if self.kind is OLLAMA else (model.lower(),)
        return next((offer for offer in self.offers if offer.id.lower() in names), Offer(model))

    def chat_models(self) -> list[Offer]:
        """The suggestion first: one that runs here, or the newest of the provider's everyday models."""
        offers = sorted({offer.id: offer for offer in self.offers if offer.chat}.values(), key=_natural, reverse=True)
        offers.sort(key=lambda offer: (offer.runs_here is False, -offer.created))
        suggested = [offer for offer in offers if re.fullmatch(self.kind.suggest, offer.id)][:1]
        return suggested + [offer for offer in offers if offer not in suggested]


def is_local(connection: Connection, offer: Offer, word: bool | None) -> bool:
    """A server's own showing that a model is elsewhere outranks the user's word, which covers a whole provider."""
    if offer.runs_here is False or re.search(r"(:|:.*-)cloud$", offer.id.lower()):
        return False
    return bool(offer.runs_here and connection.server.address.loopback) if word is None else word


class _Entry(Struct):
    id: str
    owned_by: str | None = None
    created: float | None = None
    context_length: int | None = None
    max_context_length: int | None = None
    max_input_tokens: int | None = None
    max_model_len: int | None = None
    capabilities: Any = None
    architecture: Any = None


class _Entries(Struct):
    data: list[_Entry] | None


class _Details(Struct):
    format: str = ""
    family: str = ""


class _Tag(Struct):
    name: str
    size: int = 0
    remote_host: str = ""
    remote_model: str = ""
    details: _Details | None = None


class _Tags(Struct):
    models: list[_Tag] | None


class _Shown(Struct):
    parameters: str = ""
    model_info: dict[str, Any] | None = None
    capabilities: list[str] | None = None


class _Window(Struct):
    n_ctx: int = 0
    context_length: int = 0


class _Props(Struct):
    default_generation_settings: _Window
    modalities: Any = None


class _Loaded(Struct):
    config: _Window


class _StudioModel(Struct):
    key: str
    type: str = "llm"
    loaded_instances: list[_Loaded] = []
    capabilities: Any = None


class _StudioModels(Struct):
    models: list[_StudioModel]


class _Version(Struct):
    version: str


async def survey(connection: Connection, seconds: float = LOOK_SECONDS) -> Survey:
    """It raises `Rejection` if the server will not list its models."""
    if connection.api == "ollama":
        return await _ollama(connection, seconds)
    paging = "?limit=1000" if connection.api == "anthropic" else ""
    entries = (await _ask(connection, f"{connection.base}/models{paging}", _Entries, seconds)).data or []
    offers = [_offer(entry) for entry in entries]
    address, root = connection.server.address, connection.root
    if address.private:
        if any(offer.runs_here for offer in offers):
            props = await _ask_if_served(connection, f"{root}/props", _Props)
            context = props.default_generation_settings.n_ctx if props else 0
            images = bool(props and _declares(props.modalities, "vision"))
            return Survey(LLAMA_CPP, [replace(offer, context=context or None, images=images) for offer in offers])
        version, studio = await asyncio.gather(
            _ask_if_served(connection, f"{root}/api/version", _Version),
            _ask_if_served(connection, f"{root}/api/v1/models", _StudioModels),
        )
        if studio:
            return Survey(LM_STUDIO, [_studio_offer(model) for model in studio.models])
        if version:
            with suppress(Rejection, SidekeepError):
                return await _ollama(connection, seconds)
    return Survey(preset_at(address.origin), offers)


async def ollama_details(connection: Connection, offer: Offer) -> Offer:
    """The offer with the window to ask for, and with whether it takes images."""
    shown = await _ask_if_served(connection, f"{connection.root}/api/show", _Shown, {"model": offer.id}) or _Shown()
    info = shown.model_info or {}
    trained = info.get(f"{info.get('general.architecture')}.context_length")
    chosen = re.search(r"^num_ctx\s+(\d{3,9})\s*$", shown.parameters, re.MULTILINE)
    wanted = int(chosen[1]) if chosen else OLLAMA_CONTEXT
    if isinstance(trained, int) and trained > 0:
        wanted = trained if offer.runs_here is False else min(wanted, trained)
    return replace(offer, context=wanted, images="vision" in (shown.capabilities or ()))


async def _ollama(connection: Connection, seconds: float) -> Survey:
    offers = []
    tags = (await _ask(connection, f"{connection.root}/api/tags", _Tags, seconds)).models or []
    for place, tag in enumerate(tags):
        details = tag.details or _Details()
        # Proxies imitate this list too, but have no weights to show.
        has_weights = bool(details.format) and tag.size >= _SMALLEST_WEIGHTS
        runs_here = False if tag.remote_host or tag.remote_model else has_weights or None
        chat = "bert" not in details.family and not _NOT_CHAT.search(tag.name)
        # Ollama lists the latest download first.
        offers.append(Offer(tag.name, runs_here, chat=chat, created=-place))
    return Survey(OLLAMA, offers)


def _offer(entry: _Entry) -> Offer:
    llama_cpp = entry.owned_by == "llamacpp"
    name = entry.id.removeprefix("models/") if entry.owned_by == "google" else entry.id
    declared = _declares(entry.capabilities, "completion_chat")
    context = entry.context_length or entry.max_context_length or entry.max_input_tokens or entry.max_model_len
    # llama.cpp names a model by its file's path, where a folder's name must not count.
    chat = declared is not False and not _NOT_CHAT.search(name.lower().rpartition("/")[2])
    inputs = _declares(entry.architecture, "input_modalities")
    images = "image" in inputs if isinstance(inputs, list) else _declares(entry.capabilities, "vision")
    return Offer(name, llama_cpp or None, context, chat, entry.created or 0, images)


def _declares(section: object, name: str) -> Any:
    return section.get(name) if isinstance(section, dict) else None


def _studio_offer(model: _StudioModel) -> Offer:
    """LM Link serves other machines' models in the same list, so none is shown to run here."""
    loaded = [instance.config.context_length for instance in model.loaded_instances]
    context = min(loaded, default=0) or _LM_STUDIO_CONTEXT
    chat, images = not model.type.startswith("embedding"), _declares(model.capabilities, "vision")
    return Offer(model.key, None, context, chat, bool(loaded), images)


def _natural(offer: Offer) -> list[str]:
    """Versions compare as numbers; a date at the end of a name is no version."""
    return [part.zfill(4) if part.isdigit() else part for part in re.split(r"(\d+)", re.sub(r"-\d{8}$", "", offer.id))]


async def _ask(connection: Connection, url: str, shape: type[Shape], seconds: float, body: object = None) -> Shape:
    try:
        return msgspec.convert(await connection.server.fetch(url, body, seconds=seconds), shape)
    except msgspec.ValidationError:
        raise SidekeepError(
            Fault.PROVIDER_FAILED, say("The reply is not a list of models. Check the provider's address and API.")
        ) from None


async def _ask_if_served(connection: Connection, url: str, shape: type[Shape], body: object = None) -> Shape | None:
    try:
        return await _ask(connection, url, shape, LOOK_SECONDS, body)
    except (Rejection, SidekeepError):
        return None
