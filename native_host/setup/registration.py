"""Host manifests: the files that tell a browser which program to start, and for which extension."""

import json
import shutil
import sysconfig
from pathlib import Path
from string import Template

from native_host.errors import Fault, SidekeepError
from native_host.setup import layout, store_ids
from native_host.setup.browsers import Browser
from native_host.setup.extension import SOURCES
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, HOST_NAME, Family
from native_host.setup.machine import Machine
from native_host.setup.registry import RegistryKey

_FILE_NAME = f"{HOST_NAME}.json"


def host_program() -> Path:
    """This environment's own sidekeep-host: a browser started from the desktop has none of the shell's PATH."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        if found := shutil.which("sidekeep-host", path=sysconfig.get_path("scripts", scheme)):
            return Path(found).absolute()
    raise SidekeepError(Fault.SETUP_FAILED, "This environment has no sidekeep-host program. Run the installer again.")


def host_manifest(family: Family) -> str:
    template = Template((SOURCES / "manifests" / f"host-{family}.json").read_text(encoding="utf-8"))
    path = json.dumps(str(host_program()))[1:-1]
    text = template.substitute(name=HOST_NAME, path=path, chromium_id=CHROMIUM_ID, firefox_id=FIREFOX_ID)
    declared, others = json.loads(text), store_ids.allowed(family)
    if family == "chromium":
        declared["allowed_origins"] += [f"chrome-extension://{each}/" for each in others]
    else:
        declared["allowed_extensions"] += others
    return json.dumps(declared, indent=2) + "\n"


def write_host_manifest(family: Family, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / _FILE_NAME
    path.write_text(host_manifest(family), encoding="utf-8")
    return path


def register(machine: Machine, browser: Browser) -> None:
    if machine.system == "windows":
        manifest = write_host_manifest(browser.family, layout.windows_hosts(browser.family))
        for key in _keys(browser):
            key.write(manifest)
    else:
        for folder in _folders(machine, browser):
            write_host_manifest(browser.family, folder)


def unregister(machine: Machine, browser: Browser) -> None:
    if machine.system == "windows":
        for key in _keys(browser):
            key.delete()
    else:
        for folder in _folders(machine, browser):
            if (manifest := folder / _FILE_NAME).exists():
                manifest.unlink()


def registered(machine: Machine, browser: Browser) -> dict[str, Path | None]:
    """Each place where the browser looks, with the manifest that it finds there."""
    if machine.system == "windows":
        return {rf"HKCU\{key.name}": key.read() for key in _keys(browser)}
    manifests = (folder / _FILE_NAME for folder in _folders(machine, browser))
    return {str(path.parent): path if path.is_file() else None for path in manifests}


def _keys(browser: Browser) -> list[RegistryKey]:
    return [RegistryKey(vendor) for vendor in browser.places["windows"].hosts]


def _folders(machine: Machine, browser: Browser) -> list[Path]:
    places = browser.places[machine.system]
    folders = [machine.resolve(place) for place in places.hosts]
    if browser.family == "chromium":
        return folders
    # Firefox and its forks switch to their old profile root as soon as it exists, and the user's profile seems lost.
    absent_roots = {root for root in map(machine.resolve, places.profiles) if not root.exists()}
    return [folder for folder in folders if folder.parent not in absent_roots]
