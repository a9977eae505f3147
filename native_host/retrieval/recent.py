"""The vectors of the passages searched lately, so that a second question about a page embeds little."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from native_host.retrieval.embedder import Embedder, Floats

_MOST = 12_000
"""The words of one long document, and some passages."""
_vectors: "OrderedDict[bytes, Floats]" = OrderedDict()
_lock = threading.Lock()


def vectors_of(texts: Sequence[str], embedder: "Embedder") -> "list[Floats]":
    keys = [hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest() for text in texts]
    with _lock:
        kept = _vectors
        found = {key: kept[key] for key in keys if key in kept}
    missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
    found.update(zip(missing, embedder.documents(list(missing.values())), strict=True))
    with _lock:
        for key, vector in found.items():
            kept[key] = vector
            kept.move_to_end(key)
        while len(kept) > _MOST:
            kept.popitem(last=False)
    return [found[key] for key in keys]


def forget_vectors() -> None:
    """For when the vault locks: a vector says much of its text. A search under way fills the store that is dropped."""
    global _vectors
    with _lock:
        _vectors = OrderedDict()
