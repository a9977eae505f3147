"""Loads the extension in Firefox as a temporary add-on, through the debugger protocol that about:debugging uses.

Marionette and WebDriver BiDi could do it too, but they mark the browser as a robot, and sites then refuse sign-ins.
"""

import json
import os
import shutil
import socket
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from native_host.errors import Fault, SidekeepError
from native_host.setup import layout
from native_host.setup.browser_process import START_TIMEOUT, BrowserProcess, seed
from native_host.setup.machine import Found, Machine

_DEBUGGER_OPEN = {
    "devtools.debugger.prompt-connection": False,
    "devtools.debugger.remote-enabled": True,
    "devtools.chrome.enabled": True,
}
_PREFERENCES = _DEBUGGER_OPEN | {
    # Firefox uninstalls a temporary add-on when it quits.
    "extensions.webextensions.keepStorageOnUninstall": True,
    "extensions.webextensions.keepUuidOnUninstall": True,
    "browser.shell.checkDefaultBrowser": False,
    "browser.aboutwelcome.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
}
_WIDE_SIDEBAR = {"chrome://browser/content/browser.xhtml": {"sidebar-box": {"style": "width: 380px;"}}}
_STOP_LISTENING = """ChromeUtils
  .importESModule("resource://devtools/shared/loader/DistinctSystemPrincipalLoader.sys.mjs", { global: "shared" })
  .useDistinctSystemPrincipalLoader({})
  .require("resource://devtools/server/devtools-server.js")
  .DevToolsServer.closeAllSocketListeners()"""


def launch(machine: Machine, found: Found, profile: Path, page: str) -> None:
    if _is_open(profile):
        raise SidekeepError(Fault.BUSY, f"The trial is already open in {found.name}. Use that window, or close it.")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    seed(profile / "xulstore.json", _WIDE_SIDEBAR)
    # A Snap has a /tmp of its own. Elsewhere /tmp keeps the socket's path under its limit of about 100 bytes.
    with tempfile.TemporaryDirectory(dir=profile.parent if found.sandbox else None) as private:
        # Only this user can reach a socket file in that folder, and nobody once it is gone. Windows has ports only.
        address = _free_port() if machine.system == "windows" else f"{private}/debugger"
        command = [str(found.program), "--profile", str(profile), "--start-debugger-server", str(address), page]
        if machine.system == "windows":
            command.append("--wait-for-browser")
        browser = BrowserProcess(found.name, command, profile)
        try:
            if connection := _connect(address, browser):
                with connection:
                    _install(_Debugger(connection), Path(shutil.copy(layout.firefox_package(), profile)))
        except (OSError, ValueError, KeyError) as error:
            raise browser.abandon(error) from None


def _is_open(profile: Path) -> bool:
    """Firefox locks a file in a profile that it is using."""
    try:
        with (profile / ("parent.lock" if sys.platform == "win32" else ".parentlock")).open("ab") as lock:
            if sys.platform != "win32":
                os.lockf(lock.fileno(), os.F_TEST, 0)
    except (PermissionError, BlockingIOError):
        return True
    return False


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def _connect(address: str | int, browser: BrowserProcess) -> socket.socket | None:
    deadline = time.monotonic() + START_TIMEOUT
    while not browser.has_exited(within=0.1):
        connection = socket.socket(socket.AF_INET if isinstance(address, int) else socket.AF_UNIX)
        connection.settimeout(START_TIMEOUT)
        if connection.connect_ex(("127.0.0.1", address) if isinstance(address, int) else address) == 0:
            return connection
        connection.close()
        if time.monotonic() > deadline:
            raise TimeoutError(f"its debugger did not open in {START_TIMEOUT} s")
    return None


class _Debugger:
    """Each packet is its length in digits, a colon, and JSON."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._input = connection.makefile("rb")
        self.event("root", None)

    def ask(self, actor: str, request: str, **fields: object) -> dict[str, Any]:
        body = json.dumps({"to": actor, "type": request, **fields}).encode()
        self._connection.sendall(b"%d:%s" % (len(body), body))
        return self.event(actor, None)

    def event(self, actor: str, kind: str | None) -> dict[str, Any]:
        """Waits for the actor's next packet of this type. A reply has none."""
        while True:
            length = b""
            while (byte := self._input.read(1)) != b":":
                if not byte:
                    raise ConnectionError("its debugger hung up")
                length += byte
            packet: dict[str, Any] = json.loads(self._input.read(int(length)))
            if "error" in packet:
                raise ValueError(packet.get("message") or packet["error"])
            if packet["from"] == actor and packet.get("type") == kind:
                return packet


def _install(debugger: _Debugger, package: Path) -> None:
    actors = debugger.ask("root", "getRoot")
    # From here on Firefox asks the user before it lets another program in.
    for name, value in _DEBUGGER_OPEN.items():
        debugger.ask(actors["preferenceActor"], "setBoolPref", name=name, value=not value)
    debugger.ask(actors["addonsActor"], "installTemporaryAddon", addonPath=str(package))
    # The protocol has no request for this, so it rests on Firefox's internals. The prompt above holds without it.
    with suppress(OSError, ValueError, KeyError):
        process = debugger.ask("root", "getProcess", id=0)["processDescriptor"]["actor"]
        console = debugger.ask(process, "getTarget")["process"]["consoleActor"]
        debugger.ask(console, "evaluateJSAsync", text=_STOP_LISTENING)
        debugger.event(console, "evaluationResult")
