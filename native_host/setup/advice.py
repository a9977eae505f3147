"""What is left for the user to do in each browser."""

from native_host.setup import layout
from native_host.setup.identity import HOST_NAME
from native_host.setup.machine import Found

NO_BROWSER = "No supported browser was found (Firefox, LibreWolf, Chrome, Chromium, Edge, Brave, Vivaldi)."


def loading_steps(found: Found) -> list[str]:
    page = found.browser.extensions_page
    if found.browser.family == "chromium":
        return [
            f"Open {page}, switch on Developer mode and leave it on.",
            f'Choose "Load unpacked" and pick {layout.unpacked("chromium")}',
        ]
    return [
        f'Until the next restart: open {page}, choose "Load Temporary Add-on" and pick {layout.firefox_package()}',
        "For good, in ESR, Developer Edition, Nightly or LibreWolf: set xpinstall.signatures.required to false in "
        'about:config, then in about:addons choose "Install Add-on From File" and pick the same file.',
        "Release Firefox keeps only add-ons that Mozilla has signed, and this one is not. Sidekeep's "
        "docs/install.md says how to have it signed.",
    ]


def sandbox_note(found: Found) -> str:
    """Why a Snap or a Flatpak may not reach the host, and the fix. Sidekeep never loosens a sandbox itself."""
    name = found.browser.name
    if not found.can_start_host:
        return (
            f"The {found.sandbox} sandbox lets {name} start no outside program, so it cannot reach the host. "
            f"Install {name} from a .deb or .rpm package, or use another browser."
        )
    if found.sandbox == "Snap":
        return (
            f"The Snap reaches the host through the desktop portal, which asks you once. If you refused, run "
            f"`flatpak permission-remove webextensions {HOST_NAME}` and restart {name}. If it never asks, your "
            f"system lacks that portal (Ubuntu has it): install {name} from its maker's package."
        )
    return (
        f"The Flatpak reaches the host only from version 157, with xdg-native-messaging-proxy installed, which "
        f"weakens its sandbox. Otherwise install {name} from its maker's package."
    )
