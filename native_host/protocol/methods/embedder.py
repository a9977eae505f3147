"""The model that turns memories into vectors."""

from msgspec import Struct

from native_host.protocol.catalog import Empty, Method, Params


class EmbedderOffer(Struct):
    model: str
    title: str
    summary: str
    megabytes: int
    """The size of its download."""
    fetched: bool
    needs_extra: bool
    """Whether it runs on the sentence-transformers extra, as every model but the default does."""


class EmbedderStatus(Struct):
    model: str
    """The chosen one: an offer's `model`, another name on the Hugging Face hub, or a folder."""
    ready: bool
    """Whether it can run here without a download or an install."""
    pending: int
    """Episodes that it has not embedded yet. Choosing it again goes on with them."""
    offers: list[EmbedderOffer]
    install_command: str | None
    """What installs the extra for this installation; null once it is there."""


class EmbedderChoice(Params):
    model: str
    """An offer's `model`, or the hub name or absolute folder of any sentence-transformers model of 384 dimensions."""


METHODS = [
    Method("embedder.get", Empty, EmbedderStatus, "The chosen model and those on offer. It loads none."),
    Method(
        "embedder.choose",
        EmbedderChoice,
        EmbedderStatus,
        "Downloads a model and embeds memory anew, with progress. After a cancel, the same call goes on from there.",
    ),
]
