"""The one table of supported browsers. Each place starts with an anchor that `Machine.resolve` knows."""

from dataclasses import dataclass
from typing import Literal

from native_host.setup.identity import Family

System = Literal["linux", "macos", "windows"]


@dataclass(frozen=True)
class Places:
    programs: tuple[str, ...]
    """Commands on PATH (Linux), or paths below the folders where applications live."""
    profiles: tuple[str, ...]
    hosts: tuple[str, ...]
    """Where host manifests are read: folders, or on Windows the vendor's part of a registry key."""


@dataclass(frozen=True)
class Browser:
    name: str
    family: Family
    extensions_page: str
    snap: str
    flatpak: str
    places: dict[System, Places]
    loads_by_flag: bool = True
    """Whether --load-extension works; otherwise a trial loads the extension through a debugging pipe."""

    @property
    def key(self) -> str:
        return self.name.lower()


def _chromium_places(
    commands: str, linux: str, app: str, macos: str, program: str, key: str, also_macos: tuple[str, ...] = ()
) -> dict[System, Places]:
    """In this family the manifests sit in the profile root, and on Windows that root mirrors the program's folder."""
    hosts = "NativeMessagingHosts"
    return {
        "linux": Places(tuple(commands.split()), (f"config/{linux}",), (f"config/{linux}/{hosts}",)),
        "macos": Places(
            (f"{app}.app/Contents/MacOS/{app}",),
            (f"support/{macos}",),
            tuple(f"support/{root}/{hosts}" for root in (macos, *also_macos)),
        ),
        "windows": Places((program,), (f"local/{program.partition('/Application/')[0]}/User Data",), (key,)),
    }


_MOZILLA_LINUX = "home/.mozilla/native-messaging-hosts"
_MOZILLA_MACOS = "support/Mozilla/NativeMessagingHosts"
_CHROME_KEY = r"Google\Chrome"

BROWSERS = (
    Browser(
        "Firefox",
        "firefox",
        "about:debugging#/runtime/this-firefox",
        snap="firefox",
        flatpak="org.mozilla.firefox",
        places={
            # Firefox 147 moved new profiles to the config folder but not the manifests: https://bugzil.la/2005167
            "linux": Places(
                ("firefox", "firefox-esr", "firefox-developer-edition", "firefox-nightly"),
                ("home/.mozilla/firefox", "config/mozilla/firefox"),
                (_MOZILLA_LINUX, "config/mozilla/native-messaging-hosts"),
            ),
            "macos": Places(
                tuple(f"Firefox{kind}.app/Contents/MacOS/firefox" for kind in ("", " Developer Edition", " Nightly")),
                ("support/Firefox",),
                (_MOZILLA_MACOS,),
            ),
            "windows": Places(
                ("Mozilla Firefox/firefox.exe", "Firefox Developer Edition/firefox.exe", "Firefox Nightly/firefox.exe"),
                ("roaming/Mozilla/Firefox",),
                ("Mozilla",),
            ),
        },
    ),
    Browser(
        "LibreWolf",
        "firefox",
        "about:debugging#/runtime/this-firefox",
        snap="librewolf",
        flatpak="io.gitlab.librewolf-community",
        places={
            "linux": Places(
                ("librewolf",),
                ("home/.librewolf", "config/librewolf/librewolf"),
                (_MOZILLA_LINUX, "home/.librewolf/native-messaging-hosts"),
            ),
            "macos": Places(
                ("LibreWolf.app/Contents/MacOS/librewolf",),
                ("support/librewolf",),
                (_MOZILLA_MACOS, "support/LibreWolf/NativeMessagingHosts"),
            ),
            "windows": Places(("LibreWolf/librewolf.exe",), ("roaming/librewolf",), ("Mozilla",)),
        },
    ),
    Browser(
        "Chrome",
        "chromium",
        "chrome://extensions",
        snap="google-chrome",
        flatpak="com.google.Chrome",
        loads_by_flag=False,
        places=_chromium_places(
            commands="google-chrome google-chrome-stable",
            linux="google-chrome",
            app="Google Chrome",
            macos="Google/Chrome",
            program="Google/Chrome/Application/chrome.exe",
            key=_CHROME_KEY,
        ),
    ),
    Browser(
        "Chromium",
        "chromium",
        "chrome://extensions",
        snap="chromium",
        flatpak="org.chromium.Chromium",
        places=_chromium_places(
            commands="chromium chromium-browser",
            linux="chromium",
            app="Chromium",
            macos="Chromium",
            program="Chromium/Application/chrome.exe",
            key="Chromium",
        ),
    ),
    Browser(
        "Edge",
        "chromium",
        "edge://extensions",
        snap="microsoft-edge",
        flatpak="com.microsoft.Edge",
        loads_by_flag=False,
        places=_chromium_places(
            commands="microsoft-edge microsoft-edge-stable",
            linux="microsoft-edge",
            app="Microsoft Edge",
            macos="Microsoft Edge",
            program="Microsoft/Edge/Application/msedge.exe",
            key=r"Microsoft\Edge",
        ),
    ),
    Browser(
        "Brave",
        "chromium",
        "brave://extensions",
        snap="brave",
        flatpak="com.brave.Browser",
        places=_chromium_places(
            commands="brave-browser brave",
            linux="BraveSoftware/Brave-Browser",
            app="Brave Browser",
            macos="BraveSoftware/Brave-Browser",
            # Outside Linux, Brave looks where Chrome does: https://github.com/keepassxreboot/keepassxc/issues/13429
            also_macos=("Google/Chrome",),
            program="BraveSoftware/Brave-Browser/Application/brave.exe",
            key=_CHROME_KEY,
        ),
    ),
    Browser(
        "Vivaldi",
        "chromium",
        "vivaldi://extensions",
        snap="vivaldi",
        flatpak="com.vivaldi.Vivaldi",
        places=_chromium_places(
            commands="vivaldi vivaldi-stable",
            linux="vivaldi",
            app="Vivaldi",
            macos="Vivaldi",
            program="Vivaldi/Application/vivaldi.exe",
            key=_CHROME_KEY,
        ),
    ),
)
