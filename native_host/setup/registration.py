"""Host manifests: the files that tell a browser which program to start, and for which extension."""

import json
import shutil
import sysconfig
from pathlib import Path
from string import Template

from native_host.errors import Fault, SidekeepError
from native_host.setup.extension import SOURCES
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, HOST_NAME, Family


def host_program() -> Path:
    """This environment's own sidekeep-host: a browser started from the desktop has none of the shell's PATH."""
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        if found := shutil.which("sidekeep-host", path=sysconfig.get_path("scripts", scheme)):
            return Path(found).absolute()
    raise SidekeepError(Fault.SETUP_FAILED, "This environment has no sidekeep-host program. Run the installer again.")


def host_manifest(family: Family) -> str:
    template = Template((SOURCES / "manifests" / f"host-{family}.json").read_text(encoding="utf-8"))
    path = json.dumps(str(host_program()))[1:-1]
    return template.substitute(name=HOST_NAME, path=path, chromium_id=CHROMIUM_ID, firefox_id=FIREFOX_ID)


def write_host_manifest(family: Family, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{HOST_NAME}.json"
    path.write_text(host_manifest(family), encoding="utf-8")
    return path
