"""The computer that Sidekeep is being set up on, and the browsers found on it."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from native_host.setup.browsers import BROWSERS, Browser, System

Sandbox = Literal["Snap", "Flatpak"]
_SYSTEMS: dict[str, System] = {"darwin": "macos", "win32": "windows"}
_LAUNCHER_BYTES = 16_384


@dataclass(frozen=True)
class Found:
    browser: Browser
    program: Path | None
    """None when only its profile gives it away, as with a portable copy."""
    sandbox: Sandbox | None = None

    @property
    def name(self) -> str:
        return f"{self.browser.name} ({self.sandbox})" if self.sandbox else self.browser.name

    @property
    def can_start_host(self) -> bool:
        """A sandboxed Firefox asks the desktop to start the host. The Chromium family has no such route."""
        return self.sandbox is None or self.browser.family == "firefox"


@dataclass(frozen=True)
class Machine:
    system: System
    home: Path
    environ: Mapping[str, str]
    root: Path = Path("/")

    @classmethod
    def current(cls) -> Self:
        return cls(_SYSTEMS.get(sys.platform, "linux"), Path.home(), os.environ)

    def resolve(self, place: str) -> Path:
        anchor, _, rest = place.partition("/")
        variable, default = {
            "home": ("", ""),
            "config": ("XDG_CONFIG_HOME", ".config"),
            "support": ("", "Library/Application Support"),
            "local": ("LOCALAPPDATA", "AppData/Local"),
            "roaming": ("APPDATA", "AppData/Roaming"),
        }[anchor]
        return Path(self.environ.get(variable) or self.home / default) / rest

    def has_desktop(self) -> bool:
        return self.system != "linux" or any(self.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))

    def browsers(self) -> list[Found]:
        return [found for browser in BROWSERS for found in self._copies(browser)]

    def _copies(self, browser: Browser) -> Iterator[Found]:
        sandboxed = list(self._sandboxed(browser)) if self.system == "linux" else []
        program = next(self._programs(browser), None)
        # A bare profile folder proves nothing: registering for one browser can create another's.
        marker = "profiles.ini" if browser.family == "firefox" else "Local State"
        has_profile = any((self.resolve(root) / marker).is_file() for root in browser.places[self.system].profiles)
        if program or (has_profile and not sandboxed):
            yield Found(browser, program)
        yield from sandboxed

    def _sandboxed(self, browser: Browser) -> Iterator[Found]:
        for folder in ("snap/bin", "var/lib/snapd/snap/bin"):
            if (program := self.root / folder / browser.snap).exists():
                yield Found(browser, program, "Snap")
                break
        stores = (self.root / "var/lib/flatpak", self.home / ".local/share/flatpak")
        if any((store / "app" / browser.flatpak).is_dir() for store in stores):
            yield Found(browser, None, "Flatpak")

    def _programs(self, browser: Browser) -> Iterator[Path]:
        names = browser.places[self.system].programs
        if self.system == "linux":
            commands = (shutil.which(name, path=self.environ.get("PATH", "")) for name in names)
            return (Path(command) for command in commands if command and not _starts_snap(Path(command)))
        if self.system == "macos":
            folders = [self.root / "Applications", self.home / "Applications"]
        else:
            variables = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
            folders = [Path(self.environ[name]) for name in variables if name in self.environ]
        return (folder / name for name in names for folder in folders if (folder / name).is_file())


def _starts_snap(command: Path) -> bool:
    """Ubuntu's /usr/bin/firefox and /usr/bin/chromium-browser are scripts that hand over to the Snap."""
    if command.parent.match("snap/bin") or command.resolve().name == "snap":
        return True
    with command.open("rb") as launcher:
        start = launcher.read(_LAUNCHER_BYTES)
    return start.startswith(b"#!") and b"exec /snap/bin/" in start
