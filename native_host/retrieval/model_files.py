"""The default embedding model's files in the Hugging Face cache."""

import os
from collections.abc import Callable
from pathlib import Path

from native_host.net.models import download

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"
_BYTES = {TOKENIZER: 711_661, WEIGHTS: 22_972_370}
"""The sizes that progress is measured against."""


def _cache() -> Path:
    """The download client's own rule, restated so that loading a model need not import the client."""
    setting = os.environ.get
    home = setting("HF_HOME", f"{setting('XDG_CACHE_HOME', '~/.cache')}/huggingface")
    cache = setting("HF_HUB_CACHE", setting("HUGGINGFACE_HUB_CACHE", f"{home}/hub"))
    return Path(os.path.expandvars(cache)).expanduser()


def snapshots(repository: str) -> list[Path]:
    return list((_cache() / f"models--{repository.replace('/', '--')}" / "snapshots").glob("*"))


def folder() -> Path | None:
    """A complete snapshot. Any will do, since another program may move the cache on to one that lacks our files."""
    complete = (path for path in snapshots(REPOSITORY) if all((path / name).is_file() for name in _BYTES))
    return min(complete, default=None)


def is_fetched() -> bool:
    return folder() is not None


def fetch(progress: Callable[[int, int], None]) -> None:
    """Downloads the model unless it is there, reporting bytes done and their total."""
    total, finished = sum(_BYTES.values()), 0

    def report(received: int, _size: int) -> None:
        progress(min(finished + received, total), total)

    if not is_fetched():
        for name, size in _BYTES.items():
            download(REPOSITORY, name, report)
            finished += size
    progress(total, total)
