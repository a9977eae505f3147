"""Stand-ins for a user's computer on each system: folders, programs and the Windows registry."""

import sys

from native_host.cli.main import main
from native_host.setup.machine import Machine


class Registry:
    """The part of `winreg` that setup uses."""

    HKEY_CURRENT_USER = "HKCU"
    REG_SZ = 1

    def __init__(self):
        self.values = {}

    def SetValue(self, hive, key, kind, value):
        assert kind == self.REG_SZ and isinstance(value, str)
        self.values[rf"{hive}\{key}"] = value

    def QueryValue(self, hive, key):
        if (name := rf"{hive}\{key}") not in self.values:
            raise FileNotFoundError(2, "The system cannot find the file specified")
        return self.values[name]

    def DeleteKey(self, hive, key):
        self.QueryValue(hive, key)
        del self.values[rf"{hive}\{key}"]


class StandIn:
    """Makes the sidekeep command, run in this process, see a computer below `root`."""

    def __init__(self, system, root, monkeypatch, capsys):
        self.root, self.home = root, root / "home" / "Zoë Q"
        self.environ = {"PATH": str(root / "usr/bin"), "DISPLAY": ":stand-in"}
        if system == "windows":
            self.environ |= {
                "PROGRAMFILES": str(root / "Program Files"),
                "PROGRAMFILES(X86)": str(root / "Program Files (x86)"),
                "LOCALAPPDATA": str(self.home / "AppData/Local"),
            }
        self.machine = Machine(system, self.home, self.environ, root)
        self.registry = Registry()
        self._monkeypatch, self._capsys = monkeypatch, capsys
        monkeypatch.setattr(Machine, "current", lambda: self.machine)
        monkeypatch.setattr("native_host.setup.registry.import_module", {"winreg": self.registry}.get)

    def add(self, path, text=""):
        """A file below the root, or below the home folder if it starts with a tilde."""
        return write_program(self.home / path[2:] if path.startswith("~/") else self.root / path, text)

    def sidekeep(self, *arguments):
        """The exit status and all that was printed."""
        self._monkeypatch.setattr(sys, "argv", ["sidekeep", *arguments])
        return main(), "".join(self._capsys.readouterr())

    def manifests(self):
        return {str(path.parent.relative_to(self.home)): path for path in self.home.rglob("org.sidekeep.host.json")}


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path
