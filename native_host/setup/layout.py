"""What setup keeps in the data folder, beside the vault."""

import os
import shlex
import shutil
import sys
from pathlib import Path

from native_host.setup.identity import Family
from native_host.vault.home import data_home


def environment() -> Path:
    """The private Python environment. The two installer scripts name it too."""
    return data_home() / "environment"


def browser_files() -> Path:
    """Everything that `sidekeep install` writes here."""
    return data_home() / "browser-files"


def unpacked(family: Family) -> Path:
    return browser_files() / family


def firefox_package() -> Path:
    return browser_files() / "sidekeep.xpi"


def extension_ids() -> Path:
    return browser_files() / "extension-ids.txt"


def windows_hosts(family: Family) -> Path:
    return browser_files() / f"{family}-host"


def trial_profiles() -> Path:
    return data_home() / "trial-profiles"


def command() -> str:
    """How this user can run `sidekeep`, for messages that say what to type."""
    own, on_path = Path(sys.argv[0]), shutil.which("sidekeep")
    if own.stem != "sidekeep" or (on_path and Path(on_path).resolve().parent == own.resolve().parent):
        return "sidekeep"
    return f'& "{own.absolute()}"' if os.name == "nt" else shlex.quote(str(own.absolute()))
