"""The second back end: any model of 384 dimensions, through the sentence-transformers extra."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from native_host.errors import Fault, SidekeepError
from native_host.language import later, say
from native_host.net.models import silence_hub
from native_host.retrieval import sentence_files
from native_host.retrieval.embedder import WINDOW, Embedder, Floats, windows
from native_host.retrieval.extras import install_command

_BATCH = 32


class SentenceEmbedder(Embedder):
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        sentence_files.check(name, folder)
        silence_hub()
        # On busy cores torch's threads wait for one another, and a query takes many times as long as on one.
        os.environ.setdefault("OMP_NUM_THREADS", "1")
        try:
            from sentence_transformers import SentenceTransformer

            self._model = SentenceTransformer(
                str(folder),
                device="cpu",
                local_files_only=True,
                trust_remote_code=False,
                # A model's settings may otherwise name an attention kernel to download and run.
                model_kwargs={"use_safetensors": True, "attn_implementation": "eager"},
            )
            self._length = min(WINDOW, (self._model.max_seq_length or WINDOW) - 2)
            # The tokenizer refuses a second thread.
            self._busy = threading.Lock()
            probe = self.query("probe")
        except Exception as error:  # These libraries' errors have no narrower base.
            raise _not_loading(name, folder, type(error).__name__) from error
        sentence_files.check_dimension(name, len(probe))

    def documents(self, texts: Sequence[str]) -> list[Floats]:
        return self._embed(texts, self._model.encode_document)

    def _query_windows(self, text: str) -> Floats:
        return self._embed([text], self._model.encode_query)[0]

    def _embed(self, texts: Sequence[str], encode: Callable[..., Any]) -> list[Floats]:
        if not texts:
            return []
        cut = [self._pieces(text) for text in texts]
        pieces, batches = [piece for each in cut for piece in each], []
        for start in range(0, len(pieces), _BATCH):
            with self._busy:
                batch = pieces[start : start + _BATCH]
                batches.append(encode(batch, normalize_embeddings=True, show_progress_bar=False))
        return np.split(np.concatenate(batches).astype(np.float32), np.cumsum([len(each) for each in cut])[:-1])

    def _pieces(self, text: str) -> list[str]:
        with self._busy:
            tokens = self._model.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
        spans = tokens["offset_mapping"]
        if len(spans) <= self._length:
            return [text]
        return [text[spans[window][0][0] : spans[window][-1][1]] for window in windows(len(spans), self._length)]


def _not_loading(name: str, folder: Path, cause: str) -> SidekeepError:
    if Path(name).is_absolute():
        text = later("{name} does not load ({cause}). Check its files in {folder}, or choose another model.")
    else:
        text = later("{name} does not load ({cause}). Delete {folder} and choose it again, or choose another model.")
        folder = folder.parents[1]
    return SidekeepError(Fault.EMBEDDER_MISSING, say(text, name=name, cause=cause, folder=folder))


def require_extra(model: str) -> None:
    if command := install_command():
        raise SidekeepError(
            Fault.EMBEDDER_MISSING,
            say("{model} needs the sentence-transformers extra. Run: {command}", model=model, command=command),
        )
