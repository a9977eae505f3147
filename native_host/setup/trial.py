"""Opens a browser on a profile of its own, with the extension loaded."""

from pathlib import Path
from string import Template

from native_host.errors import Fault, SidekeepError
from native_host.setup import advice, extension, layout, trial_chromium, trial_firefox
from native_host.setup.machine import Found, Machine
from native_host.setup.registration import register


def choose(machine: Machine, key: str | None) -> Found:
    """The browser that was named, or the first in the table; a Snap only when there is no other."""
    copies = [found for found in machine.browsers() if key in (None, found.browser.key)]
    if usable := [found for found in copies if found.program and found.can_start_host]:
        return min(usable, key=lambda found: found.sandbox is not None)
    if not copies:
        cause = f"{key.capitalize()} was not found." if key else advice.NO_BROWSER
        raise SidekeepError(Fault.SETUP_FAILED, f"{cause} `{layout.command()} doctor` lists the browsers found.")
    if not copies[0].can_start_host:
        raise SidekeepError(Fault.SETUP_FAILED, advice.sandbox_note(copies[0]))
    raise SidekeepError(
        Fault.SETUP_FAILED,
        f"{copies[0].name} cannot be started from here. `{layout.command()} install` shows how to load Sidekeep in it.",
    )


def profile_folder(machine: Machine, found: Found) -> Path:
    # A Snap may read no hidden folder of the user's, and the data folder is one.
    if found.sandbox == "Snap":
        return machine.home / "snap" / found.browser.snap / "common" / "sidekeep-trial"
    return layout.trial_profiles() / found.browser.key


def open_trial(machine: Machine, found: Found) -> Path:
    """Returns the profile's folder, and leaves the browser running."""
    profile = profile_folder(machine, found)
    extension.assemble_all()
    profile.mkdir(mode=0o700, parents=True, exist_ok=True)
    register(machine, found.browser)
    launch = trial_firefox.launch if found.browser.family == "firefox" else trial_chromium.launch
    launch(machine, found, profile, _welcome_page(found, profile).as_uri())
    return profile


def _welcome_page(found: Found, profile: Path) -> Path:
    template = Template(Path(__file__).with_name("welcome.html").read_text(encoding="utf-8"))
    page = profile / "welcome.html"
    page.write_text(template.substitute(shortcut=extension.shortcut(found.browser.family)), encoding="utf-8")
    return page
