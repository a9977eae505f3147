"""Turns the one extension source into what each family of browsers loads."""

import json
import shutil
import stat
import zipfile
from pathlib import Path
from typing import Any

from native_host import __version__
from native_host.setup import layout
from native_host.setup.identity import Family
from native_host.vault.home import data_home

_UNIX = 3
_PACKAGE = Path(__file__).resolve().parents[1]
SOURCES = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
"""Holds extension/ and manifests/: inside a wheel, or the checkout of an editable install."""


def manifest(family: Family) -> dict[str, Any]:
    base, overlay = (json.loads((SOURCES / "manifests" / f"{name}.json").read_bytes()) for name in ("base", family))
    return {**_overlaid(base, overlay), "version": __version__}


def assemble(family: Family, target: Path, declared: dict[str, Any] | None = None) -> Path:
    """Writes the unpacked extension as the folder `target`, in place of what was there. `declared` is its manifest."""
    # A copy that fails halfway must not take the working extension with it.
    draft = target.with_name(f"{target.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    shutil.copytree(SOURCES / "extension", draft, ignore=shutil.ignore_patterns("*.d.ts", ".*"))
    (draft / "manifest.json").write_bytes(json.dumps(declared or manifest(family), indent=2).encode() + b"\n")
    if target.exists():
        shutil.rmtree(target)
    return draft.rename(target)


def pack(folder: Path, target: Path) -> Path:
    """Zips an unpacked extension, which is all that an unsigned package is. The same files give the same bytes."""
    draft = target.with_name(f"{target.name}.draft")
    with zipfile.ZipFile(draft, "w") as package:
        for name in sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = _UNIX, (stat.S_IFREG | 0o644) << 16
            package.writestr(entry, (folder / name).read_bytes(), zipfile.ZIP_DEFLATED)
    return draft.replace(target)


def assemble_all() -> None:
    """Both unpacked extensions and the Firefox package, in the data folder."""
    data_home().mkdir(mode=0o700, parents=True, exist_ok=True)
    assemble("chromium", layout.unpacked("chromium"))
    pack(assemble("firefox", layout.unpacked("firefox")), layout.firefox_package())


def shortcut(family: Family) -> str:
    """The keys that open the sidebar: those of the manifest's first command."""
    return str(next(iter(manifest(family)["commands"].values()))["suggested_key"]["default"])


def _overlaid(base: Any, overlay: Any) -> Any:
    """Objects merge, lists join, and anything else is replaced."""
    if isinstance(base, dict):
        return base | {key: _overlaid(base.get(key), value) for key, value in overlay.items()}
    return base + overlay if isinstance(base, list) else overlay
