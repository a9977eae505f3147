"""GNOME Keyring on a message bus of the test's own. Use it as `desktop = pytest.fixture(unlocked_desktop)`."""

import os
import shutil
import subprocess
import tempfile
import time

import pytest


def unlocked_desktop(home, monkeypatch):
    """The environment of a session whose keyring is unlocked."""
    if not (shutil.which("gnome-keyring-daemon") and shutil.which("dbus-run-session")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs gnome-keyring and dbus")
    monkeypatch.delenv("PYTHON_KEYRING_BACKEND")
    # A socket's path must be short, which rules out `tmp_path`.
    with tempfile.TemporaryDirectory() as scratch:
        folders = ("HOME", "XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CONFIG_HOME")
        env = {"PATH": os.environ["PATH"], **dict.fromkeys(folders, scratch)}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        session = ["dbus-run-session", "--", "sh", "-c", "echo $DBUS_SESSION_BUS_ADDRESS; cat"]
        with subprocess.Popen(session, env=env, **pipes) as bus:
            env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
            command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
            with subprocess.Popen(command, env=env, **pipes) as daemon:
                try:
                    daemon.stdin.write("login")
                    daemon.stdin.close()
                    wait_for_keyring(env)
                    yield env
                finally:
                    daemon.kill()


def wait_for_keyring(env):
    """Asks the bus, since asking the keyring too early would start a second, locked one."""
    question = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
    while b"org.freedesktop.secrets" not in subprocess.check_output(question, env=env):
        time.sleep(0.05)
