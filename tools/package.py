"""Builds the packages for the Chrome Web Store and for Mozilla's add-on site. The same sources give the same bytes."""

import argparse
import hashlib
import sys
import tempfile
from pathlib import Path
from typing import Any, get_args

from native_host import __version__
from native_host.errors import SidekeepError
from native_host.setup import extension, store_ids
from native_host.setup.identity import FIREFOX_ID, Family

# A `gecko_android` key would offer the add-on on Android, which can start no host. Without it Mozilla's linter holds
# the desktop minimum against Android too, where `data_collection_permissions` came in this version:
# https://github.com/mozilla/web-ext/issues/3561
_STORE_FIREFOX = "142.0"


def store_manifest(family: Family, firefox_id: str) -> dict[str, Any]:
    declared = extension.manifest(family)
    if family == "chromium":
        # The store refuses a key, and gives the extension an id of its own.
        del declared["key"]
    else:
        declared["browser_specific_settings"]["gecko"] |= {"id": firefox_id, "strict_min_version": _STORE_FIREFOX}
    return declared


def build(family: Family, output: Path, firefox_id: str = FIREFOX_ID) -> Path:
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = extension.assemble(family, Path(scratch, family), store_manifest(family, firefox_id))
        return extension.pack(folder, output / f"sidekeep-{__version__}-{family}.zip")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path(__file__).resolve().parents[1] / "dist", metavar="FOLDER")
    parser.add_argument("--firefox-id", default=FIREFOX_ID, metavar="ID", help="for a copy that you have signed")
    args = parser.parse_args()
    try:
        store_ids.check(args.firefox_id, ["firefox"])
    except SidekeepError as error:
        parser.error(error.message)
    for family in get_args(Family):
        package = build(family, args.output, args.firefox_id)
        print(f"{hashlib.sha256(package.read_bytes()).hexdigest()}  {package}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
