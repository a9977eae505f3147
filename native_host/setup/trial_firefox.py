"""Loads the extension in Firefox as a temporary add-on, through the debugger protocol that about:debugging uses.

Marionette and WebDriver BiDi could do it too, but they mark the browser as a robot, and sites then refuse sign-ins.
"""

import json
import shutil
import socket
import tempfile
import time
from pathlib import Path
from typing import Any

from native_host.setup import layout
from native_host.setup.browser_process import START_TIMEOUT, BrowserProcess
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
}


def launch(machine: Machine, found: Found, profile: Path, page: str) -> None:
    assert found.program
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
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
        self._reply("root")

    def ask(self, actor: str, request: str, **fields: object) -> dict[str, Any]:
        body = json.dumps({"to": actor, "type": request, **fields}).encode()
        self._connection.sendall(b"%d:%s" % (len(body), body))
        return self._reply(actor)

    def _reply(self, actor: str) -> dict[str, Any]:
        while True:
            length = b""
            while (byte := self._input.read(1)) != b":":
                if not byte:
                    raise ConnectionError("its debugger hung up")
                length += byte
            packet: dict[str, Any] = json.loads(self._input.read(int(length)))
            if "error" in packet:
                raise ValueError(packet.get("message") or packet["error"])
            # Packets with a type are events.
            if packet["from"] == actor and "type" not in packet:
                return packet


def _install(debugger: _Debugger, package: Path) -> None:
    actors = debugger.ask("root", "getRoot")
    # From here on Firefox asks the user before it lets another program in.
    for name, value in _DEBUGGER_OPEN.items():
        debugger.ask(actors["preferenceActor"], "setBoolPref", name=name, value=not value)
    debugger.ask(actors["addonsActor"], "installTemporaryAddon", addonPath=str(package))
