"""`sidekeep try` with real browsers on a virtual screen."""

import hashlib
import shutil
import subprocess

import pytest

from native_host.setup import extension, trial_firefox
from native_host.setup.browsers import BROWSERS
from native_host.setup.machine import Found, Machine
from native_host.setup.registration import host_program, write_host_manifest
from tests.support.browsers.page import until
from tests.support.machines import write_program
from tests.support.trials import open_sidebar, trial_desktop
from tools import package


@pytest.fixture
def desktop(tmp_path, home):
    with trial_desktop(tmp_path, home, host_program()) as desktop:
        yield desktop


@pytest.mark.timeout(400)
@pytest.mark.parametrize("browser", ["firefox", "chromium", "chrome"])
def test_the_sidebar_works_after_try_has_exited_and_no_debugger_stays_open(desktop, browser):
    desktop.try_(browser)
    open_sidebar(desktop, browser)
    assert desktop.debuggers() == []
    if browser == "firefox":
        assert "already open" in desktop.try_(browser, status=2)
    else:
        desktop.try_(browser)

    bookmark = write_program(desktop.profiles / browser / "kept", "")
    desktop.close()
    desktop.try_(browser)
    open_sidebar(desktop, browser)
    assert bookmark.exists()


def test_the_port_that_firefox_needs_on_windows_is_closed_again(desktop, monkeypatch):
    for name in ("HOME", "DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.setenv(name, desktop.env[name])
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    extension.assemble_all()
    write_host_manifest("firefox", desktop.folder / ".mozilla/native-messaging-hosts")
    found = Found(BROWSERS[0], desktop.folder / "bin/firefox")
    trial_firefox.launch(Machine("windows", desktop.folder, {}), found, desktop.profiles / "firefox", "about:blank")
    until(desktop.host_runs, "the sidebar to start the host", 60)
    assert desktop.debuggers() == []


@pytest.mark.slow
def test_the_store_package_reaches_the_host_under_an_id_of_its_own(desktop, tmp_path):
    shutil.unpack_archive(package.build("chromium", tmp_path), folder := tmp_path / "store copy")
    # With no key, Chromium derives the id from the folder.
    digest = hashlib.sha256(bytes(folder.resolve())).hexdigest()
    given = digest[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))
    install = [desktop.host.with_name("sidekeep"), "install", "--no-model", "--extension-id", given]
    subprocess.run(install, env=desktop.env, check=True)
    page = "data:text/html,<title>Try Sidekeep</title>"
    with subprocess.Popen(["chromium", "--no-first-run", f"--load-extension={folder}", page], env=desktop.env):
        try:
            open_sidebar(desktop, "chromium")
        finally:
            desktop.close()
