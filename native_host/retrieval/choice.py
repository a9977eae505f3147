"""Which model embeds the user's memory. The choice is kept in the vault, so every host follows it."""

import threading
from functools import lru_cache, partial
from typing import NamedTuple

from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.retrieval import model_files, sentence_files
from native_host.retrieval.embedder import MODEL, Embedder, load_embedder
from native_host.retrieval.extras import install_command
from native_host.retrieval.sentence_embedder import SentenceEmbedder, require_extra
from native_host.vault.store import Vault


class Offer(NamedTuple):
    model: str
    title: str
    summary: str
    megabytes: int


OFFERS = (
    Offer(MODEL, later("Standard"), later("Small and quick. Best in English."), 24),
    Offer(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        later("Multilingual"),
        later("Matches meaning across languages. Slower to start, and needs much more memory."),
        485,
    ),
)
_KIND, _ID = "embedder", "chosen"
_loading = threading.Lock()


def chosen_model(vault: Vault) -> str:
    """The chosen embedder's `name`, without loading it."""
    try:
        return (vault.table(_KIND, str).get(_ID) if vault.holds(_KIND) else None) or MODEL
    except SidekeepError as error:
        if error.kind is not Fault.VAULT_DAMAGED:
            raise
        return MODEL


def is_fetched(model: str) -> bool:
    return model_files.is_fetched() if model == MODEL else sentence_files.folder(model) is not None


def is_ready(vault: Vault) -> bool:
    """Whether `chosen_embedder` would load without a download or an install."""
    model = chosen_model(vault)
    return is_fetched(model) and (model == MODEL or install_command() is None)


def chosen_embedder(vault: Vault) -> Embedder:
    """Ask for each job and do not keep it: any host may change the choice."""
    return embedder_named(chosen_model(vault))


def choose_model(vault: Vault, model: str, progress: sentence_files.Progress) -> None:
    """Fetches and tries the model first, so that one that is refused changes nothing."""
    vault.ensure_open()
    if (model := model.strip()) == MODEL:
        model_files.fetch(partial(progress, say("Downloading the model")))
    else:
        model = sentence_files.spelt_out(model)
        require_extra(model)
        sentence_files.fetch(model, progress)
    progress(say("Loading the model"), 0, 1)
    embedder_named(model)
    progress(say("Loading the model"), 1, 1)
    vault.table(_KIND, str).put(_ID, model)


def embedder_named(model: str) -> Embedder:
    if model == MODEL:
        return load_embedder()
    with _loading:
        return _load(model)


# While memory changes over, the model before still serves searches.
@lru_cache(2)
def _load(model: str) -> Embedder:
    """It never downloads: only the user's own choosing does."""
    require_extra(model)
    if (folder := sentence_files.folder(model)) is None:
        raise SidekeepError(
            Fault.EMBEDDER_MISSING,
            say(
                "The embedding model {model} is not on this machine. Choose it again, or another one, in the "
                "options or with `sidekeep memory model`.",
                model=model,
            ),
        )
    return SentenceEmbedder(model, folder)
