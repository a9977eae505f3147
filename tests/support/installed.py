"""Runs the real installer as a new user: an empty home, and nothing on PATH but Python, git and the basic tools."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

CHECKOUT = Path(__file__).resolve().parents[2]
INSTALL_SH = CHECKOUT / "installers" / "install.sh"
_TOOLS = "sh cat dirname git id ln mkdir mktemp readlink rm uname chromium firefox firefox-esr"
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
# The package index and the two download caches are the only things borrowed from the real user.
_BORROWED = {"PIP_CACHE_DIR": _CACHE / "pip", "HF_HOME": _CACHE / "huggingface"}
if (_pip_settings := Path.home() / ".config/pip/pip.conf").exists():
    _BORROWED["PIP_CONFIG_FILE"] = _pip_settings
_DROPPED = ("XDG_", "SIDEKEEP_", "PYTHON", "VIRTUAL_ENV", "DISPLAY", "WAYLAND_", "SUDO_", "SSH_", "DBUS_")


class User:
    def __init__(self, folder):
        self.home = folder / "home of Zoë"
        self.data = self.home / ".local/share/sidekeep"
        self.tools = folder / "tools"
        if not self.home.exists():
            self.home.mkdir(parents=True)
            self.tools.mkdir()
            (self.tools / "python3").symlink_to(Path(sys.executable).resolve())
            for tool in _TOOLS.split():
                if found := shutil.which(tool):
                    (self.tools / tool).symlink_to(found)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_DROPPED)}
        self.env = {name: str(path) for name, path in _BORROWED.items()} | inherited
        self.env |= {"HOME": str(self.home), "PATH": str(self.tools)}
        self.env["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

    def run(self, *command, input=""):
        """`stdout` of the result holds both streams."""
        streams = {"input": input, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, env=self.env, cwd=self.home, **streams)

    def sidekeep(self, *arguments):
        return self.run(self.home / ".local/bin/sidekeep", *arguments)

    def extension(self, family):
        return self.data / "browser-files" / family


def succeeds(result):
    assert result.returncode == 0, result.stdout
    return result.stdout


def installed_user(tmp_path_factory):
    """A user who has run install.sh from this checkout, made once per test run. `output` is what it printed."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "installed"
    with FileLock(folder.with_suffix(".lock")):
        user, output = User(folder), folder / "output.txt"
        if not output.exists():
            result = user.run("sh", INSTALL_SH)
            assert result.returncode == 0, result.stdout
            output.write_text(result.stdout)
    user.output = output.read_text()
    return user
