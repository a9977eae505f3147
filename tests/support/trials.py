"""A virtual screen on which `sidekeep try` opens real browsers."""

import contextlib
import os
import shutil
import subprocess

import psutil
import pytest

from tests.support.browsers.page import until
from tests.support.machines import write_program

CHROMIUM_OFFLINE = """--disable-gpu --disable-quic --disable-background-networking --disable-component-update
--disable-sync --no-proxy-server --password-store=basic '--host-resolver-rules=MAP * ~NOTFOUND'"""
FIREFOX_OFFLINE = """user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""


class Desktop:
    """A home and a screen, with launchers on PATH that keep each browser off the network."""

    def __init__(self, folder, display, data, host):
        self.folder, self.host = folder, host
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "WAYLAND_"))}
        self.env = inherited | {"HOME": str(folder), "DISPLAY": display, "PATH": str(folder / "bin")}
        self.env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        self.env["SIDEKEEP_HOME"] = str(data)
        flags = " ".join(CHROMIUM_OFFLINE.split()) + (" --no-sandbox" if os.geteuid() == 0 else "")
        # Chromium plays branded Chrome, which differs in being given the pipe and no --load-extension.
        for name, command in {
            "firefox": "firefox",
            "chromium": f"chromium {flags}",
            "google-chrome": f"chromium {flags}",
        }.items():
            script = f"#!/bin/sh\necho $$ >>'{folder}/started'\nPATH='{os.environ['PATH']}'\nexec {command} \"$@\"\n"
            write_program(folder / "bin" / name, script)
        self.profiles = data / "trial-profiles"
        write_program(self.profiles / "firefox/prefs.js", FIREFOX_OFFLINE)

    def try_(self, browser, status=0):
        command = [self.host.with_name("sidekeep"), "try", browser]
        result = subprocess.run(command, env=self.env, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        return result.stderr

    def xdotool(self, *arguments):
        return subprocess.run(
            [shutil.which("xdotool"), *arguments], env=self.env, capture_output=True, text=True
        ).stdout

    def processes(self):
        found = []
        started = self.folder / "started"
        for pid in started.read_text().split() if started.exists() else ():
            with contextlib.suppress(psutil.NoSuchProcess):
                browser = psutil.Process(int(pid))
                if browser.status() != psutil.STATUS_ZOMBIE:
                    found += [browser, *browser.children(recursive=True)]
        return found

    def host_runs(self):
        with contextlib.suppress(psutil.Error):
            return any(str(self.host) in process.cmdline() for process in self.processes())

    def debuggers(self):
        sockets = self.processes()[0].net_connections("all")
        return [found for found in sockets if found.status == psutil.CONN_LISTEN or "debugger" in str(found.laddr)]

    def close(self):
        processes = self.processes()
        for process in processes[:1]:
            process.terminate()
        psutil.wait_procs(processes[:1], 5)
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        until(lambda: not self.processes(), "the browser to end")
        (self.folder / "started").unlink(missing_ok=True)


@contextlib.contextmanager
def trial_desktop(folder, data, host):
    """`host` is the sidekeep-host program of the installation to try."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        desktop = Desktop(folder, f":{screen.stdout.readline().strip()}", data, host)
        try:
            yield desktop
        finally:
            desktop.close()
            screen.terminate()


def open_sidebar(desktop, browser):
    """The sidebar starts the host, so a host below the browser shows that every link holds."""
    window = until(lambda: desktop.xdotool("search", "--onlyvisible", "--name", "Try Sidekeep"), "the first page", 90)
    for _ in range(12):
        # Firefox opens it unasked. Chromium drops a key that comes while it is still loading the extension.
        if browser != "firefox":
            desktop.xdotool("windowfocus", "--sync", window.split()[0], "key", "alt+shift+k")
        with contextlib.suppress(TimeoutError):
            return until(desktop.host_runs, "the host", 5)
    pytest.fail("the sidebar did not start the host")
