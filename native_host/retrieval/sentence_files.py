"""The files of a sentence-transformers model, in a folder or in the Hugging Face cache. They are data, never code."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.net.models import download, list_files
from native_host.retrieval.embedder import DIMENSIONS
from native_host.retrieval.model_files import snapshots

T = TypeVar("T")
Progress = Callable[[str, int, int], None]
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)
_SETTINGS = re.compile(r"(\d+_\w+/)?config\.json|modules\.json|config_sentence_\w+\.json|sentence_\w+_config\.json")
_DATA = re.compile(
    r"\d+_\w+/model\.safetensors|[\w.]+\.model|(tokenizer|vocab|added_tokens|special_tokens_map|merges)\.(json|txt)"
)
_LAST = ("model.safetensors", "tokenizer_config.json")
"""Fetched last, so a download that was interrupted does not look complete."""
_PLAIN_MODULE = re.compile(r"sentence_transformers\.[\w.]+\.(Transformer|Pooling|Normalize|Dense)")


class _Module(Struct):
    type: str
    path: str


def spelt_out(model: str) -> str:
    """The absolute folder or the full hub name that the user means."""
    model = model.strip()
    if Path(model).is_absolute():
        return str(Path(model))
    name = model if "/" in model else f"sentence-transformers/{model}"
    if not _HUB_NAME.fullmatch(name) or len(name) > 96 or ".." in name or "--" in name:
        raise SidekeepError(
            Fault.BAD_INPUT,
            say("Give a model's name on the hub, such as intfloat/e5-small-v2, or a folder's full path."),
        )
    return name


def folder(model: str) -> Path | None:
    """Where all of it is. The oldest snapshot, since stored vectors came from that one."""
    places = [Path(model)] if Path(model).is_absolute() else snapshots(model)
    complete = (path for path in places if all((path / name).is_file() for name in ("modules.json", *_LAST)))
    return min(complete, key=lambda path: (path / _LAST[0]).lstat().st_mtime, default=None)


def fetch(model: str, progress: Progress) -> None:
    """Downloads it unless it is there. A model that will be refused is refused before its weights come."""
    if folder(model):
        return
    if Path(model).is_absolute() or not {"modules.json", *_LAST} <= set(names := list_files(model)):
        raise SidekeepError(
            Fault.BAD_INPUT,
            say(
                "{model} is not a sentence-transformers model with modules.json, model.safetensors and "
                "tokenizer_config.json. Weights in other formats can hold code, so they are not loaded. Choose "
                "another model.",
                model=model,
            ),
        )

    def get(name: str) -> Path:
        return download(model, name, partial(progress, say("Downloading {name}", name=name)))

    for name in filter(_SETTINGS.fullmatch, names):
        get(name)
    check(model, get("modules.json").parent)
    for name in (*filter(_DATA.fullmatch, names), *_LAST):
        get(name)


def check(model: str, place: Path) -> None:
    """Refuses a model that names code of its own, or that says it has another dimension."""
    modules = _read(model, place / "modules.json", list[_Module])
    parts = [_read(model, place / each.path / "config.json", dict[str, Any]) for each in modules if _has_settings(each)]
    if not all(_PLAIN_MODULE.fullmatch(each.type) for each in modules) or any("auto_map" in part for part in parts):
        raise SidekeepError(
            Fault.REFUSED, say("{model} needs to run code of its own, which Sidekeep never does.", model=model)
        )
    for key in ("out_features", "embedding_dimension", "word_embedding_dimension"):
        if parts and key in parts[-1]:
            check_dimension(model, parts[-1][key])


def check_dimension(model: str, found: object) -> None:
    if found != DIMENSIONS:
        raise SidekeepError(
            Fault.BAD_INPUT,
            say(
                "{model} makes vectors of {found} dimensions. Choose a model of {dimensions}.",
                model=model,
                found=found,
                dimensions=DIMENSIONS,
            ),
        )


def _has_settings(module: _Module) -> bool:
    return bool(_PLAIN_MODULE.fullmatch(module.type)) and not module.type.endswith("Normalize")


def _read(model: str, path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (OSError, ValueError):
        raise SidekeepError(
            Fault.BAD_INPUT, say("{path} is missing or damaged. Get {model} again.", path=path, model=model)
        ) from None
