"""sidekeep uninstall."""

import argparse
import sys
from pathlib import Path

from native_host.errors import Fault, SidekeepError
from native_host.setup import layout, removal
from native_host.setup.machine import Machine


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--delete-vault",
        action="store_true",
        help="also delete your chats, memory, keys and trial profiles; this cannot be undone",
    )
    # A shortened option must not be enough to destroy the vault.
    parser.allow_abbrev = False


def run(args: argparse.Namespace) -> int:
    machine = Machine.current()
    is_private = Path(sys.prefix).resolve() == layout.environment().resolve()
    try:
        removal.remove_registrations(machine)
        if args.delete_vault:
            removal.remove_user_data(machine)
        kept = list(removal.user_data(machine))
        is_gone = removal.remove_program(machine)
    except OSError as error:
        raise SidekeepError(Fault.SETUP_FAILED, f"{error}. Close your browsers and run this again.") from None
    print("Sidekeep is uninstalled. Remove the extension on each browser's extensions page.")
    if not is_gone:
        print(f"Windows cannot delete a running program. Delete {layout.environment()} yourself.")
    if not is_private:
        print(f"This command stays in {sys.prefix}. Remove it with the tool that put it there, such as pipx or uv.")
    if kept:
        print("Kept your data, which a new install will use:", *(f"  {path}" for path in kept), sep="\n")
    print("The embedding model stays in the Hugging Face cache, which other programs share.")
    return 0
