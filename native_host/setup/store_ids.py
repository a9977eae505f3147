"""The ids of further copies of the extension that may start the host: a store gives its copy an id of its own."""

import re
from collections.abc import Iterable

from native_host.errors import Fault, SidekeepError
from native_host.setup import layout
from native_host.setup.identity import CHROMIUM_ID, FIREFOX_ID, Family

_FORMS: dict[Family, re.Pattern[str]] = {
    "chromium": re.compile(r"[a-p]{32}"),
    "firefox": re.compile(r"\{[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\}|[\w.-]*@[\w.-]+", re.ASCII | re.IGNORECASE),
}


def check(extension_id: str, families: Iterable[Family] = _FORMS) -> None:
    if not any(_FORMS[family].fullmatch(extension_id) for family in families):
        raise SidekeepError(
            Fault.BAD_INPUT,
            f"{extension_id!r} is no extension id. Chromium's is 32 letters from a to p, as on its extensions page. "
            "Firefox's is a GUID in braces, or like name@example.org.",
        )


def allow(extension_ids: Iterable[str]) -> None:
    """They are kept, because each upgrade and each trial writes the host manifests anew."""
    if added := set(extension_ids) - {CHROMIUM_ID, FIREFOX_ID}:
        lines = (f"{each}\n" for each in sorted(_listed() | added))
        layout.extension_ids().write_text("".join(lines), encoding="utf-8")


def allowed(family: Family) -> list[str]:
    return sorted(filter(_FORMS[family].fullmatch, _listed()))


def _listed() -> set[str]:
    path = layout.extension_ids()
    return set(path.read_text(encoding="utf-8-sig", errors="replace").split()) if path.exists() else set()
