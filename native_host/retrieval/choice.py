"""Which model embeds the user's memory. The choice is kept in the vault, so every host follows it."""

from native_host.retrieval import model_files
from native_host.retrieval.embedder import MODEL, Embedder, load_embedder
from native_host.vault.store import Vault

_KIND, _ID = "embedder", "chosen"


def chosen_model(vault: Vault) -> str:
    """The chosen embedder's `name`, without loading it."""
    return (vault.table(_KIND, str).get(_ID) if vault.holds(_KIND) else None) or MODEL


def is_ready(vault: Vault) -> bool:
    """Whether `chosen_embedder` would load without a download."""
    return model_files.is_fetched()


def chosen_embedder(vault: Vault) -> Embedder:
    """Ask for each job and do not keep it: any host may change the choice."""
    return load_embedder()
