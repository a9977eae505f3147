"""A browser that outlives the command that started it."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from native_host.errors import Fault, SidekeepError

START_TIMEOUT = 90


def seed(settings: Path, values: object) -> None:
    """Gives a new profile a settings file. After that the file is the user's."""
    if not settings.exists():
        settings.parent.mkdir(exist_ok=True)
        settings.write_text(json.dumps(values), encoding="utf-8")


class BrowserProcess:
    def __init__(self, name: str, command: Sequence[str | Path], profile: Path, **options: Any) -> None:
        self._name = name
        self._log = profile / "browser.log"
        with self._log.open("wb") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._process = subprocess.Popen(command, start_new_session=True, **(streams | options))

    def has_exited(self, within: float) -> bool:
        """True when it left the work to a window that is already open on the profile. Raises if it failed."""
        try:
            status = self._process.wait(within)
        except subprocess.TimeoutExpired:
            return False
        if status:
            last_line = self._log.read_text(encoding="utf-8", errors="replace").strip().rpartition("\n")[2]
            raise SidekeepError(Fault.SETUP_FAILED, f"{self._name} did not start (status {status}). {last_line}")
        return True

    def abandon(self, cause: object) -> SidekeepError:
        """Closes the browser, whose debugging channel would otherwise stay open, and returns the error to raise."""
        self._process.terminate()
        return SidekeepError(
            Fault.SETUP_FAILED,
            f"{self._name} did not load the extension: {cause}. Close any trial window, update the browser and try "
            f"again, or load the extension by hand as `sidekeep install` shows.",
        )
