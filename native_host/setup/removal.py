"""Undoes an install. It deletes only what Sidekeep made, since SIDEKEEP_HOME may hold other things too."""

import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from native_host.assistant.web_sites import ENABLED_FOLDER
from native_host.setup import layout
from native_host.setup.browsers import BROWSERS
from native_host.setup.machine import Found, Machine
from native_host.setup.registration import unregister
from native_host.setup.trial import profile_folder
from native_host.vault.home import data_home
from native_host.vault.store import Vault


def remove_registrations(machine: Machine) -> None:
    """For every browser in the table: one that has since been removed leaves its manifests behind."""
    for browser in BROWSERS:
        unregister(machine, browser)
    _delete(layout.browser_files())


def remove_program(machine: Machine) -> bool:
    """The installer's environment and its link. False if it has to stay, as Windows keeps a running program."""
    environment, link = layout.environment(), machine.home / ".local" / "bin" / "sidekeep"
    if link.is_symlink() and link.resolve().is_relative_to(environment.resolve()):
        link.unlink()
    if (environment / "pyvenv.cfg").is_file():
        if machine.system == "windows":
            return False
        _delete(environment)
    with suppress(OSError):
        data_home().rmdir()
    return True


def user_data(machine: Machine) -> Iterator[Path]:
    """The vault's files, the enabled sites, and the trial profiles, which hold sign-ins and bookmarks."""
    yield from Vault(data_home()).files()
    snap_profiles = (profile_folder(machine, Found(browser, None, "Snap")) for browser in BROWSERS)
    folders = (data_home() / ENABLED_FOLDER, layout.trial_profiles(), *snap_profiles)
    yield from (folder for folder in folders if folder.exists())


def remove_user_data(machine: Machine) -> None:
    Vault(data_home()).discard_keys()
    for path in list(user_data(machine)):
        _delete(path)


def _delete(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
