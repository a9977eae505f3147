"""The per-user registry keys through which browsers on Windows find a host manifest."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from native_host.setup.identity import HOST_NAME


class RegistryKey:
    def __init__(self, vendor: str) -> None:
        self.name = rf"Software\{vendor}\NativeMessagingHosts\{HOST_NAME}"
        self._winreg = import_module("winreg")

    def read(self) -> Path | None:
        with suppress(FileNotFoundError):
            return Path(self._winreg.QueryValue(self._winreg.HKEY_CURRENT_USER, self.name))
        return None

    def write(self, manifest: Path) -> None:
        self._winreg.SetValue(self._winreg.HKEY_CURRENT_USER, self.name, self._winreg.REG_SZ, str(manifest))

    def delete(self) -> None:
        with suppress(FileNotFoundError):
            self._winreg.DeleteKey(self._winreg.HKEY_CURRENT_USER, self.name)
