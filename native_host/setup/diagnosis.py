"""The doctor's checks. Each fault names its cause and its fix."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from native_host import __version__
from native_host.errors import SidekeepError
from native_host.retrieval import model_files
from native_host.setup import advice, layout
from native_host.setup.machine import Found, Machine
from native_host.setup.probe import probe
from native_host.setup.registration import registered


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "note", "fault"]
    subject: str
    detail: str


def diagnose(machine: Machine) -> Iterator[Finding]:
    install = f"Run `{layout.command()} install`"
    browsers = machine.browsers()
    if not browsers:
        yield Finding("fault", "Browsers", f"{advice.NO_BROWSER} {install} once you have one.")
    for found in browsers:
        if found.can_start_host:
            yield from _registrations(machine, found, install)
        if found.sandbox:
            yield Finding("note" if found.can_start_host else "fault", found.name, advice.sandbox_note(found))
    yield _extension(install)
    if model_files.is_fetched():
        yield Finding("ok", "Embedding model", "Downloaded.")
    else:
        yield Finding("fault", "Embedding model", f"Not downloaded, and memory needs it. {install} while online.")


def _registrations(machine: Machine, found: Found, install: str) -> Iterator[Finding]:
    for place, manifest in registered(machine, found.browser).items():
        if manifest is None:
            yield Finding("fault", found.name, f"The host is not registered in {place}. {install}.")
            continue
        try:
            probe(manifest, found.browser.family)
        except SidekeepError as error:
            yield Finding("fault", found.name, error.message)
        else:
            yield Finding("ok", found.name, f"The host answers from {manifest}")


def _extension(install: str) -> Finding:
    try:
        with zipfile.ZipFile(layout.firefox_package()) as package:
            manifests = [package.read("manifest.json")]
        manifests += [(layout.unpacked(family) / "manifest.json").read_bytes() for family in ("chromium", "firefox")]
        stale = {json.loads(manifest)["version"] for manifest in manifests} - {__version__}
    except (OSError, ValueError, KeyError, zipfile.BadZipFile):
        return Finding("fault", "Extension", f"Files are missing or damaged in {layout.browser_files()}. {install}.")
    if stale:
        cause = f"It is version {min(stale)}, but the host is {__version__}."
        return Finding("fault", "Extension", f"{cause} {install}, then reload the extension in your browser.")
    return Finding("ok", "Extension", f"Version {__version__}, in {layout.browser_files()}")
