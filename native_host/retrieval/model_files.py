"""The default embedding model's files in the Hugging Face cache."""

import os
from collections.abc import Callable
from contextlib import suppress
from itertools import product
from pathlib import Path

from native_host.net.models import download

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENIZER = "tokenizer.json"
WEIGHTS = "onnx/model_quantized.onnx"
_BYTES = {TOKENIZER: 711_661, WEIGHTS: 22_972_370}
"""Progress is measured against these sizes, and a file that is shorter has been cut off."""


def _cache() -> Path:
    """The download client's own rule, restated so that loading a model need not import the client."""
    setting = os.environ.get
    home = setting("HF_HOME", f"{setting('XDG_CACHE_HOME', '~/.cache')}/huggingface")
    cache = setting("HF_HUB_CACHE", setting("HUGGINGFACE_HUB_CACHE", f"{home}/hub"))
    return Path(os.path.expandvars(cache)).expanduser()


def snapshots(repository: str) -> list[Path]:
    return list((_cache() / f"models--{repository.replace('/', '--')}" / "snapshots").glob("*"))


def _is_whole(snapshot: Path, name: str) -> bool:
    return (snapshot / name).is_file() and (snapshot / name).stat().st_size >= _BYTES[name]


def _discard_cut_files() -> None:
    """The download client takes any file in its cache for whole. A snapshot's file is a link to the real one."""
    for snapshot, name in product(snapshots(REPOSITORY), _BYTES):
        with suppress(OSError):
            if not _is_whole(snapshot, name):
                (snapshot / name).resolve().unlink()


def folder() -> Path | None:
    """A complete snapshot. Any will do, since another program may move the cache on to one that lacks our files."""
    complete = (path for path in snapshots(REPOSITORY) if all(_is_whole(path, name) for name in _BYTES))
    return min(complete, default=None)


def is_fetched() -> bool:
    return folder() is not None


def fetch(progress: Callable[[int, int], None]) -> None:
    """Downloads the model unless it is there, reporting bytes done and their total."""
    total, finished = sum(_BYTES.values()), 0

    def report(received: int, _size: int) -> None:
        progress(min(finished + received, total), total)

    if not is_fetched():
        _discard_cut_files()
        for name, size in _BYTES.items():
            download(REPOSITORY, name, report)
            finished += size
    progress(total, total)
