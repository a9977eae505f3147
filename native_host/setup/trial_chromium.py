"""Loads the extension in the Chromium family: by a flag, or through a debugging pipe where the flag is gone."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from native_host.setup import layout
from native_host.setup.browser_process import START_TIMEOUT, BrowserProcess, seed
from native_host.setup.identity import CHROMIUM_ID
from native_host.setup.machine import Found, Machine
from native_host.setup.registration import write_host_manifest

_EARLY_EXIT = 2
"""Seconds in which a browser that cannot start says so."""


def launch(machine: Machine, found: Found, profile: Path, page: str) -> None:
    if machine.system != "windows":
        write_host_manifest("chromium", profile / "NativeMessagingHosts")
    seed(profile / "Default" / "Preferences", {"extensions": {"pinned_extensions": [CHROMIUM_ID]}})
    command = [str(found.program), f"--user-data-dir={profile}", "--no-first-run", "--no-default-browser-check"]
    if found.browser.loads_by_flag:
        command += [f"--load-extension={layout.unpacked('chromium')}", page]
        BrowserProcess(found.name, command, profile).has_exited(within=_EARLY_EXIT)
    else:
        command += ["--remote-debugging-pipe", "--enable-unsafe-extension-debugging", page]
        _load_through_pipe(found.name, command, profile)


def _load_through_pipe(name: str, command: list[str], profile: Path) -> None:
    (browser_input, requests), (replies, browser_output) = os.pipe(), os.pipe()
    browser = _start(name, command, profile, browser_input, browser_output, requests)
    os.close(browser_input)
    os.close(browser_output)
    request = {"id": 1, "method": "Extensions.loadUnpacked", "params": {"path": str(layout.unpacked("chromium"))}}
    with ThreadPoolExecutor(1) as pool:
        try:
            reply = pool.submit(_exchange, requests, replies, request).result(START_TIMEOUT)
        except TimeoutError:
            raise browser.abandon(f"it did not answer in {START_TIMEOUT} s") from None
    if reply is None:
        if not browser.has_exited(within=_EARLY_EXIT):
            raise browser.abandon("it closed its debugging pipe")
    elif error := json.loads(reply).get("error"):
        raise browser.abandon(error["message"])


def _exchange(requests: int, replies: int, request: object) -> bytes | None:
    """One request and its reply, each ending in a zero byte. None if the browser closed the pipe first."""
    reply = b""
    try:
        os.write(requests, json.dumps(request).encode() + b"\0")
        while b"\0" not in reply and (piece := os.read(replies, 4096)):
            reply += piece
    except OSError:
        return None
    finally:
        os.close(requests)
        os.close(replies)
    return reply.partition(b"\0")[0] or None


def _start(name: str, command: list[str], profile: Path, reads: int, writes: int, far_end: int) -> BrowserProcess:
    """The browser quits when its input ends. It inherits the far end too, so that never happens and we can exit."""
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in (reads, writes, far_end)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        command = [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"]
        startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        return BrowserProcess(name, command, profile, startupinfo=startup)
    import fcntl

    # The pipe must be descriptors 3 and 4, which subprocess cannot arrange and a shell can.
    shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
    kept = fcntl.fcntl(far_end, fcntl.F_DUPFD, 10)
    try:
        return BrowserProcess(name, [*shell, *command], profile, stdin=reads, stdout=writes, pass_fds=[kept])
    finally:
        os.close(kept)
