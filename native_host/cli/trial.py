"""sidekeep try."""

import argparse

from native_host.errors import Fault, SidekeepError
from native_host.setup import advice, extension, trial
from native_host.setup.browsers import BROWSERS
from native_host.setup.machine import Machine


def arguments(parser: argparse.ArgumentParser) -> None:
    keys = [browser.key for browser in BROWSERS]
    parser.add_argument("browser", nargs="?", type=str.lower, choices=keys, help="by default, the first one found")


def run(args: argparse.Namespace) -> int:
    machine = Machine.current()
    if not machine.has_desktop():
        raise SidekeepError(Fault.SETUP_FAILED, "There is no screen to open a browser on. Run this at a desktop.")
    found = trial.choose(machine, args.browser)
    print(f"Opening {found.name}.", flush=True)
    try:
        profile = trial.open_trial(machine, found)
    except OSError as error:
        raise SidekeepError(Fault.SETUP_FAILED, f"Cannot open {found.name}: {error}") from None
    print(f"{extension.shortcut(found.browser.family)} opens the sidebar. The profile is kept in {profile}")
    if found.sandbox:
        print(advice.sandbox_note(found))
    return 0
