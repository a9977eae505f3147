"""Text to unit vectors: the interface, and the default back end, all-MiniLM-L6-v2 on ONNX Runtime."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.retrieval import model_files

Floats = NDArray[np.float32]
MODEL = "all-MiniLM-L6-v2"
DIMENSIONS = 384
WINDOW = 128
"""Tokens to a vector. The model was trained at this length, and one fact is lost in a longer average."""
_OVERLAP = 16
_QUERY_CHARS = 4000


class Embedder(ABC):
    name: str
    """Stored with each vector: those of two names cannot be compared."""

    @abstractmethod
    def documents(self, texts: Sequence[str]) -> list[Floats]:
        """For each text, one row per window of it."""

    def query(self, text: str) -> Floats:
        return _unit(self._query_windows(text[:_QUERY_CHARS]).mean(axis=0))

    @abstractmethod
    def _query_windows(self, text: str) -> Floats: ...


def windows(tokens: int, length: int = WINDOW) -> list[slice]:
    # The last window is a full one too: a short tail would resemble too many queries.
    final = max(0, tokens - length)
    return [slice(start, start + length) for start in (*range(0, final, length - _OVERLAP), final)]


class _OnnxEmbedder(Embedder):
    name = MODEL

    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / model_files.TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(
            folder / model_files.WEIGHTS, options, providers=["CPUExecutionProvider"]
        )
        self._workers = ThreadPoolExecutor(min(4, os.cpu_count() or 1), "embedder")

    def documents(self, texts: Sequence[str]) -> list[Floats]:
        return list(self._workers.map(self._windows, texts))

    def _query_windows(self, text: str) -> Floats:
        return self._windows(text)

    def _windows(self, text: str) -> Floats:
        first, *tokens, last = self._tokenizer.encode(text).ids
        return np.stack([self._vector([first, *tokens[window], last]) for window in windows(len(tokens))])

    def _vector(self, tokens: list[int]) -> Floats:
        # One window a run: the int8 model scales activations over its whole input, so batch mates would shift a vector.
        ids = np.array([tokens], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return _unit(self._session.run(None, inputs)[0][0].mean(axis=0))


def _unit(vector: Floats) -> Floats:
    return (vector / np.linalg.norm(vector)).astype(np.float32)


def pack(vectors: Floats) -> bytes:
    """One byte a dimension. Each row has its own scale, which its unit length gives back."""
    return bytes(np.rint(vectors * (127 / np.abs(vectors).max(axis=1, keepdims=True))).astype(np.int8).tobytes())


def unpack(packed: bytes) -> Floats:
    vectors = np.frombuffer(packed, np.int8).reshape(-1, DIMENSIONS).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


_loading = threading.Lock()


def load_embedder() -> Embedder:
    """The default model. The first use downloads the model if the installer has not."""
    with _loading:
        return _load()


@cache
def _load() -> Embedder:
    try:
        model_files.fetch(lambda _done, _total: None)
    except SidekeepError as error:
        raise SidekeepError(
            Fault.EMBEDDER_MISSING,
            say("Memory needs the embedding model that `sidekeep install` fetches. {cause}", cause=error.message),
        ) from error
    folder = model_files.folder()
    if folder is None:
        raise SidekeepError(Fault.EMBEDDER_MISSING, say("The embedding model is incomplete. Run `sidekeep install`."))
    try:
        return _OnnxEmbedder(folder)
    except Exception as error:  # Neither library's errors have a narrower base.
        raise SidekeepError(
            Fault.EMBEDDER_MISSING,
            say(
                "The embedding model does not load. Delete {folder} and run `sidekeep install`.",
                folder=folder.parents[1],
            ),
        ) from error
